// Can I win this fight?

import { h } from "../../lib/dom.js";
import { percent, prose, sentence } from "../../lib/words.js";
import { row } from "../../ui/form.js";
import {
  bar,
  button,
  card,
  facts,
  fold,
  foldedFields,
  hint,
  noAnswer,
  panel,
  tag,
  verdict,
} from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { RELEASES } from "./classes.js";

/** @import { Form, Keys } from "../../ui/form.js" */
/** @import { Cell } from "../../ui/table.js" */
/** @typedef {Replies["rogue.fight"]} Fight */
/** @typedef {Fight["table"][number]} Odds */

const LIKELY = 0.9;
const EVEN = 0.5;

/** @param {Form} form */
export function fightPanel(form) {
  return panel(
    "A fight",
    "usual",
    row(
      form.text("monster", undefined, { placeholder: "name or letter" }),
      form.number("monster_hp", "Its HP", "any"),
      form.number("depth", "Level"),
    ),
    hint("Give only a level for all that can be met there."),
    foldedFields(
      "Your character",
      hint("What is left blank is the saved game’s, or else a new character’s."),
      row(form.number("rank"), form.number("strength"), form.number("armor")),
      row(form.number("hp"), form.number("max_hp"), form.number("experience")),
      form.text("weapon", undefined, { placeholder: "+1,+1 mace" }),
      row(
        ["left_ring", "right_ring"].map((key) =>
          form.text(key, undefined, { placeholder: "+2 dexterity" }),
        ),
      ),
      row(
        form.choice("build", "Fought in", [[undefined, "The usual release"], ...RELEASES]),
        form.number("deepest", "Deepest level"),
      ),
      form.others(),
    ),
  );
}

/**
 * The keys that ask for the same fight with no saved game.
 * @type {(reply: Fight, typed: Keys) => Keys}
 */
export function fightWithoutSave({ character, depth, deepest, build, fight }, typed) {
  const { title: _title, summary: _summary, ...own } = character;
  const keys = { ...typed, ...own, depth, deepest, build, monster_hp: fight?.hp };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== null));
}

/** @param {number | null | undefined} win */
function toneOf(win) {
  if (typeof win !== "number") return "plain";
  if (win >= LIKELY) return "good";
  return win >= EVEN ? "accent" : "bad";
}

/** @type {(odds: Pick<Odds, "win" | "win_text">) => Cell} */
function winCell({ win, win_text }) {
  if (!win_text) return "not covered";
  const node = h("span", { class: "odds win" }, bar(win ?? 0, toneOf(win)), h("b", {}, win_text));
  return { text: win_text, node };
}

/** @param {number | null | undefined} value */
function tenths(value) {
  return typeof value === "number" ? Number(value.toFixed(1)) : null;
}

/** @type {(title: string, fights: Odds[], choose: (odds: Odds) => void) => HTMLElement | false} */
function fightsTable(title, fights, choose) {
  const rows = fights.map((odds) => {
    const place = typeof odds.x === "number" && `at ${odds.x}, ${odds.y}`;
    const remark = odds.effect ?? odds.not_covered;
    const name = [
      h("code", {}, odds.letter),
      " ",
      button(odds.name, () => choose(odds), { class: "small" }),
    ];
    return [
      { text: odds.name, node: [name, " ", h("small", {}, place)] },
      String(odds.hp ?? odds.hp_range.join(" to ")),
      winCell(odds),
      tenths(odds.cost?.mean),
      percent(odds.you_hit),
      percent(odds.it_hits),
      remark && sentence(remark),
    ];
  });
  const headers = ["Monster", "HP", "You win", "HP it costs", "You hit", "It hits", "Also"];
  return rows.length > 0 && h("div", { class: "fights" }, table(title, headers, rows));
}

/** @param {NonNullable<Fight["gear"]>} gear */
function gearParts({ advice, weapons, armor, rings }) {
  const rows = Object.entries({ weapon: weapons, armor, rings }).flatMap(([kind, choices]) =>
    choices.map((choice) => [
      kind,
      { text: choice.name, node: [choice.name, " ", choice.in_use && tag("good", "in use")] },
      winCell(choice),
      tenths(choice.cost),
      choice.remark,
    ]),
  );
  return [
    h("p", {}, prose(advice)),
    table("Your pack, ranked", ["Kind", "Item", "You win", "HP it costs", "Also"], rows),
  ];
}

/** @type {(reply: Fight, odds: Odds) => import("../../lib/dom.js").Child} */
function oneFight({ gear, working }, odds) {
  const lines = working.map(({ label, text }) => [label, text]);
  return [
    facts({
      "You win": odds.win_text,
      "You hit": percent(odds.you_hit),
      "It hits": percent(odds.it_hits),
      "Its HP": odds.hp ?? odds.hp_range.join(" to "),
      "Its attacks": odds.attacks,
      "HP a win costs":
        odds.cost &&
        `at most ${odds.cost.median} half the time, and ${odds.cost.nine_in_ten} in 9 wins of 10`,
    }),
    odds.effect && h("p", {}, prose(odds.effect)),
    gear && gearParts(gear),
    lines.length > 0 && fold("The working", table("Working", ["What", "How"], lines)),
  ];
}

/** @type {(reply: Fight, form: Form) => HTMLElement} */
export function fightCard(reply, form) {
  if (reply.no_answer) return card("The fight", reply, noAnswer(reply.no_answer));
  /** @param {Odds} odds */
  const choose = ({ name, hp }) => {
    form.fillIn("monster_hp", hp ?? undefined);
    form.enter("monster", name);
  };
  return card(
    ["The fight ", h("small", {}, reply.character.summary)],
    reply,
    verdict(toneOf(reply.fight?.win), undefined, prose(reply.verdict)),
    reply.fight && oneFight(reply, reply.fight),
    fightsTable("On this level", reply.on_level, choose),
    fightsTable(`What can be met on level ${reply.depth}`, reply.table, choose),
  );
}
