// Danger against the step rolls. A battle starts where a roll falls under the danger.

import { byId, h, svg } from "../../lib/dom.js";
import { fold, scroller } from "../../ui/parts.js";

/** @typedef {Replies["ff6.walk"]} Walk */

const [HEIGHT, LEFT, TOP, BOTTOM, RIGHT] = [290, 32, 24, 44, 14];
const [USUAL_WIDTH, MOST_WIDTH, STEP_WIDTH, LETTER_WIDTH] = [920, 30_000, 2, 6.5];
const CARD_PADDING = 30;
const MAX_UNFOLDED = 12;
const TICKS = [0, 4, 16, 32, 64, 128, 255];

/**
 * Everything happens near 0, so the scale is a square root.
 * @param {number} value From 0 to 255.
 */
function y(value) {
  return Math.round(HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * Math.sqrt(value / 255));
}

/** @type {(name: string, left: number, right: number, shaded: boolean) => SVGElement} */
function band(name, left, right, shaded) {
  const room = Math.floor((right - left - 6) / LETTER_WIDTH);
  const label = name.length <= room ? name : `${name.slice(0, Math.max(0, room - 1)).trim()}…`;
  const area = { x: left, y: 0, width: right - left, height: y(0), class: shaded ? "band" : "gap" };
  const text = room > 3 && svg("text", { x: left + 4, y: 14 }, label);
  return svg("g", {}, svg("title", {}, name), svg("rect", area), text);
}

/** @type {(number: number, title: string, x: number, roll: number) => SVGElement} */
function battleMark(number, title, x, roll) {
  // Neighbours alternate between two rows, so that close ones stay legible.
  const badge = y(0) + (number % 2 ? 13 : 32);
  return svg(
    "g",
    { class: "battle" },
    svg("title", {}, title),
    svg("path", { d: `M${x} ${y(roll)}V${badge}` }),
    svg("path", { d: `M${x} ${y(roll) - 5}l5 5l-5 5l-5 -5z` }),
    svg("circle", { cx: x, cy: badge, r: 9 }),
    svg("text", { x, y: badge + 4 }, number),
  );
}

function legend() {
  return h(
    "p",
    { class: "legend" },
    h("span", {}, h("i", { class: "swatch" }), " danger ÷ 256"),
    h("span", {}, "• each step’s roll"),
    h("span", {}, h("b", { class: "hit" }, "◆"), " a roll under the danger: a battle"),
    h("span", {}, "The scale is a square root."),
  );
}

/** @param {{ place: string, step: number, title: string }[]} battles */
function battleKey(battles) {
  const items = battles.map(({ place, step, title }, index) =>
    h(
      "li",
      {},
      h("b", {}, index + 1),
      h("span", {}, title, h("small", {}, `${place}, step ${step}`)),
    ),
  );
  const key = h("ol", { class: "battle-key", "aria-label": "Random battles" }, items);
  if (items.length > MAX_UNFOLDED) return fold("Which battle is which", key);
  return items.length > 0 && key;
}

/** @param {Walk} walk */
export function dangerGraph({ legs, trace }) {
  let total = 0;
  const starts = legs.map(({ steps }) => {
    total += steps ?? 0;
    return total - (steps ?? 0);
  });
  if (total === 0) return undefined;
  const least = Math.min(USUAL_WIDTH, byId("answers").clientWidth - CARD_PADDING);
  const width = Math.min(Math.max(total * STEP_WIDTH, least), MOST_WIDTH);
  /** @type {(leg: number, step: number) => number} */
  const x = (leg, step) =>
    LEFT + Math.round((10 * (width - LEFT - RIGHT) * ((starts[leg] ?? 0) + step)) / total) / 10;

  const rolls = (trace ?? []).flatMap(({ leg, step, roll, threshold }) =>
    step && typeof threshold === "number" ? [{ leg, step, roll, threshold }] : [],
  );
  const danger = rolls.map(
    ({ leg, step, threshold }) => `H${x(leg, step - 1)}V${y(threshold)}H${x(leg, step)}`,
  );
  const dots = rolls.map(({ leg, step, roll }) => `M${x(leg, step - 0.5)} ${y(roll)}h0`);
  const rollAt = new Map(rolls.map(({ leg, step, roll }) => [`${leg} ${step}`, roll]));
  const battles = legs.flatMap((view, leg) =>
    view.battles.flatMap(({ step, title }) =>
      step ? [{ leg, step, title, place: view.name }] : [],
    ),
  );
  const marks = battles.map(({ leg, step, title }, index) =>
    battleMark(index + 1, title, x(leg, step - 0.5), rollAt.get(`${leg} ${step}`) ?? 0),
  );
  const bands = legs
    .flatMap(({ name, steps }, leg) => (steps ? [{ name, steps, leg }] : []))
    .map(({ name, steps, leg }, index) => band(name, x(leg, 0), x(leg, steps), index % 2 === 0));
  const axis = TICKS.map((tick) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(tick)}H${width - RIGHT}` }),
    svg("text", { class: "tick", x: LEFT - 6, y: y(tick) + 4 }, tick),
  ]);

  const label = `Danger and the roll on each of ${total} steps; the battles are listed below`;
  const graph = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      "--width": width,
      role: "img",
      "aria-label": label,
    },
    bands,
    axis,
    svg("path", { class: "danger", d: `M${LEFT} ${y(0)}${danger.join("")}V${y(0)}z` }),
    svg("path", { class: "rolls", d: dots.join("") }),
    marks,
  );
  return [scroller("Graph", graph), legend(), battleKey(battles)];
}
