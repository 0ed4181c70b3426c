// The time scrubber, and the buttons that put events on it.

import { box, button, make } from "./dom.js";
import { tidy } from "./view.js";

/** @typedef {import("./bench.js").Bench} Bench */

const FRAME_MS = 40;
/** These need a place, and are tools of the picture. */
const PLACED = ["grab", "finger", "comb"];
/** @type {Record<string, object>} */
const SETTINGS = { turn: { angle: 90 } };

/** @param {Bench} bench @returns {number} */
function spanOf({ view, inspection }) {
  const cycle = inspection.states.find((state) => state.name === view.state)?.cycle ?? 0;
  return Math.ceil(Math.max(6, cycle, view.time, ...view.events.map((event) => event.at + 4)));
}

/**
 * Time follows the clock, so a slow machine shows fewer frames and not slow motion.
 * @param {Bench} bench @param {(playing: boolean) => void} tell
 * @returns {{play: (seconds: number) => void, stop: () => boolean}}
 */
function player(bench, tell) {
  let timer = 0;
  const stop = () => {
    const was = timer !== 0;
    clearInterval(timer);
    timer = 0;
    tell(false);
    return was;
  };
  /** @type {(seconds: number) => void} */
  const play = (seconds) => {
    const [from, began, span] = [bench.view.time, performance.now(), spanOf(bench)];
    stop();
    tell(true);
    timer = setInterval(() => {
      const passed = Math.min((performance.now() - began) / 1000, seconds);
      const going = passed < seconds && !document.hidden;
      if (!going) stop();
      bench.change({ time: Number((seconds === Infinity ? (from + passed) % span : from + passed).toFixed(2)) }, going);
    }, FRAME_MS);
  };
  bench.leaving.addEventListener("abort", stop);
  return { play, stop };
}

/** @param {Bench} bench @returns {HTMLElement} */
export function timeline(bench) {
  const toggle = button("Play", () => (stop() ? bench.change({}) : play(Infinity)), { className: "play" });
  const { play, stop } = player(bench, (playing) => { toggle.textContent = playing ? "Pause" : "Play"; });
  const scrubber = make("input", { type: "range", min: "0", step: "0.01", ariaLabel: "Time" });
  const clock = make("output", { ariaLive: "off" });
  const marks = box("marks");
  const buttons = make("div", { className: "chips", role: "group", ariaLabel: "Events" });
  const clear = button("Clear events", () => bench.change({ events: [] }), { className: "quiet" });
  for (const type of ["input", "change"]) {
    scrubber.addEventListener(type, () => {
      stop();
      bench.change({ time: scrubber.valueAsNumber }, type === "input");
    });
  }
  /** @type {(name: string) => void} */
  const happen = (name) => {
    const { events, time } = bench.view;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    bench.change({ events: [...events, { do: name, at: time, ...SETTINGS[name] }], time: tidy(time + (still ? 0.4 : 0), 6) }, !still);
    if (!still) play(name === "hop" ? 1 : 1.6);
  };
  bench.follow("inspection", () => buttons.replaceChildren(
    ...bench.inspection.events.filter(({ name }) => !PLACED.includes(name)).map(({ name, help }) => button(name, () => happen(name), { title: help })), clear));
  bench.follow("view", () => {
    const span = spanOf(bench);
    Object.assign(scrubber, { max: String(span), value: String(bench.view.time) });
    clock.value = `${bench.view.time.toFixed(2)} s`;
    clear.hidden = bench.view.events.length === 0;
    marks.replaceChildren(...bench.view.events.map((event) => {
      const mark = make("i", { title: `${event.do} at ${event.at} s` });
      mark.style.left = `${100 * event.at / span}%`;
      return mark;
    }));
  });
  return box("timeline", box("scrub", toggle, box("track", scrubber, marks), clock), buttons);
}
