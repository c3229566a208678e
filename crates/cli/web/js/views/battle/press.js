// When to press: the fields that say where the party is, and the engine's advice.

import { fill, h } from "../../lib/dom.js";
import { prose } from "../../lib/words.js";
import { checks, row } from "../../ui/form.js";
import { card, fold, hint, panel, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { openingName } from "./opening.js";

/** @import { Form, Option } from "../../ui/form.js" */
/** @typedef {Replies["ff6.frames"]} Frames */
/** @typedef {NonNullable<Frames["plan"]>} Plan */

/** @type {Option[]} */
const PLACES = [
  [undefined, "Not said"],
  ["field", "In a town or dungeon"],
  ["world", "On the world map"],
  ["scripted", "In a scripted scene"],
];
/** @type {Option[]} */
const PHASES = [
  [undefined, "unknown"],
  [0, "0"],
  [1, "1"],
  [2, "2"],
  [3, "3"],
];
const FIELD_KEYS = ["phase", "sprint_shoes", "stairs", "magitek"];

/** @param {Form} form */
function placeFields(form) {
  const { place } = form.keys;
  const now = form.number("now", undefined, "1–60");
  if (!place) {
    return [
      row(now, form.number("offset", undefined, "unknown")),
      form.check("every_fourth"),
      hint("Say where, and the game’s own delay is used in place of a measured offset."),
    ];
  }
  const steps = form.number("steps", "Steps to go", "1");
  const offset = form.number("offset", undefined, place === "scripted" ? "measure" : "usual");
  if (place === "world") return row(now, steps, offset);
  return [
    row(now, steps, offset),
    form.choice("phase", undefined, PHASES),
    checks(form.check("sprint_shoes"), form.check("stairs"), form.check("magitek")),
  ];
}

/** @param {Form} form */
export function pressPanel(form) {
  const fields = h("div", { class: "stack" }, placeFields(form));
  const changePlace = () => {
    const { place } = form.keys;
    if (!place || place === "world") form.erase(...FIELD_KEYS);
    form.erase(place ? "every_fourth" : "steps");
    fill(fields, placeFields(form));
    form.changed();
  };
  const place = form.choice("place", undefined, PLACES, changePlace);
  return panel("When to press", "usual", place, fields);
}

/** @type {(reply: Frames, phase: Plan["phases"][number], isOnly: boolean) => HTMLElement} */
function pressTable({ frames }, { phase, presses }, isOnly) {
  const rows = presses.map(({ wait, counter, last_counter, frame, wanted }) => {
    const start = frames[frame - 1];
    const counters = counter === last_counter ? counter : `${counter} to ${last_counter}`;
    const star = { text: wanted ? "yes" : "", node: wanted && h("b", { class: "star" }, "★ yes") };
    return [wait, String(counters), frame, start && openingName(start), star];
  });
  const title = isOnly ? "Presses" : `Presses in phase ${phase}`;
  return table(title, ["Wait", "Press at counter", "Frame", "Start", "Wanted"], rows);
}

/** @param {Frames} reply */
export function pressCard(reply) {
  const { plan } = reply;
  if (!plan || plan.advice.length + plan.phases.length === 0) return undefined;
  const [first] = plan.phases.length <= 1 ? plan.advice : [];
  const tone = plan.wait === null ? "accent" : "good";
  const rest = plan.advice
    .filter((line) => line !== first)
    .map(({ label, text }) => h("li", {}, h("b", {}, label), " ", h("span", {}, prose(text))));
  const lines = [
    first && verdict(tone, `${first.label}:`, prose(first.text)),
    rest.length > 0 && h("ul", { class: "advice" }, rest),
  ];
  const windows = plan.windows.map((w) => [w.wait, w.counter, w.width, w.frames.join(", ")]);
  const presses = plan.phases.map((phase) => pressTable(reply, phase, plan.phases.length === 1));
  return card(
    "When to press",
    plan,
    lines,
    windows.length > 0 &&
      table("Windows", ["Wait", "Counter", "Open for", "Starts on frames"], windows),
    presses.length > 0 && fold("Every press in reach", presses),
  );
}
