import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import validator from "gltf-validator";

import { launchBrowser, serveFolders } from "./support.js";

const NO_SHADOW = "--set world.shadow_strength=0 --set world.contact_strength=0";
const folder = mkdtempSync(join(tmpdir(), "bestiary-"));
let server, browser, page;

before(async () => {
  const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
  server = await serveFolders({ three: beside("../../node_modules/three"), pixi: beside("../../node_modules/pixi.js"), web: beside("."), out: folder });
  browser = await launchBrowser(["--enable-unsafe-swiftshader"]);
  page = await browser.newPage();
  await page.goto(`${server.url}/web/viewer.html`);
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true });
});

async function bestiary(command) {
  const words = [...command.split(" ").filter(Boolean), "--json"];
  return JSON.parse((await promisify(execFile)(process.env.BESTIARY, words, { cwd: folder })).stdout);
}

/** Two at a time, so that one is exported while the other is judged. */
async function assertValid(requests) {
  const waiting = [...requests];
  const work = async (output) => {
    for (let request; (request = waiting.pop()); ) {
      await bestiary(`export ${request} -o ${output}`);
      const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, output))));
      const complaints = issues.messages.filter((message) => message.severity <= 1);
      assert.deepEqual(complaints.slice(0, 3), [], request);
    }
  };
  await Promise.all([work("a.glb"), work("b.glb")]);
}

/** Renders `subject` as `shot` says, and has three.js draw its export from that camera. */
async function compare(subject, { shot = "", exported = "", clip, time, unlit }) {
  const moment = clip ? `--state ${clip} --time ${time}` : "";
  const [{ camera }] = await Promise.all([
    bestiary(`render ${subject} ${shot} ${moment} --lod close --background transparent ${NO_SHADOW} -o ours.png`),
    bestiary(`export ${subject} ${exported} -o model.glb`),
  ]);
  return page.evaluate(
    async (request) => {
      const viewer = await import("/web/viewer.js");
      return viewer.compare("/out/ours.png", await viewer.draw(request));
    },
    { model: "/out/model.glb", camera, clip, time, unlit },
  );
}

test("Khronos' validator has no error or warning for any shipped profile", async () => {
  const { profiles } = await bestiary("list");
  assert.ok(profiles.length > 50);
  // The pets share one body plan, so only scripts/soak tries them all.
  const others = ["fox_cub", "gerald", "plush_spider", "plush_beetle", "cartoon_cat", "wandering_fox", "dragon"];
  await assertValid(profiles.map(({ name }) => name).filter((name, i) => process.env.THOROUGH || others.includes(name) || i % 8 === 0));
});

test("nor for other levels, poses and coats", () =>
  assertValid([
    "fox_cub --lod far --state walk --time 0.3",
    "dragon --lod far --state fire --time 1.3 --set parts.membrane.opacity=0.6 --set parts.horn.material=metal --set budget.draw_calls=7",
    "fox_cub --lod medium --set motions=null",
    "fox_cub --lod far --set parts.head.coat.kind=fur --set parts.tail.coat.kind=hair --set complexity=5",
    "gerald --lod far --variant flowering --state hop --time 1.2",
    "plush_spider --lod far --state hang --time 1",
  ]));

for (const [subject, view, clip, time] of [
  ["fox_cub", "three-quarter"],
  ["fox_cub", "side", "walk", 1.37],
  ["gerald", "three-quarter"],
  ["gerald", "side", "hop", 1.37],
]) {
  test(`three.js overlaps ${subject} by 95%, ${view}, ${clip ?? "at rest"}`, async (context) => {
    const { overlap } = await compare(subject, { shot: `--view ${view}`, clip, time });
    context.diagnostic(`overlap ${overlap.toFixed(3)}`);
    assert.ok(overlap >= 0.95, `${overlap}`);
  });
}

test("with no ink the fox is the same shape, and not that of another moment", async () => {
  const bare = "fox_cub --set ink.strength=0";
  assert.ok((await compare(bare, { shot: "--view side", clip: "walk", time: 1.37 })).overlap > 0.99);
  assert.ok((await compare(bare, { shot: "--view side --state walk --time 1.37" })).overlap < 0.95);
});

test("a soft body has the pose of its time", async () => {
  const moment = "--state curl --time 0.9";
  assert.ok((await compare("plush_spider", { shot: moment, exported: moment })).overlap > 0.95);
});

// Under even light, both pictures show the colours themselves. Seen askew, a mipmap would blur thin lines,
// so faces are tried on the first edition's cub, whose eyes face the front.
const CUB = "builtin:editions/1/fox_cub.json";
const FLAT = '--set ink.strength=0 --set light={"key_energy":0,"fill_energy":0,"ambient_energy":1}';

for (const [name, changes, moment, subject = CUB] of [
  ["the shipped cub", "", {}, "fox_cub --set parts.head.rotate=[0,0,0]"],
  ["paint and a cat's face", "", {}],
  ["an open smile, lashes and rims", "mouth.style=smile mouth.open=0.8 eyes.lash=1 eyes.rim=white", {}],
  ["a bunny's mouth", "mouth.style=bunny", {}],
  ["a beaver's mouth, in a blink", "mouth.style=beaver eyes.blink_interval=[1,1]", { clip: "idle", time: 1.1 }],
]) {
  test(`the textures match the shaders: ${name}`, async (context) => {
    const face = changes.replace(/\S+/g, "--set parts.face.$&");
    const { recoloured } = await compare(`${subject} ${FLAT} ${face}`, { shot: "--view front --zoom 1.5", unlit: true, ...moment });
    context.diagnostic(`recoloured ${recoloured}`);
    assert.ok(recoloured < 40, `${recoloured}`);
  });
}

test("and that measure sees a mouth of the wrong style", async (context) => {
  const shot = { shot: "--view front --zoom 1.5", exported: "--set parts.face.mouth.style=bunny", unlit: true };
  const { recoloured } = await compare(`${CUB} ${FLAT}`, shot);
  context.diagnostic(`recoloured ${recoloured}`);
  assert.ok(recoloured >= 40, `${recoloured}`);
});

const FOR_ENGINES = [
  ["fox_cub", "--combine --triangles 1500", "walk", 0.2],
  ["cartoon_cat", "--combine --root-motion", "idle", 0.2],
  ["plush_spider", "--combine", "wave", 1],
];

for (const [subject, exported, clip, time] of FOR_ENGINES) {
  test(`${subject} ${exported} is valid, and three.js overlaps it by 95% in ${clip}`, async (context) => {
    const { overlap } = await compare(subject, { shot: "--view side", exported, clip, time });
    context.diagnostic(`overlap ${overlap.toFixed(3)}`);
    assert.ok(overlap >= 0.95, `${overlap}`);
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(join(folder, "model.glb"))));
    assert.deepEqual(issues.messages.filter((message) => message.severity <= 1), []);
  });
}

test("a combined fox has the colours of the shaders, and blinks", async () => {
  const shot = { shot: "--view front --zoom 1.5", exported: "--combine", unlit: true, clip: "idle", time: 1.1 };
  const { recoloured } = await compare(`${CUB} ${FLAT} --set parts.face.eyes.blink_interval=[1,1]`, shot);
  assert.ok(recoloured < 40, `${recoloured}`);
});

test("all levels in one file are valid", () => assertValid(["fox_cub --lod all --triangles 2000", "fox_cub --lod all --combine"]));

test("PixiJS loads an atlas of several pages, and plays a walk with its feet on the pivot", async () => {
  const { pages } = await bestiary("sprites fox_cub --states walk --directions 4 --frames 6 --elevation 0 --size 96x96 --page-size 200x200 -o fox.png");
  assert.ok(pages.length > 1);
  const steps = await page.evaluate(async () => (await import("/web/player.js")).play("/out/fox.json", "walk_1"));
  assert.equal(new Set(steps.map((step) => step.picture)).size, 6);
  assert.equal(steps[6].picture, steps[0].picture);
  for (const { area, bottom } of steps) assert.ok(area > 1000 && Math.abs(bottom - 96) <= 3, `${area} ${bottom}`);
});
