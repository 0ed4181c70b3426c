// The REST routes that the page uses; /openapi.json describes them.

/**
 * @typedef {{code: string, message: string, path?: string, file?: string, line?: number, column?: number}} Fault
 * @typedef {{name: string, role: "anyone" | "render" | "approve", tokens: boolean}} Session
 * @typedef {{name: string, title: string, source: "folder" | "builtin" | "draft", owner?: string, error?: Fault}} Listing
 * @typedef {{name: string, url: string, size: number}} Artifact
 * @typedef {{id: string, url: string, kind: string, title: string, status: string, progress: number, owner: string,
 *            verdict: string | null, created: string, finished: string | null, needs_gpu: boolean, error: Fault | null,
 *            result: any, artifacts: Artifact[], approvals: {by: string, at: string, cases: string[]}[],
 *            not_written?: Fault}} Job
 * @typedef {{path: string, type: "number" | "integer" | "color" | "choice", help: string, value: any, written?: any,
 *            min: number, max: number, unit: string, choices: string[]}} Control
 * @typedef {{name: string, title: string, genes: Record<string, string | number>, gene_specs: Record<string, any>,
 *            states: {name: string, cycle: number}[], events: {name: string, help: string}[], variants: string[],
 *            views: string[], overlays: string[], controls: Control[], warnings?: Fault[]}} Inspection
 */

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super([fault.path, fault.message].filter(Boolean).join(": "));
    this.fault = fault;
  }
}

/** @param {string} path @param {RequestInit} [options] @returns {Promise<Response>} */
export async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The service cannot be reached.");
  });
  if (!response.ok) {
    const answer = await response.json().catch(() => ({}));
    throw new Refusal(answer.error ?? { code: "io", message: `the service answered ${response.status}` });
  }
  return response;
}

/** @param {string} path @returns {Promise<any>} */
export async function get(path) {
  return (await call(path)).json();
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function post(path, body) {
  return (await call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })).json();
}

/** @param {string} text @returns {Promise<string>} Its digest. */
export async function upload(text) {
  return (await (await call("/v1/files", { method: "POST", body: text })).json()).digest;
}

/** @param {Job} job @returns {Promise<Job>} It, once it has ended. */
export async function ended(job) {
  while (!job.finished) {
    job = await get(`${job.url}?wait=30`);
  }
  return job;
}

/** @param {object} request @returns {Promise<Job>} It, once it has succeeded. */
export async function run(request) {
  const job = await ended(await post("/v1/jobs", request));
  if (job.status !== "succeeded") {
    throw new Refusal(job.error ?? { code: "cancelled", message: "the job was cancelled" });
  }
  return job;
}

/** @param {string} name @returns {string} */
export function profileUrl(name) {
  return `/v1/profiles/${encodeURIComponent(name)}`;
}
