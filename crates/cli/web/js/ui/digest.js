// A line that follows what is set in some fields, so that folding them away hides nothing.

import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/** @param {HTMLInputElement | HTMLSelectElement} control */
function settingOf(control) {
  const label = (control.closest("label") ?? control.previousElementSibling)?.textContent;
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex > 0 ? [`${label}: ${control.value}`] : [];
  }
  if (control.type === "checkbox") {
    // In a group, the ticks mean nothing without the group's name.
    const group = control.closest("fieldset")?.querySelector("legend")?.textContent;
    return control.checked ? [[group, label].filter(Boolean).join(" ")] : [];
  }
  // A file spells a status as near_fatal.
  const words = control.value.replaceAll("_", " ");
  return control.type === "text" && words ? [`${label}: ${words}`] : [];
}

/** @param {HTMLElement} list */
function countOf(list) {
  const count = list.querySelectorAll(":scope > .item").length;
  return count > 0 ? [counted(count, list.dataset.noun ?? "item")] : [];
}

/** @param {HTMLElement} body */
export function digestOf(body) {
  const digest = h("small", { class: "digest" });
  /** @param {Element} element */
  const isOwn = (element) => !body.contains(element.closest(".item, [hidden]"));
  const refresh = () => {
    /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
    const controls = body.querySelectorAll("input, select");
    /** @type {NodeListOf<HTMLElement>} */
    const lists = body.querySelectorAll(".items");
    const parts = [
      ...[...body.querySelectorAll(".held b, .other span")].map((other) => other.textContent),
      ...[...controls].filter(isOwn).flatMap(settingOf),
      ...[...lists].filter(isOwn).flatMap(countOf),
    ];
    fill(digest, parts.join(" · "));
  };
  for (const type of ["input", "change"]) body.addEventListener(type, refresh);
  new MutationObserver(refresh).observe(body, { childList: true, subtree: true });
  refresh();
  return digest;
}
