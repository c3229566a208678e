// Running away: who gets away on each frame, as far as that can be told.

import { h } from "../../lib/dom.js";
import { prose, sentence } from "../../lib/words.js";
import { row } from "../../ui/form.js";
import { card, hint, oddsCell, panel, tag } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { openingName } from "./opening.js";

/** @typedef {Replies["ff6.frames"]} Frames */
/** @typedef {NonNullable<Frames["escapes"]>["frames"][number]} Attempt */

/** @param {import("../../ui/form.js").Form} form */
export function runningPanel(form) {
  return panel(
    "Running away",
    "rare",
    form.check("run_away"),
    row(form.number("message_speed", undefined, "3"), form.number("lead", undefined, "usual")),
    hint("To mark the frames, want “party escapes” or “party escapes by 70”."),
  );
}

/** @param {Attempt} attempt */
function attemptCell({ text, stop, everyone }) {
  const mark = stop === "run" && tag(everyone ? "good" : "cool", everyone ? "all" : "some");
  return { text: prose(text), node: [mark, " ", prose(text)] };
}

/** @param {Frames} reply */
export function runningCard({ escapes, frames, notes }) {
  if (!escapes) return undefined;
  const odds = escapes.odds.map((chance) => [chance.outcome, oddsCell(chance.odds, "good")]);
  const rows = escapes.frames.map((attempt) => {
    const { frame, one_less } = attempt;
    const start = frames[frame - 1];
    return [
      frame,
      start && openingName(start),
      attemptCell(attempt),
      one_less && prose(one_less.text),
    ];
  });
  return card(
    "Running away",
    // The odds count only the frames that can be told, and the notes say how many cannot.
    { evidence: escapes.evidence, notes },
    h("p", {}, sentence(escapes.text)),
    table("Known to get away", ["Outcome", "Odds"], odds),
    table("Escapes", ["Frame", "Start", "With L and R held", "If the lead is 1 less"], rows),
  );
}
