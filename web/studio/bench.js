// The state that the parts of the workbench share, and the one way to change it.

import { post } from "./api.js";
import { addressOf, individualOf } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./api.js").Inspection} Inspection */

const ADDRESS_MS = 150;

/**
 * Tells of "view" (any change), "inspection" (another individual) and "result" (a new picture).
 */
export class Bench extends EventTarget {
  /** Whether a hand is still on a control, so that a small picture will do. */
  rough = false;
  /** @type {any} The result of the picture that is showing. */
  result = null;
  #inspected = "";
  #addressTimer = 0;

  /** @param {string} name @param {View} view @param {Inspection} inspection @param {AbortSignal} leaving */
  constructor(name, view, inspection, leaving) {
    super();
    this.name = name;
    this.view = view;
    this.inspection = inspection;
    this.leaving = leaving;
    this.#inspected = JSON.stringify(Bench.untuned(view));
  }

  /**
   * Sliders start from the profile's own values, so what they have set is left out.
   * @param {View} view @returns {object}
   */
  static untuned(view) {
    return individualOf({ ...view, set: {} });
  }

  /** @param {"view" | "inspection" | "result"} type @param {() => void} listener It is also called now. @returns {void} */
  follow(type, listener) {
    this.addEventListener(type, listener);
    listener();
  }

  /** @param {Partial<View>} changes @param {boolean} [rough] @returns {void} */
  change(changes, rough = false) {
    if (this.leaving.aborted) return;
    this.view = { ...this.view, ...changes };
    this.rough = rough;
    this.dispatchEvent(new Event("view"));
    clearTimeout(this.#addressTimer);
    const remember = () => this.leaving.aborted || history.replaceState(null, "", addressOf(this.name, this.view));
    if (rough) {
      // Browsers limit how often the address may change.
      this.#addressTimer = setTimeout(remember, ADDRESS_MS);
    } else {
      remember();
      this.#inspect();
    }
  }

  /** @returns {Promise<void>} */
  async #inspect() {
    const individual = Bench.untuned(this.view);
    const key = JSON.stringify(individual);
    if (key === this.#inspected) return;
    this.#inspected = key;
    // The picture fails in the same way, and says why.
    const inspection = await post("/v1/inspect", individual).catch(() => null);
    if (inspection && key === this.#inspected) {
      this.inspection = inspection;
      this.dispatchEvent(new Event("inspection"));
    }
  }
}
