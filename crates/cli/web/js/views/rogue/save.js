// Saved games.

import { h } from "../../lib/dom.js";
import { prose, sentence } from "../../lib/words.js";
import { choices } from "../../ui/faults.js";
import { card, facts, fold, hint, noAnswer, tag } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { DISGUISED } from "./classes.js";
import { identityTables } from "./identities.js";
import { levelMap, thingsTable } from "./level.js";

/** @typedef {Replies["rogue.save"]} Saves */
/** @typedef {Saves["saves"][number]} Save */

/** @type {(game: Save) => Parameters<typeof identityTables>[0]} */
function entries({ identities, identified }) {
  return identities.map(({ name, kind, ...entry }) => {
    const known = DISGUISED.some(
      (of) => of.name === entry.class && identified[of.key].includes(kind),
    );
    const node = [h("b", {}, name), " ", known && tag("good", "known")];
    return { ...entry, is: { text: name, node } };
  });
}

/** @param {Save} game */
function packTable({ pack }) {
  const rows = pack.map(({ letter, name, appearance, identified, in_use }) => [
    { text: letter, node: h("kbd", {}, letter) },
    name,
    { text: appearance ?? "", node: [appearance, " ", identified && tag("good", "known")] },
    in_use,
  ]);
  return rows.length > 0 && table("Pack", ["Key", "Item", "Looks like", "In use"], rows);
}

/** @param {Saves} reply */
export function noSaveCard(reply) {
  const reason = reply.no_answer ?? "this holds rogue.dat, but no saved game";
  return card("Saved game", reply, noAnswer(reason));
}

/** @type {(reply: Saves, game: Save, choose: (path: string) => void) => HTMLElement} */
export function saveCard(reply, game, choose) {
  const others = reply.saves.flatMap(({ path }) => (path && path !== game.path ? [path] : []));
  return card(
    ["Saved game ", h("small", {}, game.path)],
    { ...reply, warnings: game.warnings },
    others.length > 0 && h("p", {}, choices("This disk also holds", others, choose)),
    facts({
      Player: game.name,
      Level: game.depth,
      Gold: game.gold,
      Seed: game.seed,
      "Debug mode": game.debug_flag ? "unlocked" : "locked",
    }),
    h("p", {}, sentence(game.character.summary)),
    levelMap(game.level),
    hint(prose(game.searching.advice)),
    fold("Everything on the level", thingsTable(game.level.things)),
    packTable(game),
  );
}

/** @type {(reply: Saves, game: Save, catalog: Replies["rogue.items"]) => HTMLElement} */
export function savedIdentitiesCard({ evidence }, game, catalog) {
  return card("Identities", { evidence }, identityTables(entries(game), catalog));
}
