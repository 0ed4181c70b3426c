// @ts-check
// Run by bench/service. Every job has a seed or a value of its own, so the cache answers none.

import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";

import { Sandbox } from "../tests/service/support.js";
import { launchBrowser } from "../tests/web/support.js";

const CLIENTS = 64;
const ROUNDS = 5;
const JOBS = Number(process.argv[2]);
/** A field of each creature that makes it be built anew. */
const SLIDERS = {
  fox_cub: "parts.ear.height", gerald: "foliage.leaf_size", plush_spider: "physics.stuffing",
  cartoon_cat: "hair.length_scale", wandering_fox: "world.planet.forest.branch_chance",
};

/** @typedef {Awaited<ReturnType<Sandbox["serve"]>>} Server */

/** @param {number} pid @returns {number} */
function megabytes(pid) {
  return Math.round(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);
}

/** @typedef {(path: string, json?: object) => Promise<string>} Ask */

/** The two ways to a picture. @type {Record<string, (ask: Ask, seed: number) => Promise<unknown>>} */
const WAYS = {
  GET: (ask, seed) => ask(`/v1/render.png?profile=fox_cub&seed=${seed}`),
  POST: async (ask, seed) => {
    const { url } = JSON.parse(await ask("/v1/jobs", { profile: "fox_cub", seed }));
    return ask(JSON.parse(await ask(`${url}?wait=60`)).artifacts[0].url);
  },
};

/** @param {Server} server @param {typeof WAYS[string]} way @param {number[]} seeds @param {Map<number | undefined, number>} statuses @returns {Promise<number>} Seconds. */
async function load(server, way, seeds, statuses) {
  const agent = new Agent({ keepAlive: true });
  /** @type {Ask} */
  const ask = (path, json) => new Promise((resolve, reject) => {
    request(server.url + path, { agent, method: json ? "POST" : "GET" }, (answer) => {
      let text = "";
      statuses.set(answer.statusCode, (statuses.get(answer.statusCode) ?? 0) + 1);
      if (answer.headers["content-type"] === "application/json") answer.on("data", (chunk) => { text += chunk; });
      answer.resume().on("end", () => resolve(text));
    }).on("error", reject).end(json && JSON.stringify(json));
  });
  const started = performance.now();
  const queue = seeds.values();
  await Promise.all(Array.from({ length: CLIENTS }, async () => {
    for (let next = queue.next(); !next.done; next = queue.next()) await way(ask, next.value);
  }));
  agent.destroy();
  return (performance.now() - started) / 1000;
}

/** Each way has half of the jobs. `batch` takes turns with them, on a fifth as many. @param {Sandbox} sandbox @param {Server} server @returns {Promise<void>} */
async function throughput(sandbox, server) {
  const statuses = new Map();
  const share = Math.floor(JOBS / ROUNDS);
  const workers = server.log.filter(({ event }) => event === "worker_started");
  const totals = { batched: 0, lines: 0 };
  const ways = Object.entries(WAYS).map(([name, way]) => ({ name, way, jobs: 0, seconds: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    const seeds = Array.from({ length: share }, (_, index) => round * share + index);
    const lines = seeds.slice(0, Math.ceil(share / 5)).map((seed) => JSON.stringify({ profile: "fox_cub", seed }));
    // Starting the driver is left out of the batch's time, as it is of the service's.
    for (const [sign, some] of /** @type {const} */ ([[-1, lines.slice(0, 1)], [1, lines]])) {
      sandbox.write("batch.jsonl", some.join("\n"));
      totals.batched += sign * (await sandbox.run(0, "batch", "batch.jsonl")).elapsed_ms / 1000;
      totals.lines += sign * some.length;
    }
    for (const [index, each] of ways.entries()) {
      const own = seeds.filter((seed) => seed % ways.length === index);
      each.seconds += await load(server, each.way, own, statuses);
      each.jobs += own.length;
    }
    console.log(`after ${(round + 1) * share} jobs: server ${megabytes(server.child.pid)} MB, workers ${workers.map(({ pid }) => megabytes(pid)).join(" and ")} MB`);
  }
  const batch = totals.lines / totals.batched;
  for (const { name, jobs, seconds } of ways) {
    console.log(`${CLIENTS} clients by ${name}: ${(jobs / seconds).toFixed(1)} pictures a second, batch ${batch.toFixed(1)}: ${Math.round(100 * jobs / seconds / batch)}%`);
  }
  console.log("statuses", statuses);
}

/** @param {Server} server @returns {Promise<void>} */
async function latency(server) {
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 800, height: 900 } });
  for (const [profile, path] of Object.entries(SLIDERS)) {
    await page.goto(`${server.url}/#/creature/${profile}`);
    await page.reload();
    await page.getByRole("tab", { name: "Tune" }).click();
    await page.getByLabel("Find a control").fill(path);
    /** @type {string[]} */
    const medians = [];
    // A slider that moves draws a rough picture, and the box beside it a full one.
    for (const [label, type] of /** @type {const} */ ([[path, "input"], [`${path}, exactly`, "change"]])) {
      const control = page.getByLabel(label, { exact: true });
      /** @type {number[]} */
      const times = [];
      for (let step = 0; step < 5; step++) {
        await page.locator('.frame[aria-busy="false"]').waitFor();
        times.push(await control.evaluate((/** @type {HTMLInputElement} */ input, type) => new Promise((resolve) => {
          const started = performance.now();
          new MutationObserver(() => resolve(performance.now() - started)).observe(/** @type {Node} */ (document.querySelector(".picture")), { childList: true });
          input.valueAsNumber *= 0.95;
          input.dispatchEvent(new Event(type));
        }), type));
      }
      medians.push(times.sort((a, b) => a - b)[2]?.toFixed(0) ?? "");
    }
    console.log(`${profile}, slider to picture: ${medians[0]} ms while it moves, ${medians[1]} ms at full size`);
  }
  await browser.close();
}

const sandbox = new Sandbox();
const server = await sandbox.serve();
await latency(server);
await throughput(sandbox, server);
await sandbox.close();
