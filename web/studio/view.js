// What the workbench shows. It is a request, less its size, and lives in the page's address.

/**
 * @typedef {{do: string, at: number} & Record<string, any>} TimedEvent
 * @typedef {{profile: string, seed: number, view: string, azimuth?: number, elevation?: number, zoom: number, lod: string,
 *            state: string, time: number, variant: string[], debug: string[], gene: Record<string, string | number>,
 *            set: Record<string, any>, events: TimedEvent[]}} View
 */

/** @param {string} name @returns {View} */
export function usualView(name) {
  return {
    profile: name, seed: 1, view: "three-quarter", azimuth: undefined, elevation: undefined, zoom: 1, lod: "auto",
    state: "idle", time: 0, variant: [], debug: [], gene: {}, set: {}, events: [],
  };
}

/** @param {string} name @param {View} view @returns {[string, any][]} */
function unusual(name, view) {
  const usual = /** @type {Record<string, any>} */ (usualView(name));
  return Object.entries(view).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]));
}

/** @param {View} view @returns {Record<string, any>} */
export function requestOf(view) {
  return Object.fromEntries(unusual("", view));
}

/** @param {View} view @returns {Record<string, any>} Only what chooses the individual. */
export function individualOf({ profile, seed, variant, gene, set }) {
  return requestOf({ ...usualView(profile), seed, variant, gene, set });
}

/** @param {string} name @param {View} [view] @returns {string} */
export function addressOf(name, view = usualView(name)) {
  const query = new URLSearchParams(unusual(name, view).map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]));
  return `#/creature/${encodeURIComponent(name)}${String(query) ? "?" : ""}${query}`;
}

/** @param {string} name @param {URLSearchParams} query @returns {View} */
export function viewFrom(name, query) {
  const view = /** @type {Record<string, any>} */ (usualView(name));
  for (const [key, text] of query) {
    if (Object.hasOwn(view, key)) {
      view[key] = typeof view[key] === "string" ? text : JSON.parse(text);
    }
  }
  return /** @type {View} */ (view);
}

/** @param {number} value @param {number} [digits] @returns {number} */
export function tidy(value, digits = 4) {
  return Number(value.toPrecision(digits));
}
