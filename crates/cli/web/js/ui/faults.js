// Puts an error beside the field at fault. A field names the request keys that it fills in
// `data-key`, with spaces between.

import { Refusal } from "../engine/engine.js";
import { h, newId } from "../lib/dom.js";
import { sentence } from "../lib/words.js";

/**
 * Several questions may trip over one field. It shows one message until they all let go.
 * @type {WeakMap<Element, { holders: number, unmark: () => void }>}
 */
const marks = new WeakMap();

/**
 * An error in words.
 * @param {unknown} error
 */
export function describe(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * The field for a key such as `party[1].speed` or, failing that, for the nearest key around it.
 * @param {string} key
 * @returns {Element | undefined}
 */
function fieldFor(key) {
  if (!key) return undefined;
  const outer = key.slice(0, Math.max(0, key.lastIndexOf("."), key.lastIndexOf("[")));
  return document.querySelector(`[data-key~="${CSS.escape(key)}"]`) ?? fieldFor(outer);
}

/** @param {Element} element */
function unfoldAround(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
}

/**
 * Shows a message at a field.
 * @param {Element} field
 * @param {string} text
 * @returns {() => void} Takes it away.
 */
export function mark(field, text) {
  const message = h("p", { class: "fault", id: newId(), role: "alert" }, text);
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
 * Goes to the field at fault, which may be far out of sight.
 * @param {unknown} error
 */
export function goToField(error) {
  const field = error instanceof Refusal && fieldFor(error.key);
  if (!field) return;
  unfoldAround(field);
  field.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null} */ (field.querySelector("input, select, button"))?.focus();
}

/**
 * Shows an error at its field, if it has one.
 * @param {unknown} error
 */
export function markField(error) {
  if (!(error instanceof Refusal)) return undefined;
  const field = fieldFor(error.key);
  if (!field) return undefined;
  const earlier = marks.get(field);
  earlier?.unmark();
  const shared = Object.assign(earlier ?? { holders: 0 }, {
    unmark: mark(field, sentence(error.advice)),
  });
  marks.set(field, shared);
  shared.holders += 1;
  return () => {
    shared.holders -= 1;
    if (shared.holders === 0) shared.unmark();
  };
}
