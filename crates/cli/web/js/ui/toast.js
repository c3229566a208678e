// Messages that belong to no field.

import { byId, fill, h } from "../lib/dom.js";
import { describe } from "./messages.js";
import { button } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */

const [LEAST_MS, MS_PER_LETTER] = [2500, 30];
let timer = 0;

export function dismissToast() {
  clearTimeout(timer);
  fill(byId("toast"));
}

/**
 * Says what has just happened. It floats over the page for as long as it takes to read, and clicks
 * pass through it.
 * @param {string} message
 */
export function toast(message) {
  dismissToast();
  byId("toast").className = "floating";
  fill(byId("toast"), h("p", {}, message));
  timer = window.setTimeout(dismissToast, LEAST_MS + MS_PER_LETTER * message.length);
}

/**
 * Says what must not be missed. It stays at the top of the page, where it covers nothing.
 * @param {Child} message
 */
export function notice(message) {
  dismissToast();
  const element = byId("toast");
  element.className = "";
  fill(element, h("p", {}, message), button("×", dismissToast, { "aria-label": "Dismiss" }));
  element.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
export function complain(error) {
  notice(describe(error));
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function speak(text) {
  if (byId("spoken").textContent !== text) byId("spoken").textContent = text;
}
