// All 60 frames: the grid, the odds and the wait.

import { h } from "../../lib/dom.js";
import { counted, percent } from "../../lib/words.js";
import { card, fold, hint, noAnswer, oddsCell, tag, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { openingMark, openingName, openingTone } from "./opening.js";

/** @typedef {Replies["ff6.frames"]} Frames */
/** @typedef {Frames["frames"][number]} Start */

const COLUMNS = 10;
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** @type {(reply: Frames, start: Start) => string} */
function firstReady(reply, start) {
  return reply.lineups[start.variant ?? 0]?.names[start.ready_order[0] ?? -1] ?? "nobody";
}

/** @type {(reply: Frames, chosen: number, choose: (frame: number) => void) => HTMLElement} */
function grid(reply, chosen, choose) {
  /** @param {number} frame */
  const select = (frame) => {
    for (const [index, cell] of cells.entries()) {
      cell.ariaChecked = String(index + 1 === frame);
      cell.tabIndex = index + 1 === frame ? 0 : -1;
    }
  };
  const cells = reply.frames.map((start, index) => {
    const first = firstReady(reply, start);
    const words = [openingName(start), `${first} first`, start.wanted && "wanted"].filter(Boolean);
    const label = `Frame ${start.frame}: ${words.join(", ")}`;
    const classes = `frame ${openingTone(start)} ${start.wanted ? "wanted" : ""}`;
    const cell = h(
      "button",
      { type: "button", role: "radio", class: classes, "aria-label": label, title: label },
      h("span", { class: "count" }, start.frame),
      h("b", {}, openingMark(start)),
      h("small", {}, first),
    );
    cell.onclick = () => {
      select(start.frame);
      choose(start.frame);
    };
    cell.onkeydown = (event) => {
      const move = MOVES[event.key];
      if (!move) return;
      event.preventDefault();
      const next = cells.at((index + move) % cells.length);
      next?.focus();
      next?.click();
    };
    return cell;
  });
  select(chosen);
  return h("div", { class: "frames", role: "radiogroup", "aria-label": "Frames" }, cells);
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
function summary({ no_answer, wanted }) {
  if (no_answer) return noAnswer(no_answer);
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
export function waitCard({ plan }) {
  const soonest = plan?.windows[0];
  if (!plan || !soonest) return undefined;
  const open = `Set off at counter ${soonest.counter}; open for ${counted(soonest.width, "frame")}.`;
  const rows = plan.windows.map((w) => [w.wait, w.counter, w.width, w.frames.join(", ")]);
  return card(
    "When to set off",
    plan,
    verdict("good", `Wait ${counted(soonest.wait, "frame")}.`, open),
    table("Windows", ["Wait", "Counter", "Open for", "Starts on frames"], rows),
  );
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
