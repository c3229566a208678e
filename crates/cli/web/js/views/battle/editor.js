// The fields of a fight.

import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { Form, row } from "../../ui/form.js";
import { button, fold, hint, panel } from "../../ui/parts.js";
import { romKeys } from "../ff6-files.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Keys } from "../../ui/form.js" */

const TYPES = ["front", "back", "pincer", "side"];
const STATUSES = ["haste", "slow", "stop", "sleep", "condemned", "zombie", "petrify", "dead"];
const MEMBER_TRAITS = {
  gale_hairpin: "Gale Hairpin",
  back_guard: "Back Guard",
  enemy: "enemy",
  hidden: "hidden",
};
const MONSTER_TRAITS = { first_strike: "first strike", hidden: "hidden" };
/** The keys that only a formation from a ROM may have. */
const ROM_KEYS = ["random_variant", "veldt", "swaps", "fighter", "opponent"];
const MAX_MATCHES_SHOWN = 12;

/**
 * @param {Form} form
 * @param {Record<string, string>} traits
 */
function fighterFields(form, traits) {
  const checks = Object.entries(traits).map(([key, label]) => form.check(key, label));
  const more = fold(
    "Traits",
    h("div", { class: "checks" }, checks),
    form.anyOf("status", "Starts with", STATUSES),
    form.anyOf("immune", "Immune to", STATUSES),
  );
  // Folded away, what is ticked must still show.
  const summarise = () => {
    const set = Object.entries(traits).flatMap(([key, label]) => (form.keys[key] ? [label] : []));
    const words = [...set, ...(form.keys.status ?? [])].join(", ");
    fill(more.children[0] ?? more, words ? `Traits: ${words}` : "Traits");
  };
  more.addEventListener("change", summarise);
  summarise();
  const basics = [form.number("slot", "Slot"), form.number("speed", "Speed")];
  return [row(form.text("name", "Name"), basics), more];
}

/** @param {Keys[]} others */
function newFighter(others) {
  let slot = 0;
  while (others.some((other) => other.slot === slot)) slot += 1;
  return { slot, speed: 30 };
}

/** @param {Form} scenario */
export function wantPanel(scenario) {
  return panel(
    "What you want",
    "main",
    scenario.list("want", "Mark the frames that give", "preemptive"),
    hint("Such as “side”, “not back”, “Locke first” or “Celes before monsters”. Commas join them."),
  );
}

/** @param {Form} scenario */
export function partyPanel(scenario) {
  /** @type {[number, string][]} */
  const speeds = [1, 2, 3, 4, 5, 6].map((speed) => [speed, String(speed)]);
  return panel(
    "Party",
    "usual",
    scenario.items("party", {
      noun: "member",
      most: 4,
      make: newFighter,
      fields: (member) => fighterFields(member, MEMBER_TRAITS),
    }),
    row(
      scenario.text("title", "The fight’s title"),
      scenario.choice("battle_speed", "Battle speed", [[undefined, "default"], ...speeds]),
    ),
  );
}

/** @param {Form} timing */
export function waitPanel(timing) {
  return panel(
    "When to set off",
    timing.keys.now ? "usual" : "rare",
    row(timing.number("now", "Counter now", "1–60"), timing.number("offset", "Offset", "unknown")),
    timing.check("every_fourth", "Indoors: a walk starts every fourth frame"),
    hint("The offset is the frames from setting off until the game reads the counter."),
  );
}

/** @param {Form} formation */
function listedFields(formation) {
  return [
    formation.items("monsters", {
      noun: "monster",
      most: 6,
      make: newFighter,
      fields: (monster) => fighterFields(monster, MONSTER_TRAITS),
    }),
    formation.anyOf("types", "May start as", TYPES, TYPES),
    formation.check("hide_start_messages", "No opening message"),
  ];
}

/** @param {Form} scenario */
function romFields(scenario) {
  return [
    scenario.pick("formation", "Formation in the ROM"),
    fold(
      "Special battles",
      scenario.check("random_variant", "This formation or one of the next three"),
      scenario.check("veldt", "On the Veldt"),
      row(scenario.text("fighter", "Colosseum fighter"), scenario.pick("opponent", "Opponent")),
      scenario.number("swaps", "Formation swaps"),
    ),
  ];
}

/**
 * A search of the ROM's formations.
 * @param {Bench} bench
 * @param {(id: number) => void} picked
 */
function finder(bench, picked) {
  const matches = bench.answer();
  /** @param {Replies["ff6.formations"]} reply */
  const list = ({ formations, no_answer }) => {
    const buttons = formations.slice(0, MAX_MATCHES_SHOWN).map(({ title, formation: { id } }) => {
      return button([h("small", {}, id), " ", title], () => picked(id ?? 0));
    });
    const left = formations.length - buttons.length;
    const note = no_answer ?? (left > 0 && `And ${counted(left, "other")}: add a second name.`);
    return [h("div", { class: "matches" }, buttons), note && hint(note)];
  };
  const search = new Form({}, () => {
    const request = { ...romKeys(), text: search.keys.text };
    if (request.text) matches.show("ff6.formations", request, list);
    else matches.set();
  });
  return [search.text("text", "Find a formation", { placeholder: "Lobo, Guard" }), matches.element];
}

/**
 * The monsters: typed, or a ROM's formation by number, so that the state holds nothing of the ROM.
 * @param {Bench} bench
 */
export function formationEditor(bench) {
  const { state, local } = bench;
  const scenario = bench.form(state.scenario);
  const body = h("div", { class: "stack" });
  const isTyped = () => typeof state.scenario.formation === "object";
  /** @param {number | Keys} formation */
  const switchTo = (formation) => {
    if (isTyped()) local.typed_formation = state.scenario.formation;
    delete state.scenario.variants;
    scenario.keys.formation = formation;
    if (isTyped()) for (const key of ROM_KEYS) delete state.scenario[key];
    redraw();
    body.querySelector("input")?.focus();
    bench.changed();
  };
  const fields = () => {
    if (isTyped()) return listedFields(scenario.at("formation"));
    const back = button("Type the monsters instead", () => switchTo(local.typed_formation ?? {}));
    if (!state.scenario.variants) return [...romFields(scenario), back];
    const variants = { noun: "variant", most: 4, make: () => ({}), fields: listedFields };
    return [scenario.items("variants", variants), back];
  };
  const redraw = () => fill(body, romKeys() && finder(bench, switchTo), fields());
  redraw();
  return { element: panel("Monsters", "usual", body), redraw };
}
