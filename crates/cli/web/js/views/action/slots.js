// What the Slots allow now, and the way to a prize.

import { h } from "../../lib/dom.js";
import { sentence } from "../../lib/words.js";
import { card, facts, noAnswer, oddsCell, sentences, tag, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

const STOPS = 16;

/** @param {number[]} [stops] */
function stopsInWords(stops) {
  return stops?.length === STOPS ? "any" : stops?.join(", ");
}

/** @param {Replies["ff6.slots"]} reply */
export function slotsCard(reply) {
  const { no_answer, plan, spin, prizes } = reply;
  const [first, ...rest] = plan?.advice ?? [];
  const rows = prizes.map(({ name, allowed, odds, stops }) => [
    { text: name, node: h("span", { class: "spread" }, name, !allowed && tag("bad", "not now")) },
    oddsCell(odds),
    ...[0, 1, 2].map((reel) => stopsInWords(stops?.[reel])),
  ]);
  const result = spin && prizes.find(({ prize }) => prize === spin.result)?.name;
  return card(
    "The Slots",
    reply,
    no_answer && noAnswer(no_answer),
    first && verdict("accent", undefined, sentence(first)),
    sentences(rest),
    facts({ "Their index": reply.slot_index, Rig: reply.rig, "That spin gives": result }),
    table("Prizes", ["Prize", "Pressing blindly", "Stops of reel 1", "Reel 2", "Reel 3"], rows),
  );
}
