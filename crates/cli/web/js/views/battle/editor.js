// The fields of a fight.

import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { checks, Form, row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { button, foldedFields, hint, panel } from "../../ui/parts.js";
import { romKeys } from "../ff6-files.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Keys } from "../../ui/form.js" */

const TYPES = ["front", "back", "pincer", "side"];
const STATUSES = ["haste", "slow", "stop", "sleep", "condemned", "zombie", "petrify", "dead"];
const RELICS = { gale_hairpin: "Gale Hairpin", back_guard: "Back Guard" };
const MEMBER_TRAITS = { ...RELICS, enemy: "enemy", hidden: "hidden" };
const MONSTER_TRAITS = {
  first_strike: "first strike",
  hidden: "hidden",
  hard_to_run: "hard to run from",
  cannot_run: "bars running",
};
/** The keys that only a formation from a ROM may have. */
export const ROM_KEYS = [
  "random_variant",
  "veldt",
  "swaps",
  "gau_joined",
  "guests",
  "fighter",
  "opponent",
];
/** @type {import("../../ui/form.js").Option[]} */
const GAU = [
  [undefined, "if in the party"],
  [true, "yes"],
  [false, "no"],
];
const MAX_MATCHES_SHOWN = 12;

/**
 * @param {Form} form
 * @param {Record<string, string>} traits
 * @param {Child[]} more
 */
function traitFields(form, traits, ...more) {
  return foldedFields(
    "Traits",
    checks(Object.entries(traits).map(([key, label]) => form.check(key, label))),
    form.anyOf("status", "Starts with", STATUSES),
    form.anyOf("immune", "Immune to", STATUSES),
    ...more,
    form.others(),
  );
}

/** @param {Form} fighter */
function basicFields(fighter) {
  return row(fighter.text("name"), fighter.number("slot"), fighter.number("speed"));
}

/** @param {Form} member */
function memberFields(member) {
  const actor = member.pick("actor", "Character number", "from the name");
  const run = member.number("run", undefined, "2–5");
  return [basicFields(member), traitFields(member, MEMBER_TRAITS, row(actor, run))];
}

/** @param {Form} monster */
function monsterFields(monster) {
  return [basicFields(monster), traitFields(monster, MONSTER_TRAITS)];
}

/** @param {Form} guest */
function guestFields(guest) {
  const basics = row(guest.pick("actor", "Character"), guest.text("name"), guest.number("speed"));
  return [basics, traitFields(guest, RELICS)];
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
    scenario.phrases("want", "Mark the frames that give", "preemptive"),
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
    itemList(scenario, "party", {
      noun: "member",
      most: 4,
      make: newFighter,
      fields: memberFields,
    }),
    row(
      scenario.text("title", "The fight’s title"),
      scenario.choice("battle_speed", "Battle speed", [[undefined, "default"], ...speeds]),
    ),
  );
}

/** @param {Form} formation */
function listedFields(formation) {
  return [
    itemList(formation, "monsters", {
      noun: "monster",
      most: 6,
      make: newFighter,
      fields: monsterFields,
    }),
    formation.anyOf("types", "May start as", TYPES, TYPES),
    foldedFields(
      "How it opens",
      checks(formation.check("hide_start_messages"), formation.check("cannot_run")),
      formation.number("entrance", undefined, "3"),
    ),
    formation.others(),
  ];
}

/** @param {Form} scenario */
function romFields(scenario) {
  return [
    scenario.pick("formation", "Formation in the ROM"),
    foldedFields(
      "Special battles",
      scenario.check("random_variant"),
      row(scenario.check("veldt", "On the Veldt"), scenario.choice("gau_joined", undefined, GAU)),
      row(scenario.text("fighter"), scenario.pick("opponent")),
      scenario.number("swaps", undefined, "0"),
      itemList(scenario, "guests", { noun: "guest", make: () => ({}), fields: guestFields }),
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
 * Moves keys from one object to another.
 * @type {(keys: string[], from: Keys, to: Keys) => void}
 */
export function moveKeys(keys, from, to) {
  for (const key of keys.filter((key) => key in from)) {
    to[key] = from[key];
    delete from[key];
  }
}

/**
 * Whether the fight's formation is to be looked up in a ROM.
 * @param {Keys} scenario
 */
export function isFromRom({ formation, variants }) {
  return typeof formation !== "object" && !variants;
}

/**
 * The monsters: typed, or a ROM's formation by number, so that the state holds nothing of the ROM.
 * The keys of the way not taken wait in `local.aside`, where they take no part.
 * @param {Bench} bench
 * @param {Form} scenario
 */
export function formationEditor(bench, scenario) {
  const { local } = bench;
  const { keys } = scenario;
  const body = h("div", { class: "stack" });
  for (const key of [...ROM_KEYS, "formation", "variants"]) scenario.claim(key);
  /** @param {number} [id] A formation of the ROM; without it, the typed one. */
  const switchTo = (id) => {
    local.aside ??= {};
    if (id === undefined) {
      delete keys.formation;
      moveKeys(ROM_KEYS, keys, local.aside);
      moveKeys(["formation", "variants"], local.aside, keys);
      if (!keys.variants) keys.formation ??= {};
    } else {
      if (!isFromRom(keys)) moveKeys(["formation", "variants"], keys, local.aside);
      moveKeys(ROM_KEYS, local.aside, keys);
      keys.formation = id;
    }
    redraw();
    body.querySelector("input")?.focus();
    bench.changed();
  };
  const fields = () => {
    if (isFromRom(keys)) {
      return [...romFields(scenario), button("Type the monsters instead", switchTo)];
    }
    if (!keys.variants) return listedFields(scenario.at("formation"));
    const variants = { noun: "variant", most: 4, make: () => ({}), fields: listedFields };
    return itemList(scenario, "variants", variants);
  };
  const redraw = () => fill(body, romKeys() && finder(bench, switchTo), fields());
  redraw();
  return { element: panel("Monsters", "usual", body), redraw };
}
