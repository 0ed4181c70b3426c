import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

/** The Chromium on PATH, or the one that $CHROMIUM names. */
export function launchBrowser(args = []) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? candidates.find(existsSync), args });
}

/** Asks until the answer is truthy, and returns it. The deadline only ends a test that hangs. */
export async function until(ask, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`never came true: ${ask}`);
    await sleep(20);
  }
}
