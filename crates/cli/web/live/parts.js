// The parts of the live view, each built from its share of a reading.

import { download } from "../js/lib/bytes.js";
import { h } from "../js/lib/dom.js";
import { counted, prose, sentence } from "../js/lib/words.js";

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

/** @type {Partial<Record<View["screen"], string>>} */
const SCREEN_NAMES = { load: "load screen", naming: "naming screen", loading: "changing map" };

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

/** @param {Wait} start */
function opening({ battle_type, preemptive, variant }) {
  const words = [battle_type, preemptive && "preemptive", variant != null && `variant ${variant}`];
  return words.filter(Boolean).join(", ");
}

/**
 * The figures to show, by label.
 * @param {View} view
 */
export function figures({ screen, frame, next, battle_index, map, steps, state }) {
  const shown = { Screen: SCREEN_NAMES[screen] ?? screen };
  // Here the memory still holds the game from before the reset.
  if (screen === "title" || screen === "load") return shown;
  const beside = screen === "battle" ? { "Battle index": battle_index } : { Phase: next?.phase };
  return {
    ...shown,
    Frame: frame,
    ...beside,
    "Map, steps": `${map}, ${steps}`,
    Danger: state.danger,
    "Step index, salt": `${state.step_index}, ${state.step_salt}`,
    "Pack index, salt": `${state.pack_index}, ${state.pack_salt}`,
    "Veldt index": state.veldt_index,
  };
}

/** @param {Record<string, Leaf>} figures */
export function counters(figures) {
  return Object.entries(figures).map(([label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value ?? "–")),
  );
}

/** @param {Pick<View, "battles" | "no_battles">} view */
export function battles({ battles, no_battles }) {
  if (no_battles) return h("p", {}, sentence(`no battles: ${no_battles}`));
  const items = battles.map(({ step, title, formation }) =>
    row(
      counted(step ?? 0, "step"),
      title,
      h("span", { class: "aside" }, ` formation\u00a0${formation}`),
    ),
  );
  return items.length > 0 && [h("h2", {}, "Next battles"), rows(items)];
}

/** @param {Next["advice"]} lines */
export function advice(lines) {
  return lines.map(({ label, text }) => row(h("b", {}, label), prose(text)));
}

/** @param {View["action"]} action */
export function action(action) {
  if (!action) return null;
  return [
    h("h2", {}, action.title ?? "The action"),
    rows(advice(action.advice)),
    action.no_answer && h("p", { class: "bad" }, sentence(action.no_answer)),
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
    const todo = leg.advice && h("b", { class: "good" }, sentence(leg.advice), " ");
    return row(`${leg.leg}. ${leg.name}`, todo, words.join("; ") || (!todo && "walk on"));
  });
  const cost = counted(plan?.cost ?? 0, "frame");
  const doubt = plan?.proved ? "" : "; it is not proved to be the cheapest";
  const seed = route.seed == null ? "seed unknown, so no resets" : `seed ${route.seed}`;
  return [
    h("h2", {}, `Route: leg ${route.leg}, step ${route.step}; ${seed}`),
    plan?.cost != null && h("p", {}, `The plan costs ${cost} from here${doubt}.`),
    !plan && h("p", {}, "The plan is being made."),
    plan?.no_answer && h("p", { class: "bad" }, sentence(`no plan: ${plan.no_answer}`)),
    rows(items),
  ];
}

/** @param {View["checks"][number]} check */
function verdict({ number, verdict, text, request }) {
  const label = `Battle ${number}`;
  if (verdict !== "mismatch") return row(label, prose(text));
  const save = () => download(`ff6-mismatch-${number}.jsonl`, `${JSON.stringify(request)}\n`);
  return row(
    label,
    h("b", { class: "bad" }, prose(text)),
    h("button", { type: "button", class: "aside", onclick: save }, "Save for a bug report"),
  );
}

/** @param {Pick<View, "checks" | "mismatches" | "calibrations">} view */
export function checks({ checks, mismatches, calibrations }) {
  const offsets = calibrations.map(({ text }) => row("Offset", prose(text)));
  const items = [...checks.slice(0, CHECKS_SHOWN).map(verdict), ...offsets];
  const missed = `${counted(mismatches, "battle")} did not go as predicted.`;
  const warning = mismatches > 0 && h("p", { class: "bad" }, missed);
  return items.length > 0 && [h("h2", {}, "Battles seen"), warning, rows(items)];
}

/** @param {Pick<View, "notes" | "evidence">} view */
export function notes({ notes, evidence }) {
  return [...notes, `evidence: ${evidence}`].map((note) => h("p", {}, sentence(note)));
}
