// Builds elements. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {...(Node | string)} children @returns {HTMLDivElement} */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

let toastTimer = 0;

/** @param {string} text @param {boolean} [bad] @returns {void} */
export function toast(text, bad = false) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = text;
  element.className = bad ? "shown bad" : "shown";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { element.className = ""; }, bad ? 9000 : 3000);
}

/** @param {unknown} error @returns {string} */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error @returns {void} */
export function complain(error) {
  toast(explain(error), true);
}

/**
 * It is busy while its action runs, and says so if that fails.
 * @param {string} label @param {() => unknown} action @param {Partial<HTMLButtonElement>} [properties]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, properties = {}) {
  const element = make("button", { type: "button", ...properties }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy !== "true") {
      element.ariaBusy = "true";
      await Promise.resolve().then(action).catch(complain);
      element.ariaBusy = "false";
    }
  });
  return element;
}

/**
 * Buttons that are pressed for as long as `isOn` says. Call `refresh` when that may have changed.
 * @param {string} label @param {string[]} names @param {(name: string) => boolean} isOn @param {(name: string) => unknown} press
 * @returns {{element: HTMLElement, refresh: () => void}}
 */
export function chips(label, names, isOn, press) {
  const buttons = names.map((name) => button(name, () => press(name), { value: name }));
  const element = make("div", { className: "chips", role: "group", ariaLabel: label }, ...buttons);
  const refresh = () => buttons.forEach((chip) => { chip.ariaPressed = String(isOn(chip.value)); });
  refresh();
  return { element, refresh };
}

/** @param {string} title @param {...(Node | string)} children @returns {HTMLElement} */
export function field(title, ...children) {
  return box("field", make("h3", {}, title), ...children);
}

/** @param {string} url @param {string} name @returns {void} */
export function download(url, name) {
  make("a", { href: url, download: name }).click();
}

/**
 * Outside a secure context there is no clipboard, so the text is offered for copying.
 * @param {string} text @returns {Promise<void>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    prompt("Copy this:", text);
  }
}

/** @param {string} date @returns {HTMLElement} */
export function when(date) {
  return make("time", { dateTime: date }, new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
}
