// Saved games.

import { h } from "../../lib/dom.js";
import { card, facts, noAnswer, tag } from "../../ui/parts.js";
import { DISGUISED } from "./classes.js";
import { identityTables } from "./identities.js";
import { levelMap } from "./level.js";

/** @typedef {Replies["rogue.save"]} Saves */

/** @type {(game: Saves["saves"][number]) => Parameters<typeof identityTables>[0]} */
function entries({ identities, identified }) {
  return identities.map(({ name, kind, ...entry }) => {
    const known = DISGUISED.some(
      (of) => of.name === entry.class && identified[of.key].includes(kind),
    );
    const node = [h("b", {}, name), " ", known && tag("good", "known")];
    return { ...entry, is: { text: name, node } };
  });
}

/** @type {(reply: Saves, catalog: Replies["rogue.items"]) => HTMLElement[]} */
export function saveCards(reply, catalog) {
  if (reply.saves.length === 0) {
    const reason = reply.no_answer ?? "this holds rogue.dat, but no saved game";
    return [card("Saved game", reply, noAnswer(reason))];
  }
  return reply.saves.map((game) =>
    card(
      ["Saved game ", h("small", {}, game.path)],
      reply,
      facts({
        Player: game.name,
        Level: game.depth,
        Gold: game.gold,
        Seed: game.seed,
        "Debug mode": game.debug_flag ? "unlocked" : "locked",
      }),
      identityTables(entries(game), catalog),
      levelMap(game),
    ),
  );
}
