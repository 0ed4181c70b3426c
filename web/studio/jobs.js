// The list of jobs, and the page of one.

import { get, post, Refusal } from "./api.js";
import { box, button, chips, complain, make, when } from "./dom.js";
import { review } from "./review.js";

/** @typedef {import("./api.js").Job} Job */

const REFRESH_MS = 1500;
/** @type {Record<string, Record<string, string>>} */
const FILTERS = {
  All: { not_tag: "preview" }, Checks: { kind: "check" }, Waiting: { status: "queued" }, Running: { status: "running" },
  Failed: { status: "failed" }, Previews: { tag: "preview" },
};

/** @param {Job} job @returns {HTMLElement} */
function state(job) {
  if (job.status === "running") return make("progress", { value: job.progress, ariaLabel: "Progress" });
  const word = job.verdict ?? job.status;
  return make("span", { className: `mark ${word}` }, job.status === "queued" && job.needs_gpu ? "needs a GPU" : word);
}

/** @param {Job} job @param {() => Promise<void>} update @returns {HTMLElement | string} */
function cancelButton(job, update) {
  return job.finished ? "" : button("Cancel", () => post(`${job.url}/cancel`).then(update), { className: "quiet" });
}

/** @param {AbortSignal} leaving @returns {Promise<HTMLElement>} */
export async function jobList(leaving) {
  let filter = "All";
  /** @type {Record<string, string>} */
  let page = {};
  let shown = "";
  const rows = make("tbody");
  const footer = box("row");
  const update = async () => {
    const query = new URLSearchParams({ ...FILTERS[filter], ...page });
    /** @type {{jobs: Job[], next?: string}} */
    const { jobs, next } = await get(`/v1/jobs?${query}`);
    if (JSON.stringify([query.toString(), jobs]) === shown) return;
    shown = JSON.stringify([query.toString(), jobs]);
    rows.replaceChildren(...jobs.map((job) => make("tr", {}, ...[
      state(job), make("a", { href: `#/jobs/${job.id}` }, `${job.kind} ${job.title}`), job.owner, when(job.created), cancelButton(job, update),
    ].map((cell) => make("td", {}, cell)))));
    /** @type {(label: string, to: Record<string, string>) => HTMLElement} */
    const turn = (label, to) => button(label, () => { page = to; return update(); });
    footer.replaceChildren(jobs.length === 0 ? make("p", { className: "faint" }, "There are none.") : "",
      page.before ? turn("Newest", {}) : "", next ? turn("Older", { before: next }) : "");
  };
  const filters = chips("Filter", Object.keys(FILTERS), (name) => name === filter, (name) => {
    [filter, page] = [name, {}];
    filters.refresh();
    return update();
  });
  await update();
  const timer = setInterval(() => (leaving.aborted ? clearInterval(timer) : document.hidden || update().catch(complain)), REFRESH_MS);
  const checkAll = async () => { location.hash = `#/jobs/${(await post("/v1/jobs", { kind: "check" })).id}`; };
  return box("column", box("heading", make("h1", {}, "Jobs"), button("Check the whole suite", checkAll, { className: "main" })), filters.element,
    make("table", { className: "jobs" }, make("thead", {}, make("tr", {}, ...["State", "Job", "By", "Asked", ""].map((title) => make("th", {}, title)))), rows), footer);
}

/** @param {Job} job @returns {(HTMLElement | string)[]} */
function outputs(job) {
  const files = job.artifacts.filter(({ name }) => !name.includes("/") && (job.kind !== "check" || !name.endsWith(".png")));
  const pictures = files.filter(({ name }) => /\.(png|webp)$/.test(name));
  return [job.error ? make("p", { className: "fault" }, new Refusal(job.error).message) : "",
    box("chips", ...files.map(({ name, url }) => make("a", { href: url, className: "file" }, name))),
    job.result?.text ? make("pre", { className: "explanation" }, job.result.text) : "",
    ...pictures.map(({ name, url }) => make("img", { className: "output", src: url, alt: name }))];
}

/** @param {string} id @param {import("./api.js").Session} session @param {AbortSignal} leaving @returns {Promise<HTMLElement>} */
export async function jobPage(id, session, leaving) {
  const page = box("column");
  /** @type {(wait: number) => Promise<Job>} */
  const update = async (wait) => {
    /** @type {Job} */
    const job = await get(`/v1/jobs/${encodeURIComponent(id)}?wait=${wait}`);
    page.replaceChildren(
      box("heading", make("h1", {}, `${job.kind} ${job.title}`, make("span", { className: "faint" }, `${job.owner}, `, when(job.created))),
        box("row", state(job), cancelButton(job, async () => {}))),
      ...outputs(job), job.result?.cases ? review(job, session) : "");
    return job;
  };
  const follow = async (/** @type {Job} */ job) => {
    while (!job.finished && !leaving.aborted) job = await update(1);
  };
  follow(await update(0)).catch(complain);
  return page;
}
