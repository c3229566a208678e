// A level as the game draws it.

import { h } from "../../lib/dom.js";
import { card, fold, scroller } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @typedef {Replies["rogue.level"]} Level */

/** @type {Record<string, string>} */
const STYLES = {
  you: "you",
  stairs: "way",
  door: "door",
  "secret door": "way",
  trap: "threat",
  floor: "ground",
  passage: "ground",
};

/** @type {(entry: Level["legend"][number]) => string} */
function styleOf({ symbol, meaning }) {
  return STYLES[meaning] ?? (/[A-Z]/.test(symbol) ? "threat" : "loot");
}

/**
 * The map and its legend.
 * @param {Pick<Level, "view" | "legend"> & Partial<Pick<Level, "things">>} level
 */
export function levelMap({ view, legend, things = [] }) {
  const styles = new Map(legend.map((entry) => [entry.symbol, styleOf(entry)]));
  /** @type {(x: number, y: number) => string | undefined} */
  const tip = (x, y) => {
    const here = things.filter((thing) => thing.x === x && thing.y === y);
    return (
      here.map(({ name, detail }) => (detail ? `${name} (${detail})` : name)).join("; ") ||
      undefined
    );
  };
  // The first row of the view is the screen's row 1.
  const rows = view.map((text, index) => {
    const cells = [...text].map((symbol, x) => {
      const style = styles.get(symbol);
      return style ? h("span", { class: style, title: tip(x, index + 1) }, symbol) : symbol;
    });
    return [...cells, "\n"];
  });
  const entries = legend.map((entry) =>
    h("span", {}, h("b", { class: styleOf(entry) }, entry.symbol), ` ${entry.meaning}`),
  );
  const map = h("pre", { role: "img", "aria-label": "Map of the level" }, rows);
  return h("div", { class: "screen" }, scroller("Map", map), h("p", { class: "legend" }, entries));
}

/** @param {Level["things"]} things */
export function thingsTable(things) {
  const rows = things.map(({ symbol, name, detail, x, y }) => [
    { text: symbol, node: h("code", {}, symbol) },
    name,
    detail,
    x,
    y,
  ]);
  return table("Things", ["Symbol", "What", "Detail", "Column", "Row"], rows);
}

/** @param {Level} level */
export function levelCard(level) {
  const things = fold("Everything on it", thingsTable(level.things));
  return card(`Level ${level.depth}`, level, levelMap(level), things);
}
