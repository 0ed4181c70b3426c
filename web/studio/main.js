// Signs in, and shows the page that the address names.

import { call, get } from "./api.js";
import { box, button, complain, explain, make } from "./dom.js";
import { gallery } from "./gallery.js";
import { jobList, jobPage } from "./jobs.js";
import { workbench } from "./workbench.js";

/** @typedef {import("./api.js").Session} Session */

let visit = new AbortController();

/** The token is traded for a cookie, which pictures can carry, and is not kept. @returns {HTMLElement} */
function signIn() {
  const token = make("input", { type: "password", required: true, autocomplete: "current-password", ariaLabel: "Token", placeholder: "Token" });
  const form = make("form", { className: "notice" }, make("h1", {}, "Sign in"),
    make("p", { className: "faint" }, "Whoever runs this service can give you a token."), box("row", token, make("button", { className: "main" }, "Sign in")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    call("/v1/session", { method: "POST", headers: { Authorization: `Bearer ${token.value.trim()}` } }).then(show, complain);
  });
  return form;
}

/** @param {AbortSignal} leaving @returns {Promise<HTMLElement>} */
async function pageFor(leaving) {
  /** @type {Session} */
  const session = await get("/v1/session");
  const signOut = button("Sign out", () => call("/v1/session", { method: "DELETE" }).then(show), { className: "quiet" });
  document.getElementById("user")?.replaceChildren(...session.tokens && session.name ? [session.name, signOut] : []);
  document.title = "Bestiary";
  if (session.role === "anyone") return signIn();
  const address = new URL(location.hash.slice(1) || "/", location.origin);
  const [, section, name] = address.pathname.split("/").map(decodeURIComponent);
  for (const link of document.querySelectorAll(".bar nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${section}` ? "page" : null;
  }
  if (section === "creature" && name) return workbench(name, address.searchParams, session, leaving);
  if (section === "jobs") return name ? jobPage(name, session, leaving) : jobList(leaving);
  return gallery(leaving);
}

/** @returns {Promise<void>} */
async function show() {
  visit.abort();
  const { signal } = visit = new AbortController();
  const page = await pageFor(signal).catch((error) =>
    box("notice", make("h1", {}, "This cannot be shown"), make("p", { className: "fault" }, explain(error)), make("a", { href: "#/" }, "Back to the gallery")));
  if (!signal.aborted) {
    document.getElementById("page")?.replaceChildren(page);
    scrollTo(0, 0);
  }
}

addEventListener("hashchange", show);
show();
