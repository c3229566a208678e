// A grid of which one cell is chosen, by a click or with the arrow keys.

import { h } from "../lib/dom.js";

/** @typedef {{ label: string, classes: string, content: import("../lib/dom.js").Child }} GridCell */

/**
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.classes
 * @param {GridCell[]} options.cells
 * @param {number} options.chosen A position in `cells`.
 * @param {(position: number) => void} options.choose
 */
export function radioGrid({ label, classes, cells, chosen, choose }) {
  /** @param {number} position */
  const select = (position) => {
    for (const [at, radio] of radios.entries()) {
      radio.ariaChecked = String(at === position);
      radio.tabIndex = at === position ? 0 : -1;
    }
  };
  /** @param {string} key */
  const moveOf = (key) => {
    // A narrow screen may have fewer columns.
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    return { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[key];
  };
  const radios = cells.map(({ label, classes, content }, position) => {
    const attributes = {
      type: "button",
      role: "radio",
      class: classes,
      "aria-label": label,
      title: label,
    };
    const radio = h("button", attributes, content);
    radio.onclick = () => {
      select(position);
      choose(position);
    };
    radio.onkeydown = (event) => {
      const move = moveOf(event.key);
      if (!move) return;
      event.preventDefault();
      const next = radios.at((position + move) % radios.length);
      next?.focus();
      next?.click();
    };
    return radio;
  });
  select(chosen);
  const grid = h("div", { class: classes, role: "radiogroup", "aria-label": label }, radios);
  return grid;
}
