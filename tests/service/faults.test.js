// What becomes of jobs when workers, the server and the disk fail.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { assertDoneOnce, ENDLESS_STEP, ENDLESS_SWEEP, QUICK, serviceTest, until } from "./support.js";

/** Freezes the worker of some running job, and returns its process. The job cannot end before that dies. */
function catchWorker(server) {
  return until(async () => {
    const [job] = (await server.ask("/v1/jobs?status=running")).body.jobs;
    const pid = job?.tries === 1 && server.pidOf(job.worker);
    return pid && process.kill(pid, "SIGSTOP") && pid;
  });
}

serviceTest("200 jobs in flight survive killed workers, a stopped one and a killed server", async (sandbox) => {
  let server = await sandbox.serve(["--workers=0"]);
  const jobs = [];
  for (let seed = 0; seed < 200; seed++) {
    const request = { ...QUICK, seed, ...seed % 20 === 0 && { profile: "plush_spider", time: 6, lod: "far" } };
    jobs.push({ request, job: await server.submit(request) });
  }
  await server.stop("SIGKILL");

  server = await sandbox.serve(["--lease=3"]);
  await until(async () => {
    const pid = await catchWorker(server);
    process.kill(pid, "SIGKILL");
    await server.logged("worker_ended", ({ worker }) => server.pidOf(worker) === pid);
    return (await server.ask("/v1/jobs?limit=200")).body.jobs.some(({ tries, status }) => tries > Number(status !== "queued")) || server.log.some(({ event }) => event === "try_lost");
  });
  const stopped = await catchWorker(server);
  await server.logged("worker_ended", ({ worker, how }) => server.pidOf(worker) === stopped && how === "was stopped");

  // All at once, as in a power cut: only the leases can bring their jobs back.
  const ended = new Set(server.log.filter(({ event }) => event === "worker_ended").map(({ worker }) => worker));
  const workers = server.log.filter(({ event, worker }) => event === "worker_started" && !ended.has(worker));
  server.child.kill("SIGSTOP");
  workers.forEach(({ pid }) => process.kill(pid, "SIGKILL"));
  await server.stop("SIGKILL");

  server = await sandbox.serve(["--lease=3"]);
  assert.ok((await assertDoneOnce(sandbox, server, jobs)).some(({ tries }) => tries > 1));
});

serviceTest("a job shows its progress, holds up no picture, and stops when cancelled or out of time", async (sandbox) => {
  const server = await sandbox.serve();
  const sweep = await server.submit({ ...ENDLESS_SWEEP, seeds: "1-1000", profile: "fox_cub" });
  const step = await server.submit(ENDLESS_STEP);
  await server.when(sweep, ({ progress }) => progress > 0);
  await server.result(QUICK);
  assert.equal((await server.ask(step.url)).body.status, "queued");
  for (const job of [sweep, step]) {
    await server.running(job);
    // Until its simulation has begun, even the step can be broken off, and its worker need not end.
    if (job === step) await sleep(1500);
    assert.equal((await server.ask(`${job.url}/cancel`, { method: "POST" })).body.status, "cancelled");
  }
  await server.logged("worker_ended");
  const late = await server.ended(await server.submit({ ...ENDLESS_SWEEP, timeout: 0.2 }));
  assert.deepEqual([late.status, late.error.code, late.tries], ["failed", "timed_out", 1]);
  await server.result({ ...QUICK, seed: 2 });
});

serviceTest("an interrupted submit cancels its jobs", async (sandbox) => {
  const server = await sandbox.serve(["--workers=0"]);
  sandbox.write("sweep.json", ENDLESS_SWEEP);
  const submit = sandbox.start(["submit", "--server", server.url, "sweep.json", "--shards=2"]);
  await until(async () => (await server.ask("/v1/jobs")).body.jobs.length === 2);
  await submit.stop("SIGINT");
  assert.equal((await server.ask("/v1/jobs?status=cancelled")).body.jobs.length, 2);
});

serviceTest("also one whose answer is still on its way", async (sandbox) => {
  const server = await sandbox.serve(["--workers=0"]);
  const slow = createServer((client) => {
    const upstream = connect(new URL(server.url).port, "127.0.0.1");
    client.on("error", () => {}).pipe(upstream).on("data", (answer) => {
      const isNewJob = String(answer).startsWith("HTTP/1.1 202");
      if (isNewJob) submit.child.kill("SIGINT");
      setTimeout(() => client.write(answer), isNewJob ? 1200 : 0);
    });
  });
  await new Promise((resolve) => slow.unref().listen(0, "127.0.0.1", resolve));
  sandbox.write("sweep.json", ENDLESS_SWEEP);
  const submit = sandbox.start(["submit", "--server", `http://127.0.0.1:${slow.address().port}`, "sweep.json"]);
  await submit.exited;
  assert.deepEqual((await server.ask("/v1/jobs")).body.jobs.map(({ status }) => status), ["cancelled"]);
});

serviceTest("a driver that hangs costs a try, and the third fails the job", async (sandbox) => {
  const server = await sandbox.serve(["--workers=1", "--hang=0.001", "--lease=0.5"]);
  const job = await server.ended(await server.submit({ profile: "plush_spider", size: "4096x4096", zoom: 3, lod: "close" }));
  assert.deepEqual([job.status, job.tries, job.exit_code], ["failed", 3, 3]);
  assert.match(job.error.message, /on the last of 3 tries/);
  assert.ok(server.log.some(({ event, error }) => event === "try_lost" && /driver hung/.test(error.message)));
  await server.ask("/healthz", { status: 200 });
}, { skip: Boolean(process.env.TEST_POSTGRES) && "the store has no part in it" });

serviceTest("SIGTERM lets a short job finish, and hands a long one back at no cost", async (sandbox) => {
  let server = await sandbox.serve(["--workers=1", "--drain=600"]);
  const short = await server.submit({ profile: "plush_spider", size: "16x16", time: 20 });
  await server.when(short, ({ started }) => started);
  assert.equal(await server.stop(), 0);
  await server.logged("job", ({ id, outcome }) => id === short.id && outcome === "succeeded");

  server = await sandbox.serve(["--workers=1", "--drain=0"]);
  const long = await server.running(await server.submit(ENDLESS_SWEEP));
  assert.equal(await server.stop(), 0);
  server = await sandbox.serve(["--workers=0"]);
  const { status, tries } = (await server.ask(long.url)).body;
  assert.deepEqual([status, tries], ["queued", 0]);
});

serviceTest("several processes can start on an empty store at once", async (sandbox) => {
  const servers = await Promise.all([1, 2, 3, 4].map(() => sandbox.serve(["--workers=0"])));
  sandbox.start(["worker", "--workers=1"]);
  assert.equal((await servers[0].ended(await servers[3].submit(QUICK))).status, "succeeded");
});

serviceTest("a service with no driver says so and ends", async (sandbox) => {
  const server = sandbox.start(["serve", "--listen=127.0.0.1:0"], { env: { __EGL_VENDOR_LIBRARY_FILENAMES: "/none" } });
  assert.equal(await server.exited, 3);
  await server.closed;
  assert.match(server.plainLines.splice(0).join(), /found no driver/);
});

const OWN_MOUNTS = ["unshare", "--mount", ...process.getuid() === 0 ? [] : ["--map-root-user"]];

serviceTest("a full disk gives clear errors, and all goes on once there is room", async (sandbox) => {
  mkdirSync(sandbox.path("disk"));
  sandbox.store = sandbox.path("disk/store.sqlite");
  const server = await sandbox.serve(["--workers=1"], { through: [...OWN_MOUNTS, "sh", "-c", 'mount -t tmpfs -o size=8m none disk && exec "$@"', "sh"] });
  const filler = `/proc/${server.child.pid}/root${sandbox.path("disk/filler")}`;
  const request = { profile: "plush_spider", size: "128x128", time: 30 };
  const jobs = [{ request, job: await server.submit(request) }];
  assert.throws(() => writeFileSync(filler, Buffer.alloc(9 << 20)), /ENOSPC/);
  const refusal = await until(async () => {
    const another = { ...QUICK, seed: jobs.length };
    const answer = await server.ask("/v1/jobs", { json: another });
    return answer.status === 202 ? !jobs.push({ request: another, job: answer.body }) : answer;
  });
  assert.deepEqual([refusal.status, refusal.headers.get("Retry-After")], [503, "2"]);
  assert.match(refusal.body.error.message, /disk is full/);
  assert.equal((await server.ask(`${jobs[0].job.url}?wait=1.5`, { status: 200 })).body.id, jobs[0].job.id);
  rmSync(filler);
  jobs.push({ request: QUICK, job: await server.submit({ ...QUICK, cache: false }) });
  await assertDoneOnce(sandbox, server, jobs);
}, { skip: process.env.TEST_POSTGRES ? "its disk is PostgreSQL's" : spawnSync(OWN_MOUNTS[0], [...OWN_MOUNTS.slice(1), "true"]).status !== 0 && "no mount namespace can be made" });

serviceTest("a worker reuses the meshes that the server built, and does without them when they are lost", async (sandbox) => {
  const server = await sandbox.serve(["--workers=0"]);
  const requests = [1, 2, 3].map((seed) => ({ profile: "fox_cub", size: "24x24", seed }));
  const jobs = [];
  for (const request of requests) jobs.push({ request, job: await server.submit(request) });
  const [whole, cut, bent] = jobs.map(({ job }) => `digest = '${job.id}'`);
  const asBytes = (sql) => (process.env.TEST_POSTGRES ? sql : `CAST(${sql} AS BLOB)`);
  assert.ok(Number(sandbox.sql(`SELECT size FROM files WHERE ${whole}`)) > 10000);
  sandbox.sql(`UPDATE files SET content = substr(content, 1, 5000) WHERE ${cut}`);
  // The mesh cache ends with the skin's triangles. The last becomes a copy of the one before.
  const repeated = asBytes("substr(content, 1, length(content) - 12) || substr(content, length(content) - 23, 12)");
  sandbox.sql(`UPDATE files SET content = ${repeated} WHERE ${bent}`);
  sandbox.start(["worker", "--workers=1"]);
  const same = [];
  for (const { request, job } of jobs) {
    const own = await sandbox.run(0, "render", "fox_cub", "--size=24x24", `--seed=${request.seed}`);
    same.push((await server.ended(job)).result.hashes.geometry === own.hashes.geometry);
  }
  assert.deepEqual(same, [true, true, false]);
  assert.equal(sandbox.sql("SELECT count(*) FROM files WHERE digest NOT LIKE 'sha256:%'"), "0");
});

serviceTest("requests that are slow to build are left to the workers, and stop when their clients leave", async (sandbox) => {
  const row = (step) => ({ shape: "ball", radii: 0.02, at: [0, 0.3, 0], row: { count: 44, step }, blend: 0.02 });
  const slow = (seed) => ({ seed, profile: { parts: { body: { shape: "ball", radii: 0.3 }, a: { ...row([0.03, 0, 0]), on: "body" }, b: { ...row([0, 0, 0.03]), on: "a" } } } });
  const server = await sandbox.serve(["--workers=0"]);
  const tasks = `/proc/${server.child.pid}/task`;
  const childrenOf = (task) => {
    try {
      return readFileSync(`${tasks}/${task}/children`, "utf8").match(/\d+/g)?.map(Number) ?? [];
    } catch {
      return []; // The thread has just ended.
    }
  };
  const children = () => readdirSync(tasks).flatMap(childrenOf);
  // A validation that is stopped uses no processor time, so it lasts as long as the test needs.
  const stopped = [];
  const stopNext = async () => {
    stopped.push(await until(() => children().find((pid) => !stopped.includes(pid))));
    process.kill(stopped.at(-1), "SIGSTOP");
  };

  const leaving = new AbortController();
  const left = server.ask("/v1/jobs", { json: slow(0), signal: leaving.signal }).catch(() => {});
  await stopNext();
  leaving.abort();
  await left;
  await server.logged("request", ({ error }) => error?.code === "cancelled");
  assert.deepEqual([children(), (await server.ask("/v1/jobs")).body.jobs], [[], []]);

  const posts = [];
  for (const seed of [1, 2, 3, 4]) {
    posts.push(server.submit(slow(seed)));
    await stopNext();
  }
  const small = await server.submit(QUICK);
  for (const pid of children()) process.kill(pid, "SIGCONT");
  await Promise.all(posts);
  assert.equal((await server.ask("/v1/jobs")).body.jobs.at(-1).id, small.id);
  assert.equal(sandbox.sql("SELECT sum(is_long) FROM jobs"), "4");
  const sheet = { kind: "sheet", layout: "single", size: "16x16", state: "hop", profile: [{ ...slow(0).profile, states: { hop: {} } }, QUICK.profile] };
  assert.equal((await server.ask("/v1/jobs", { json: sheet, status: 400 })).body.error.path, "state");
}, { skip: Boolean(process.env.TEST_POSTGRES) && "the store has no part in it" });

serviceTest("a database that falls silent gives 503, and all recovers by itself", async (sandbox) => {
  const store = new URL(sandbox.store);
  const [port, sockets] = [store.port, []];
  let silent = false;
  const proxy = createServer((client) => {
    const database = connect(port, "127.0.0.1");
    for (const [from, to] of [[client, database], [database, client]]) {
      sockets.push(from);
      from.on("data", (chunk) => silent || to.write(chunk)).on("error", () => {}).on("close", () => silent || to.destroy());
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  store.port = proxy.address().port;
  const server = await sandbox.serve(["--workers=1", "--store", store.href]);
  try {
    silent = true;
    await Promise.all([...Array(8).fill("/v1/jobs"), "/readyz"].map((path) => server.ask(path, { status: 503 })));
    await server.ask("/healthz", { status: 200 });
    silent = false;
    await until(async () => (await server.ask("/readyz")).status === 200);
    await server.result(QUICK);
  } finally {
    sockets.forEach((socket) => socket.destroy());
    proxy.close();
  }
}, { skip: !process.env.TEST_POSTGRES && "SQLite has no connection" });
