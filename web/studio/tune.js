// A control for each field of the profile, from the service's own field tables.

import { box, button, make } from "./dom.js";
import { tidy } from "./view.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./api.js").Control} Control */
/** @typedef {{element: HTMLElement, refresh: () => void}} Widget */
/** @typedef {{low: number, high: number, step: number}} Range */

/**
 * @param {string} label @param {Range} range @param {() => number} read @param {(value: number, rough: boolean) => void} write
 * @returns {Widget & {isSlider: true}}
 */
export function slider(label, { low, high, step }, read, write) {
  const input = make("input", { type: "range", min: String(low), max: String(high), step: step === 1 ? "1" : "any", ariaLabel: label });
  const number = make("input", { type: "number", step: "any", ariaLabel: `${label}, exactly` });
  for (const type of ["input", "change"]) {
    input.addEventListener(type, () => write(Math.min(Math.max(tidy(Math.round(input.valueAsNumber / step) * step), low), high), type === "input"));
  }
  number.addEventListener("change", () => number.value && write(number.valueAsNumber, false));
  return {
    isSlider: true,
    element: box("slider", input, number),
    refresh() {
      input.value = number.value = String(tidy(read()));
    },
  };
}

/**
 * A field's limits are often far wider than any use of it, so its slider spans what is near its value.
 * @param {Control} control @returns {Range}
 */
function rangeOf({ type, value, min, max, unit }) {
  const size = Math.max(...value.map(Math.abs));
  const usual = unit === "degrees" ? Math.max(90, 1.5 * size) : 2.5 * size || (unit === "m" ? 0.25 : 1);
  const reach = max - min <= 4 ? Infinity : type === "integer" ? Math.ceil(Math.max(usual, 8)) : tidy(usual, 2);
  const [low, high] = [Math.max(min, -reach), Math.min(max, reach)];
  return { low, high, step: type === "integer" ? 1 : 10 ** Math.floor(Math.log10((high - low) / 100)) };
}

/**
 * An expression is scaled and not replaced, so that it still follows genes and copies.
 * @param {unknown} written @param {number} base @param {number} wanted @returns {string | number}
 */
function tuned(written, base, wanted) {
  if (typeof written !== "string") return wanted;
  return base === 0 ? `(${written})+${wanted}` : `(${written})*${tidy(wanted / base)}`;
}

/** @param {unknown} setting @param {unknown} written @param {number} base @returns {number} */
function untuned(setting, written, base) {
  if (typeof setting === "number") return setting;
  const [, sign, amount] = (setting !== written && /\)([*+])(-?[\d.e+-]+)$/.exec(String(setting))) || [];
  return sign === "*" ? base * Number(amount) : base + Number(amount ?? 0);
}

/** @param {Control} control @param {() => any} read @param {(value: any, rough: boolean) => void} write @returns {Widget[]} */
function sliders(control, read, write) {
  /** @type {number[]} */
  const bases = control.value;
  /** @type {(value: any) => any[]} */
  const spread = (value) => bases.map((base, axis) => (Array.isArray(value) ? value[axis] : value) ?? base);
  const written = spread(control.type === "integer" ? undefined : control.written);
  const settings = () => (read() === undefined ? written : spread(read()));
  return bases.map((base, axis) => slider(
    bases.length > 1 ? `${control.path} ${axis + 1}` : control.path, rangeOf(control),
    () => untuned(settings()[axis], written[axis], base),
    (wanted, rough) => {
      const values = settings().map((value, other) => (other === axis ? tuned(written[axis], base, wanted) : value));
      write(bases.length > 1 ? values : values[0], rough);
    }));
}

/** @param {Control} control @param {() => any} read @param {(value: any, rough: boolean) => void} write @returns {Widget} */
function picker(control, read, write) {
  const element = control.type === "color"
    ? make("input", { type: "color", ariaLabel: control.path })
    : make("select", { ariaLabel: control.path }, ...control.choices.map((name) => make("option", {}, name)));
  for (const type of ["input", "change"]) {
    element.addEventListener(type, () => write(element.value, type === "input"));
  }
  return { element, refresh() { element.value = read() ?? control.value; } };
}

/** @param {Bench} bench @param {Control} control @param {string} label @returns {Widget} */
function widget(bench, control, label) {
  const read = () => bench.view.set[control.path];
  /** @type {(value: any, rough: boolean) => void} */
  const write = (value, rough) => {
    const others = Object.entries(bench.view.set).filter(([path]) => path !== control.path);
    bench.change({ set: Object.fromEntries(value === undefined ? others : [...others, [control.path, value]]) }, rough);
  };
  const inputs = Array.isArray(control.value) ? sliders(control, read, write) : [picker(control, read, write)];
  const reset = button("Reset", () => write(undefined, false), { className: "quiet", ariaLabel: `Reset ${control.path}` });
  const element = make("div", { className: `control ${control.type}`, title: control.help }, box("name", label, reset), ...inputs.map((input) => input.element));
  return {
    element,
    refresh() {
      reset.hidden = read() === undefined;
      inputs.forEach((input) => input.refresh());
    },
  };
}

/** @param {string} path @returns {string} */
function groupOf(path) {
  return path.split(".", /^(parts|motions)\./.test(path) ? 2 : 1).join(".");
}

/** @param {Bench} bench @returns {HTMLElement} */
export function tunePanel(bench) {
  const search = make("input", { type: "search", placeholder: "Find a field, such as ear or leaf", ariaLabel: "Find a field" });
  const reset = button("Reset all", () => bench.change({ set: {} }), { className: "quiet" });
  const list = box("groups");
  const opened = new Set(bench.inspection.controls.slice(0, 1).map(({ path }) => groupOf(path)));
  /** @type {Widget[]} */
  let widgets = [];

  /** @type {(name: string, controls: Control[], open: boolean) => HTMLElement} */
  const group = (name, controls, open) => {
    const title = name.split(".").reverse().map((word, index) => (index > 0 ? make("span", { className: "faint" }, word.slice(0, -1)) : word));
    const details = make("details", { open }, make("summary", {}, ...title));
    const fill = () => {
      if (!details.open || details.childElementCount > 1) return;
      const own = controls.map((control) => widget(bench, control, control.path.slice(name.length + 1).replace(/[._]/g, " ")));
      own.forEach((one) => one.refresh());
      widgets.push(...own);
      details.append(...own.map((one) => one.element));
    };
    details.addEventListener("toggle", () => {
      if (!search.value) opened[details.open ? "add" : "delete"](name);
      fill();
    });
    fill();
    return details;
  };
  const rebuild = () => {
    const words = search.value.toLowerCase().split(/[\s._]+/).filter(Boolean);
    // What the profile itself sets comes first.
    const found = bench.inspection.controls.filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
    const names = [...new Set(found.map(({ path }) => groupOf(path)))];
    found.sort((a, b) => Number("written" in b) - Number("written" in a));
    widgets = [];
    list.replaceChildren(...names.map((name) =>
      group(name, found.filter(({ path }) => groupOf(path) === name), opened.has(name) || (words.length > 0 && found.length <= 40))));
    list.append(names.length === 0 ? make("p", { className: "faint" }, "No field has that name.") : "");
  };
  search.addEventListener("input", rebuild);
  bench.follow("inspection", rebuild);
  bench.follow("view", () => {
    reset.hidden = Object.keys(bench.view.set).length === 0;
    widgets.forEach((one) => one.refresh());
  });
  return box("fields", box("row", search, reset), list);
}
