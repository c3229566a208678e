// All 60 frames: the grid, the odds and the wait.

import { h } from "../../lib/dom.js";
import { percent, prose } from "../../lib/words.js";
import { radioGrid } from "../../ui/grid.js";
import { card, fold, hint, oddsCell, tag, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { openingMark, openingName, openingTone } from "./opening.js";

/** @typedef {Replies["ff6.frames"]} Frames */
/** @typedef {Frames["frames"][number]} Start */

/** @type {(reply: Frames, start: Start) => string} */
function firstReady(reply, start) {
  return reply.lineups[start.variant ?? 0]?.names[start.ready_order[0] ?? -1] ?? "nobody";
}

/** @type {(reply: Frames, chosen: number, choose: (frame: number) => void) => HTMLElement} */
function grid(reply, chosen, choose) {
  const cells = reply.frames.map((start) => {
    const first = firstReady(reply, start);
    const words = [openingName(start), `${first} first`, start.wanted && "wanted"].filter(Boolean);
    return {
      label: `Frame ${start.frame}: ${words.join(", ")}`,
      classes: `frame ${openingTone(start)} ${start.wanted ? "wanted" : ""}`,
      content: [
        h("span", { class: "count" }, start.frame),
        h("b", {}, openingMark(start)),
        h("small", {}, first),
      ],
    };
  });
  return radioGrid({
    label: "Frames",
    classes: "frames",
    cells,
    chosen: chosen - 1,
    choose: (position) => choose(position + 1),
  });
}

/** @param {Frames} reply */
function legend(reply) {
  const kinds = new Map(reply.frames.map((start) => [openingMark(start), start]));
  const entries = [...kinds].sort().map(([mark, start]) => {
    return h("span", {}, tag(openingTone(start), mark), ` ${openingName(start)}`);
  });
  const wanted = reply.wanted && h("span", {}, h("b", { class: "star" }, "★"), " wanted");
  const first = h("span", { class: "about-names" }, "The name is who is ready first.");
  return h("p", { class: "legend" }, entries, wanted, first);
}

/** @param {Frames} reply */
function summary({ verdict: refusal, wanted }) {
  if (refusal) return verdict("bad", "No answer.", prose(refusal));
  if (!wanted) return hint("Say what you want, and its frames are marked.");
  const { count, of } = wanted.odds;
  const rest = `(${percent(wanted.odds)}) ${count === 1 ? "gives" : "give"} “${wanted.outcome}”.`;
  return verdict("accent", `${count} of ${of} frames`, rest);
}

/**
 * @param {string | undefined} title
 * @param {Frames} reply
 * @param {number} chosen
 * @param {(frame: number) => void} choose
 */
export function framesCard(title, reply, chosen, choose) {
  const against = reply.lineups.map((lineup) => lineup.title).join("; or ");
  const heading = [title ?? "The 60 frames", " ", h("small", {}, `against ${against}`)];
  const rows = reply.frames.map((start) => [
    start.frame,
    start.wanted ? "yes" : "",
    openingName(start),
    start.ready_order.map((entity) => reply.lineups[start.variant ?? 0]?.names[entity]).join(", "),
  ]);
  const all = table("Frames", ["Frame", "Wanted", "Start", "Ready in order"], rows);
  const parts = [summary(reply), grid(reply, chosen, choose), legend(reply)];
  return card(heading, reply, parts, fold("The frames as a table", all));
}

/** @param {Frames} reply */
export function oddsCard({ odds, evidence }) {
  const rows = odds.map((chance) => [
    { text: chance.outcome, node: [chance.outcome, " ", chance.never && tag("bad", "never")] },
    oddsCell(chance.odds),
    chance.nominal && percent(chance.nominal),
    ...chance.by_frame_mod_4.map(({ count }) => count),
  ]);
  return card(
    "The odds",
    { evidence },
    table("Outcomes", ["Outcome", "Odds", "Nominal", "mod 4 = 0", "= 1", "= 2", "= 3"], rows),
    hint(
      "Nominal is what independent draws would give. The last four columns count the 15 frames ",
      "with each remainder, since waiting indoors reaches only those.",
    ),
  );
}
