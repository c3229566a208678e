// A table that exports itself as CSV.

import { download } from "../lib/bytes.js";
import { toCsv } from "../lib/csv.js";
import { h } from "../lib/dom.js";
import { counted, slug } from "../lib/words.js";
import { button, scroller } from "./parts.js";

/**
 * A value, or what to show (`node`) with what to export in its place (`text`).
 * @typedef {string | number | null | undefined} Value
 * @typedef {Value | { text: string | number, node: import("../lib/dom.js").Child }} Cell
 */

/** A longer table scrolls in its place, so that what follows it stays near. */
const MAX_UNSCROLLED_ROWS = 30;
/** A column with this many letters a cell is given room, and the table scrolls if need be. */
const WORDY_LETTERS = 28;

/** @param {Cell} cell */
function plain(cell) {
  return (cell && typeof cell === "object" ? cell.text : cell) ?? "";
}

/** @param {Cell} cell */
function isFigure(cell) {
  return typeof cell === "number" || (typeof cell === "string" && /^[\d.]+%$/.test(cell));
}

/** @param {Cell[]} cells A column's, less the empty ones. */
function columnClass(cells) {
  if (cells.length === 0) return undefined;
  if (cells.every(isFigure)) return "number";
  const letters = cells.map(plain).join("").length;
  return letters >= WORDY_LETTERS * cells.length ? "wordy" : undefined;
}

/**
 * A button that exports rows.
 * @param {string} title
 * @param {string[]} headers
 * @param {Cell[][]} rows
 */
function csvButton(title, headers, rows) {
  const csv = () => toCsv([headers, ...rows.map((row) => row.map(plain))]);
  const attributes = { class: "small", "aria-label": `${title} as CSV` };
  return button("CSV", () => download(`${slug(title)}.csv`, csv()), attributes);
}

/**
 * @param {string} title
 * @param {string[]} headers
 * @param {Cell[][]} rows
 */
export function table(title, headers, rows) {
  const classes = headers.map((_, column) => {
    const cells = rows.map((row) => row[column] ?? null).filter((cell) => cell !== null);
    return columnClass(cells);
  });
  /** @type {(cell: Cell, column: number) => HTMLElement} */
  const data = (cell, column) =>
    h("td", { class: classes[column] }, cell && typeof cell === "object" ? cell.node : cell);
  const head = headers.map((text, column) => h("th", { class: classes[column] }, text));
  const body = rows.map((row) => h("tr", {}, row.map(data)));
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)];
  const isLong = rows.length > MAX_UNSCROLLED_ROWS;
  const length =
    isLong && h("small", { class: "length" }, `${counted(rows.length, "row")}; scroll for all`);
  return h(
    "div",
    { class: isLong ? "table long" : "table" },
    h("div", { class: "spread" }, h("h3", {}, title), length, csvButton(title, headers, rows)),
    scroller(title, h("table", { "aria-label": title }, parts)),
  );
}
