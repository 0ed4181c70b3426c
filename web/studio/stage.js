// The picture, and what a pointer or the keyboard does to it.

import { run } from "./api.js";
import { box, chips, complain, explain, make } from "./dom.js";
import { Painter } from "./painter.js";
import { requestOf, tidy } from "./view.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {(across: number, down: number, rough: boolean) => void} Drag In pictures, from where it began. */

const SIZES = { fine: "720x720", rough: "288x288", pick: "64x64" };
const DEGREES_A_PICTURE = 240;
/** The event that each tool makes. */
const TOOLS = /** @type {Record<string, string>} */ ({ Turn: "", Hand: "grab", Finger: "finger", Comb: "comb" });
const HINTS = /** @type {Record<string, string>} */ ({
  Turn: "Drag to turn, scroll to zoom", Hand: "Click to lift, or drag a leg or the body",
  Finger: "Click the floor, and it follows", Comb: "Drag through the fur",
});

/** @param {number} value @param {number} low @param {number} high @returns {number} */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {Bench} bench @returns {Drag} */
function turning(bench) {
  const { position = [0, 0, 1], target = [0, 0, 0] } = bench.result?.camera ?? {};
  const [x = 0, y = 0, z = 0] = [0, 1, 2].map((axis) => position[axis] - target[axis]);
  const { azimuth = Math.atan2(x, z) * 180 / Math.PI, elevation = Math.atan2(y, Math.hypot(x, z)) * 180 / Math.PI } = bench.view;
  return (across, down, rough) => bench.change({
    azimuth: Math.round(azimuth - DEGREES_A_PICTURE * across) % 360,
    elevation: Math.round(clamp(elevation + DEGREES_A_PICTURE * down / 2, -89, 89)),
  }, rough);
}

/** @param {number[]} right @param {number[]} below @param {number} across @param {number} down @returns {number[]} */
function blend(right, below, across, down) {
  return right.map((value, axis) => tidy(value * across + (below[axis] ?? 0) * down));
}

/**
 * Asks what is under the point, and makes the tool's event there. Time moves on to show its effect.
 * @param {Bench} bench @param {string} tool @param {number[]} point @returns {Promise<Drag>}
 */
async function touching(bench, tool, point) {
  const { events, time: at } = bench.view;
  const request = { ...requestOf(bench.view), size: SIZES.pick, lod: "far", pick: point, priority: "high", tag: "preview" };
  const { part, copy, surface, along, floor, ...axes } = (await run(request)).result.picked;
  /** @type {(event: object, seconds: number, rough: boolean) => void} */
  const add = (event, seconds, rough) =>
    bench.change({ events: [...events, { do: TOOLS[tool] ?? "", at, ...event }], time: tidy(at + seconds, 6) }, rough);
  if (tool === "Finger") {
    if (!floor) throw new Error("The floor is not there.");
    return (_across, _down, rough) => rough || add({ to: floor }, 1.5, false);
  }
  if (!part) throw new Error("That missed the creature.");
  return (across, down, rough) => {
    const moved = Math.hypot(across, down);
    if (tool === "Hand") {
      const by = moved > 0.01 ? blend(axes.right, axes.down, across, down) : blend(axes.right, axes.down, 0, -0.12);
      add({ part, copy, ...(along ? { along } : { surface }), path: [{ after: 0.4, by }] }, 0.7, rough);
    } else {
      const [right, below] = moved > 0.01 ? [across / moved, down / moved] : [0, -1];
      add({ part, copy, surface, toward: blend(axes.own_right, axes.own_down, right, below) }, 0, rough);
    }
  };
}

/** @param {Bench} bench @param {number} factor @param {boolean} rough @returns {void} */
function zoom(bench, factor, rough) {
  bench.change({ zoom: tidy(clamp(bench.view.zoom * factor, 0.2, 8), 3) }, rough);
}

/** @param {HTMLElement} frame @param {Bench} bench @param {(point: number[]) => Promise<Drag>} begin @returns {void} */
function listenToPointer(frame, bench, begin) {
  frame.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    const point = [(press.clientX - left) / width, (press.clientY - top) / height].map((share) => tidy(clamp(share, 0, 1)));
    const drag = begin(point).catch(complain);
    const over = new AbortController();
    /** @type {(event: PointerEvent) => void} */
    const move = (event) => {
      const rough = event.type === "pointermove";
      if (!rough) over.abort();
      drag.then((act) => act?.((event.clientX - press.clientX) / width, (event.clientY - press.clientY) / height, rough));
    };
    frame.setPointerCapture(press.pointerId);
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      frame.addEventListener(type, move, { signal: over.signal });
    }
  });
  let settling = 0;
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(bench, Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 600), true);
    clearTimeout(settling);
    settling = setTimeout(() => bench.change({}), 200);
  }, { passive: false });
}

/** @param {HTMLElement} frame @param {Bench} bench @param {(point: number[]) => Promise<Drag>} begin @returns {void} */
function listenToKeys(frame, bench, begin) {
  /** @type {Record<string, [number, number]>} */
  const turns = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  frame.addEventListener("keydown", (event) => {
    const turn = event.shiftKey && turns[event.key];
    if (turn) {
      turning(bench)(turn[0] / 16, turn[1] / 16, false);
    } else if (["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) {
      zoom(bench, event.key === "-" ? 1 / 1.2 : 1.2, false);
    } else if (event.key === "Enter") {
      begin([0.5, 0.5]).then((act) => act(0, 0, false)).catch(complain);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {Bench} bench @param {HTMLElement} frame @returns {void} */
function keepPainting(bench, frame) {
  const trouble = make("p", { className: "trouble", role: "alert" });
  const painter = new Painter((job, picture) => {
    Object.assign(picture, { alt: bench.inspection.title, draggable: false });
    trouble.textContent = "";
    frame.replaceChildren(picture, trouble);
    bench.result = job.result;
    bench.dispatchEvent(new Event("result"));
  }, (error) => { trouble.textContent = explain(error); }, (busy) => { frame.ariaBusy = String(busy); });
  frame.append(trouble);
  bench.follow("view", () => {
    // A small picture would choose a lower level, and the creature would flicker.
    const lod = bench.rough && bench.view.lod === "auto" ? bench.result?.lod : bench.view.lod;
    painter.want({ request: { ...requestOf({ ...bench.view, lod: lod ?? "auto" }), size: bench.rough ? SIZES.rough : SIZES.fine }, rough: bench.rough });
  });
  bench.leaving.addEventListener("abort", () => painter.want(null));
}

/** @param {Bench} bench @returns {HTMLElement} */
export function stage(bench) {
  let tool = "Turn";
  const frame = make("div", {
    className: "frame", tabIndex: 0, role: "application",
    ariaLabel: "The picture. Shift with an arrow turns it, plus and minus zoom, and Enter uses the tool.",
  });
  const hint = make("span", { className: "faint" });
  const tools = box("tools");
  bench.follow("inspection", () => {
    const offered = Object.keys(TOOLS).filter((name) => name === "Turn" || bench.inspection.events.some((event) => event.name === TOOLS[name]));
    /** @type {(name: string) => void} */
    const choose = (name) => {
      tool = frame.dataset.tool = name;
      hint.textContent = HINTS[name] ?? "";
      choices.refresh();
    };
    const choices = chips("Tool", offered, (name) => name === tool, choose);
    choose(offered.includes(tool) ? tool : "Turn");
    tools.replaceChildren(offered.length > 1 ? choices.element : "", hint);
  });
  /** @type {(point: number[]) => Promise<Drag>} */
  const begin = async (point) => (tool === "Turn" ? turning(bench) : touching(bench, tool, point));
  listenToPointer(frame, bench, begin);
  listenToKeys(frame, bench, begin);
  keepPainting(bench, frame);
  return box("stage", frame, tools);
}
