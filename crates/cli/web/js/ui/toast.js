// Brief messages.

import { byId, fill, h } from "../lib/dom.js";
import { button } from "./parts.js";

const SHOWN_MS = 6000;
let timer = 0;

export function dismissToast() {
  clearTimeout(timer);
  fill(byId("toast"));
}

/**
 * Says what has just happened. With `undo` it stays until it is dismissed.
 * @param {import("../lib/dom.js").Child} message
 * @param {{ undo?: () => void, stays?: boolean }} [options]
 */
export function toast(message, { undo, stays = Boolean(undo) } = {}) {
  dismissToast();
  const close = button("×", dismissToast, { "aria-label": "Dismiss" });
  fill(byId("toast"), h("p", {}, message), undo && button("Undo", undo), close);
  if (!stays) timer = window.setTimeout(dismissToast, SHOWN_MS);
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function speak(text) {
  if (byId("spoken").textContent !== text) byId("spoken").textContent = text;
}
