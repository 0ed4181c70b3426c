// The panel that chooses which individual is seen, and how.

import { box, button, chips, field, make } from "./dom.js";
import { slider } from "./tune.js";

/** @typedef {import("./bench.js").Bench} Bench */

const MOST_SEED = 2 ** 32 - 1;

/** @param {string[]} list @param {string} name @returns {string[]} */
function toggled(list, name) {
  return list.includes(name) ? list.filter((other) => other !== name) : [...list, name];
}

/** @param {Bench} bench @returns {HTMLElement} */
function seedField(bench) {
  const input = make("input", { type: "number", min: "0", max: String(MOST_SEED), step: "1", required: true, ariaLabel: "Seed" });
  input.addEventListener("change", () => input.reportValidity() && bench.change({ seed: input.valueAsNumber }));
  bench.follow("view", () => {
    if (document.activeElement !== input) input.value = String(bench.view.seed);
  });
  return field("Seed", box("row", input, button("Shuffle", () => bench.change({ seed: 2 + Math.floor(Math.random() * 9998) }))));
}

/** @param {Bench} bench @param {string} name @returns {{element: HTMLElement, refresh: () => void} | null} */
function gene(bench, name) {
  const { between, pick } = bench.inspection.gene_specs[name] ?? {};
  const value = () => bench.view.gene[name] ?? bench.inspection.genes[name];
  /** @type {(pinned: string | number | undefined, rough?: boolean) => void} */
  const pin = (pinned, rough) => {
    const others = Object.entries(bench.view.gene).filter(([other]) => other !== name);
    bench.change({ gene: Object.fromEntries(pinned === undefined ? others : [...others, [name, pinned]]) }, rough);
  };
  const free = button("Unpin", () => pin(undefined), { className: "quiet", ariaLabel: `Unpin ${name}` });
  const [low, high] = between ?? [];
  const options = (Array.isArray(pick) ? pick : Object.keys(pick ?? {})).map(String);
  const control = typeof low === "number" && typeof high === "number"
    ? slider(name, { low, high, step: (high - low) / 100 }, () => Number(value()), pin)
    : chips(name, options, (option) => option === String(value()), pin);
  return options.length > 0 || "isSlider" in control ? {
    element: box("control", box("name", name, free), control.element),
    refresh() {
      free.hidden = bench.view.gene[name] === undefined;
      control.refresh();
    },
  } : null;
}

/** @param {Bench} bench @returns {HTMLElement} */
export function lookPanel(bench) {
  const choices = box("fields");
  /** @type {{refresh: () => void}[]} */
  let controls = [];
  let shape = "";
  const refresh = () => controls.forEach((control) => control.refresh());
  bench.follow("inspection", () => {
    const { views, states, variants, overlays, gene_specs } = bench.inspection;
    // Made again only when they differ, so that the keyboard keeps its place.
    const now = JSON.stringify([views, states.map(({ name }) => name), variants, gene_specs]);
    if (now === shape) return refresh();
    shape = now;
    const groups = [
      chips("View", [...new Set(views)], (name) => name === bench.view.view && bench.view.azimuth === undefined,
        (view) => bench.change({ view, azimuth: undefined, elevation: undefined, zoom: 1 })),
      chips("State", states.map(({ name }) => name), (name) => name === bench.view.state, (state) => bench.change({ state })),
      chips("Variant", variants, (name) => bench.view.variant.includes(name),
        (name) => bench.change({ variant: bench.view.variant.includes(name) ? [] : [name] })),
      chips("Detail", ["auto", "close", "medium", "far"], (name) => name === bench.view.lod, (lod) => bench.change({ lod })),
      chips("Overlays", overlays, (name) => bench.view.debug.includes(name), (name) => bench.change({ debug: toggled(bench.view.debug, name) })),
    ];
    const genes = Object.keys(gene_specs).flatMap((name) => gene(bench, name) ?? []);
    const fields = groups.filter(({ element }) => element.hasChildNodes()).map(({ element }) => field(element.ariaLabel ?? "", element));
    fields.splice(-1, 0, ...genes.length > 0 ? [field("Genes", ...genes.map(({ element }) => element))] : []);
    controls = [...groups, ...genes];
    choices.replaceChildren(...fields);
    return refresh();
  });
  bench.follow("view", refresh);
  return box("fields", seedField(bench), choices);
}
