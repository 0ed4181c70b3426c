import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchBrowser, serveFolders, until } from "./support.js";

const HOSTILE = `</script><img src=x onerror="document.title='run'"> | *a* [b](c) @team ]]> & \u0007`;

/** Gives the test a folder, a way to run Bestiary in it, and a page. */
function reportTest(name, body) {
  test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "bestiary-"));
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
      const trouble = [];
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("request", (request) => /^(data:|file:.*report\.html$)/.test(request.url()) || trouble.push(request.url()));
      await body({
        page,
        browser,
        folder,
        read: (path) => readFileSync(join(folder, path), "utf8"),
        write(path, json) {
          mkdirSync(dirname(join(folder, path)), { recursive: true });
          writeFileSync(join(folder, path), JSON.stringify(json));
        },
        run(status, ...words) {
          const outcome = spawnSync(process.env.BESTIARY, words, { cwd: folder, encoding: "utf8" });
          assert.equal(outcome.status, status, outcome.stderr + outcome.stdout);
          return outcome.stdout;
        },
        // Alone, with none of the files that were beside it.
        async open() {
          const alone = join(folder, "report.html");
          writeFileSync(alone, readFileSync(join(folder, "out/report.html")));
          rmSync(join(folder, "out"), { recursive: true });
          await page.goto(pathToFileURL(alone).href);
        },
      });
      assert.deepEqual(trouble, []);
    } finally {
      await browser.close();
      rmSync(folder, { recursive: true });
    }
  });
}

function failACheck({ write, run }) {
  const tile = { kind: "render", size: "128x128" };
  write("golden/suite.json", { cases: { a_fine_one: { ...tile, profile: "builtin:fox_cub" }, kit: tile } });
  write("profiles/kit.json", { extends: "builtin:fox_cub" });
  run(1, "check", "--rules=false");
  run(0, "approve", "--all");
  write("profiles/kit.json", { extends: "builtin:fox_cub", title: HOSTILE, parts: { ear: { color: "blue" } } });
  return run(1, "check");
}

reportTest("a failure comes first, and wipes, flickers and zooms", async (tools) => {
  const { page } = tools;
  assert.match(failACheck(tools), /bestiary approve kit\n$/);
  await tools.open();
  assert.deepEqual(await page.locator(".case > summary strong").allTextContents(), ["kit", "a_fine_one"]);
  assert.equal(await page.locator("code").textContent(), "bestiary approve kit");
  assert.match(await page.locator(".item p").textContent(), /^ear \(left, right\): \d+ px.*parts\.ear\.color/);
  assert.deepEqual(await page.locator(".pane img").evaluateAll((all) => all.map((img) => img.naturalWidth)), Array(5).fill(128));

  const wiped = page.locator(".wipe");
  const looks = [];
  for (const position of ["0", "100"]) {
    await page.getByLabel("Wipe").fill(position);
    looks.push(await wiped.screenshot());
  }
  assert.notDeepEqual(looks[0], looks[1]);

  await page.getByRole("button", { name: "Flicker" }).click();
  for (const opacity of ["0", "1"]) {
    await until(async () => (await page.locator(".layer + .layer").evaluate((layer) => getComputedStyle(layer).opacity)) === opacity);
  }

  const golden = page.getByAltText("golden", { exact: true });
  const before = await golden.boundingBox();
  await page.getByLabel("Zoom").fill("4");
  assert.equal(Math.round((await golden.boundingBox()).width / before.width), 4);
});

reportTest("users' text stays text in the page, the XML and the Markdown", async (tools) => {
  const { page, read } = tools;
  failACheck(tools);
  const [junit, markdown] = [read("out/junit.xml"), read("out/report.md")];
  await tools.open();
  assert.equal(await page.title(), "Bestiary check: fail");
  assert.ok((await page.locator(".item p").textContent()).includes("</script><img src=x"));

  const parsed = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "text/xml");
    return {
      broken: xml.querySelector("parsererror")?.textContent,
      failures: [...xml.querySelectorAll("failure")].map((failure) => failure.textContent),
      counted: [...xml.querySelectorAll("testsuite")].map((suite) => suite.getAttribute("tests") - suite.children.length),
    };
  }, junit);
  assert.equal(parsed.broken, undefined);
  assert.deepEqual(parsed.counted, [0, 0]);
  assert.equal(parsed.failures.length, 1);
  assert.ok(parsed.failures[0].includes("</script><img src=x"));

  const row = markdown.split("\n").find((line) => line.startsWith("| fail"));
  assert.equal(row.split("|").length, 6);
  assert.doesNotMatch(row, /[<*[@]/);
});

reportTest("a sweep shows its sheet, and perf its trend", async ({ page, run, open }) => {
  run(1, "sweep", "fox_cub", "--seeds", "1-2", "--set", "frame_distance=1.5");
  await open();
  assert.equal(await page.locator("tr").count(), 2);
  assert.ok(await page.locator(".sheet").evaluate((img) => img.naturalWidth > 512));

  for (let night = 0; night < 3; night++) {
    run(0, "perf", "fox_cub", "--size", "32x32", "--frames", "8", "--min-fps", "0.001", "--history", "history.jsonl");
  }
  await open();
  assert.equal(await page.locator(".trend circle").count(), 3 * 3);
});

function editABase({ write, run }) {
  const base = (color) => write("profiles/layers/base.json", { parts: { body: { shape: "ball", radii: 0.3, color } } });
  const names = ["ash", "big bo", "cy"];
  write("golden/suite.json", { cases: Object.fromEntries(names.map((name) => [name, { kind: "render", size: "32x32" }])) });
  names.forEach((name) => write(`profiles/${name}.json`, { extends: "layers/base.json" }));
  base("red");
  run(1, "check", "--rules=false");
  run(0, "approve", "--all");
  base("blue");
  run(1, "check", "--rules=false");
}

reportTest("the page opens on the causes, on a phone and where scripts and styles are blocked", async (tools) => {
  const { page, browser, folder } = tools;
  const widths = (within) => within.locator(".cause img").evaluateAll((all) => all.map((img) => img.naturalWidth));
  const saysWhy = async (within) => {
    assert.match(await within.locator(".cause").innerText(),
      /3 cases[^]*layers\/base\.json:1[^]*parts\.body\.color went from "red" to "blue"[^]*bestiary approve ash 'big bo' cy/);
    await until(async () => String(await widths(within)) === String(Array(6).fill(32)));
  };
  editABase(tools);

  const policyOfJenkins = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';";
  const server = await serveFolders({ out: join(folder, "out") }, { "Content-Security-Policy": policyOfJenkins });
  try {
    const jenkins = await browser.newPage({ viewport: { width: 360, height: 740 } });
    await jenkins.goto(`${server.url}/out/report.html`);
    await saysWhy(jenkins);
    assert.equal(await jenkins.locator("button").count(), 0);
    await jenkins.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    assert.equal(await jenkins.evaluate(() => document.documentElement.scrollWidth), 360);
  } finally {
    server.close();
  }

  await page.setViewportSize({ width: 360, height: 740 });
  await tools.open();
  await saysWhy(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
