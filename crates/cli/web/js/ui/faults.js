// Puts an error beside the field at fault. A field names the request keys that it fills in
// `data-key`, with spaces between.

import { Refusal } from "../engine/errors.js";
import { h, newId } from "../lib/dom.js";
import { describe } from "./messages.js";
import { button } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Several questions may trip over one field. It shows one message until they all let go.
 * @type {WeakMap<Element, { holders: number, unmark: () => void }>}
 */
const marks = new WeakMap();

/** @param {string} key */
function fieldWith(key) {
  const quoted = `"${CSS.escape(key)}"`;
  return document.querySelector(`[data-key=${quoted}], [data-key~=${quoted}]`);
}

/**
 * The field for a key such as `party[1].speed` or, failing that, for the nearest key around it.
 * @param {string | undefined} key
 * @returns {Element | undefined}
 */
function fieldFor(key) {
  if (!key) return undefined;
  const outer = key.slice(0, Math.max(0, key.lastIndexOf("."), key.lastIndexOf("[")));
  const around = fieldFor(outer);
  // A folded leg draws its fields only when they are needed.
  around?.dispatchEvent(new Event("reveal"));
  return fieldWith(key) ?? around;
}

/** @param {Element} element */
function unfoldAround(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
    around.hidden = false;
  }
}

/**
 * Shows a message at a field.
 * @param {Element} field
 * @param {Child} content
 * @returns {() => void} Takes it away.
 */
export function mark(field, content) {
  const message = h("p", { class: "fault", id: newId(), role: "alert" }, content);
  const control = field.matches(".field") ? field.querySelector("input, select, textarea") : null;
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", message.id);
  // A field in a row is too narrow for a sentence.
  (field.closest(".row") ?? field).after(message);
  unfoldAround(message);
  return () => {
    message.remove();
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
  };
}

/**
 * Values to click, after the sentence that says what is wrong.
 * @param {string} lead
 * @param {string[]} values
 * @param {(value: string) => unknown} choose
 */
export function choices(lead, values, choose) {
  const buttons = values.map((value) => button(value, () => choose(value), { class: "small" }));
  return h("span", { class: "choices cluster" }, ` ${lead} `, buttons);
}

/**
 * The error in words, with its suggestions as buttons if some field can take them.
 * @type {(error: Refusal, field: Element) => Child}
 */
function messageAt(error, field) {
  const target = fieldFor(error.cureKey) ?? field;
  if (error.suggestions.length === 0 || !target.matches(".typed")) return describe(error);
  const position = /\[(\d+)\]$/.exec(error.key)?.[1];
  /** @param {string} value */
  const choose = (value) => {
    const detail = { value, position: Number(position ?? 0) };
    target.dispatchEvent(new CustomEvent("suggestion", { detail }));
  };
  const lead = error.reply.cause === "unknown_name" ? "Did you mean" : "Choose:";
  return [describe(error, true), choices(lead, error.suggestions, choose)];
}

/** @type {(error: unknown, homeKey?: string) => Element | undefined} */
function fieldAtFault(error, homeKey) {
  if (!(error instanceof Refusal)) return undefined;
  return fieldFor(error.key) ?? fieldFor(homeKey) ?? fieldFor(error.cureKey);
}

/**
 * Goes to the field at fault, which may be far out of sight.
 * @type {(error: unknown, homeKey?: string) => void}
 */
export function goToField(error, homeKey) {
  const field = fieldAtFault(error, homeKey);
  if (!field) return;
  unfoldAround(field);
  field.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null} */ (field.querySelector("input, select, button"))?.focus();
}

/**
 * Shows an error at its field, if it has one.
 * @type {(error: unknown, homeKey?: string) => (() => void) | undefined}
 */
export function markField(error, homeKey) {
  const field = fieldAtFault(error, homeKey);
  if (!field || !(error instanceof Refusal)) return undefined;
  const shared = marks.get(field) ?? { holders: 0, unmark() {} };
  shared.unmark();
  shared.unmark = mark(field, messageAt(error, field));
  shared.holders += 1;
  marks.set(field, shared);
  return () => {
    shared.holders -= 1;
    if (shared.holders === 0) shared.unmark();
  };
}
