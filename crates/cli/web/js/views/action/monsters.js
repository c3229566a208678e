// The ROM's monsters, with the true odds of what each can give.

import { h } from "../../lib/dom.js";
import { percent } from "../../lib/words.js";
import { row } from "../../ui/form.js";
import { button, card, hint, noAnswer, panel } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { romKeys } from "../ff6-files.js";

/** @import { Bench } from "../../bench.js" */
/** @typedef {Replies["ff6.monsters"]} Monsters */

const TITLE = "The monsters";
const HEADERS = [
  "No.",
  "Monster",
  "Level",
  "HP",
  "Defense",
  "Magic defense",
  "Weak to",
  "Steals",
  "Drops",
  "Metamorph",
];

/** @param {Monsters["monsters"][number]["steals"]} items */
function itemsCell(items) {
  const lines = items.map(({ name, slot, odds }) => ({
    name,
    chance: odds ? percent(odds) : slot,
  }));
  return {
    text: lines.map(({ name, chance }) => `${name} (${chance})`).join("; "),
    node: lines.map(({ name, chance }) => h("div", {}, name, " ", h("small", {}, chance))),
  };
}

export class MonsterTable {
  #query;
  #answer;
  #aim;

  /**
   * @param {Bench} bench
   * @param {(id: number) => void} aim Makes a monster the target.
   */
  constructor(bench, aim) {
    bench.state.monsters ??= {};
    this.#query = bench.form(bench.state.monsters);
    this.#answer = bench.answer();
    this.#aim = aim;
    this.element = this.#answer.element;
    this.panel = panel(
      "The monsters’ table",
      "usual",
      row(
        this.#query.pick("text", "Monster", "any"),
        this.#query.pick("item", "That can give", "anything"),
      ),
      row(this.#query.number("level", "Thief’s level"), this.#query.check("sneak_ring")),
    );
    this.#answer.follow(this.panel);
  }

  get isOpen() {
    return Object.keys(this.#query.keys).length > 0;
  }

  update() {
    const { all: _all, ...query } = this.#query.keys;
    const about =
      "Each one’s figures, with the true odds of its steals, drops and Metamorph items.";
    if (!romKeys()) {
      return this.#answer.set(
        card(TITLE, {}, hint(about, " Drop your ROM under “Your ROM and save”.")),
      );
    }
    if (this.isOpen) {
      return this.#answer.show("ff6.monsters", { ...romKeys(), ...query }, (reply) =>
        this.#card(reply),
      );
    }
    const open = button("List them all", () => this.#query.set("all", true), {
      id: "list-monsters",
    });
    this.#answer.set(card(TITLE, {}, hint(about), h("div", {}, open)));
  }

  /** @param {Monsters} reply */
  #card(reply) {
    const rows = reply.monsters.map((monster) => {
      const { id, name } = monster;
      const attributes = { class: "small", title: "Make it the target" };
      return [
        id,
        { text: name, node: name && button(name, () => this.#aim(id), attributes) },
        monster.level,
        monster.hp,
        monster.defense,
        monster.magic_defense,
        monster.weak.join(", "),
        ...[monster.steals, monster.drops, monster.morphs].map(itemsCell),
      ];
    });
    const close = () => {
      this.#query.erase(...Object.keys(this.#query.keys));
      this.#query.changed();
    };
    return card(
      TITLE,
      reply,
      reply.no_answer ? noAnswer(reply.no_answer) : table("Monsters", HEADERS, rows),
      h("div", {}, button("Close the table", close, { id: "list-monsters" })),
    );
  }
}
