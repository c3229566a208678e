// The parts of the live view, each built from its share of a reading.

import { download } from "../js/lib/bytes.js";
import { h } from "../js/lib/dom.js";
import { counted, grouped, sentence } from "../js/lib/words.js";

/** @typedef {Replies["ff6.live"]} View */
/** @typedef {NonNullable<View["next"]>} Next */
/** @typedef {Next["waits"][number]} Wait */
/** @typedef {import("../js/lib/dom.js").Leaf} Leaf */

const LEGS_SHOWN = 4;
const CHECKS_SHOWN = 3;
const MARKS = {
  front: ["", ""],
  preemptive: ["P", "good"],
  side: ["S", "cool"],
  back: ["B", "bad"],
  pincer: ["X", "bad"],
};

/**
 * @param {Leaf} label
 * @param {Leaf[]} contents
 */
function row(label, ...contents) {
  return h("li", {}, h("span", {}, label), h("span", {}, contents));
}

/** @param {HTMLElement[]} items */
function rows(items) {
  return h("ol", { class: "rows" }, items);
}

/** @param {{ battle_type?: string | null, preemptive: boolean, variant?: number | null }} start */
function opening({ battle_type, preemptive, variant }) {
  const words = [battle_type, preemptive && "preemptive", variant != null && `variant ${variant}`];
  return words.filter(Boolean).join(", ");
}

/** @param {number[]} numbers */
function few(numbers) {
  return (
    numbers.slice(0, 4).join(" or ") + (numbers.length > 4 ? ` or ${numbers.length - 4} more` : "")
  );
}

/** @param {Pick<View, "frame" | "scene" | "map" | "steps" | "state">} view */
export function counters({ frame, scene, map, steps, state }) {
  const facts = [
    ["Frame", frame],
    [`Map (${scene})`, map],
    ["Steps", steps],
    ["Danger", state.danger],
    ["Step index, salt", `${state.step_index}, ${state.step_salt}`],
    ["Pack index, salt", `${state.pack_index}, ${state.pack_salt}`],
    ["Veldt index", state.veldt_index],
  ];
  return facts.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
}

/** @param {Pick<View, "battles" | "no_battles">} view */
export function battles({ battles, no_battles }) {
  if (no_battles) return h("p", {}, `No battles: ${no_battles}.`);
  const items = battles.map(({ step, title, formation }) =>
    row(
      counted(step ?? 0, "step"),
      title,
      h("span", { class: "aside" }, ` formation ${formation}`),
    ),
  );
  return items.length > 0 && [h("h2", {}, "Next battles"), rows(items)];
}

/** @param {{ now: Wait | undefined, windows: Next["windows"] }} next */
export function advice({ now, windows }) {
  const soonest = windows?.[0];
  const wanted = soonest
    ? `last step at counter ${soonest.counter}, in ${counted(soonest.wait, "frame")}`
    : "no wait gives it in this battle";
  return [
    now && h("span", {}, `With no wait: ${opening(now)}`, now.first && `; ${now.first} first`),
    windows && h("span", { class: soonest ? "good" : "bad" }, `Wanted: ${wanted}`),
  ];
}

/** @param {Wait[]} waits In order of counter. */
export function grid(waits) {
  return waits.map((wait) => {
    const isPreemptive = wait.preemptive && wait.battle_type === "front";
    const [letter, tone] = MARKS[isPreemptive ? "preemptive" : wait.battle_type];
    return h(
      "li",
      { class: tone, title: `frame ${wait.frame}: ${opening(wait)}` },
      h("b", {}, `${wait.counter} ${letter}${wait.wanted ? "★" : ""}`),
      h("span", {}, wait.first),
    );
  });
}

/** @param {View["route"]} route */
export function route(route) {
  if (!route) return null;
  if (route.leg == null) return h("h2", {}, "Route: finished");
  const { plan } = route;
  const items = (plan?.legs ?? []).slice(0, LEGS_SHOWN).map((leg) => {
    const met = leg.battles.map(({ title, step }) => (step ? `${title} at step ${step}` : title));
    const words = [leg.steps != null && counted(leg.steps, "step"), ...met].filter(Boolean);
    const todo = leg.advice && h("b", { class: "good" }, `${leg.advice}. `);
    return row(`${leg.leg}. ${leg.name}`, todo, words.join("; ") || (!todo && "walk on"));
  });
  const cost = plan?.cost != null && `, costing ${grouped(plan.cost)} frames from here`;
  return [
    h("h2", {}, `Route: leg ${route.leg}, step ${route.step}`, cost),
    !plan && h("p", {}, "The plan is being made."),
    plan?.no_answer && h("p", { class: "bad" }, `No plan: ${plan.no_answer}.`),
    rows(items),
  ];
}

/** @param {View["checks"][number]} check */
function verdict({ number, title, verdict, seen, frames, reasons, request }) {
  const label = `Battle ${number}`;
  if (verdict === "fits") {
    return row(label, `As predicted: ${title}; ${opening(seen)}; began on frame ${few(frames)}`);
  }
  if (verdict === "unchecked") return row(label, `Not checked: ${reasons.join("; ")}`);
  const save = () => download(`ff6-mismatch-${number}.jsonl`, `${JSON.stringify(request)}\n`);
  return row(
    label,
    h("b", { class: "bad" }, `Mismatch: ${title}; ${reasons.join("; ")}`),
    h("button", { type: "button", class: "aside", onclick: save }, "Save for a bug report"),
  );
}

/** @param {Pick<View, "checks" | "calibrations">} view */
export function checks({ checks, calibrations }) {
  const offsets = calibrations.map(({ scene, offsets, battles }) =>
    row(`Offset (${scene})`, `${few(offsets)}, from ${counted(battles, "battle")}`),
  );
  const items = [...checks.slice(0, CHECKS_SHOWN).map(verdict), ...offsets];
  return items.length > 0 && [h("h2", {}, "Battles seen"), rows(items)];
}

/** @param {Pick<View, "notes" | "evidence">} view */
export function notes({ notes, evidence }) {
  return [...notes, `evidence: ${evidence}`].map((note) => h("p", {}, sentence(note)));
}
