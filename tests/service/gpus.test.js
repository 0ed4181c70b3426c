// Workers on a machine with GPUs, as tests/render/fake_egl.c plays it.

import assert from "node:assert/strict";

import { QUICK, serviceTest } from "./support.js";

const machine = (more) => ({ env: { LD_LIBRARY_PATH: process.env.FAKE_EGL, ...more } });

serviceTest("workers take turns over the GPUs that are like the first", async (sandbox) => {
  const server = await sandbox.serve(["--workers=3"], machine({ FAKE_GPUS: "Aa Aa Bb Ac" }));
  const gpus = server.log.filter(({ event }) => event === "worker_has_gpu").map(({ gpu }) => gpu);
  assert.deepEqual(gpus.sort(), [0, 0, 2]);
});

serviceTest("a reset of the GPU costs a picture or a check one try, and its worker is replaced", async (sandbox) => {
  const server = await sandbox.serve(["--workers=1", "--gpu=1"], machine({ FAKE_GPUS: "Aa Bb", FAKE_RESET: sandbox.path("reset") }));
  sandbox.write("reset", "");
  const sheet = await server.result({ ...QUICK, kind: "sheet", layout: "views" });
  assert.deepEqual([sheet.tries, sheet.result.renderer], [2, "Model B"]);
  await server.logged("worker_ended");

  sandbox.write("reset", "");
  const suite = { cases: { pebble: { ...QUICK, layout: "views" } } };
  const check = await server.result({ kind: "check", golden: { suite, cases: {} }, rules: false });
  assert.equal(check.tries, 2);
});

serviceTest("a result is drawn again after the driver is upgraded", async (sandbox) => {
  const cached = [];
  for (const env of [{}, {}, { MESA_GLES_VERSION_OVERRIDE: "3.3" }]) {
    const server = await sandbox.serve(["--workers", "1"], { env });
    cached.push((await server.result(QUICK)).cached);
    await server.stop();
  }
  assert.deepEqual(cached, [false, true, false]);
});
