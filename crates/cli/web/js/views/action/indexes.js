// All 256 indexes: the grid, the odds, and one index in full.

import { h } from "../../lib/dom.js";
import { percent, sentence } from "../../lib/words.js";
import { radioGrid } from "../../ui/grid.js";
import {
  button,
  card,
  facts,
  fold,
  hint,
  noAnswer,
  oddsCell,
  sentences,
  tag,
  verdict,
} from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { drawsTable } from "../battle/start.js";

/** @typedef {Replies["ff6.action-odds"]} Outcomes */

/** The largest group comes first, and is the quietest. */
const TONES = /** @type {const} */ (["plain", "cool", "good", "odd", "bad", "accent"]);

/** @param {number} group */
function toneOf(group) {
  return TONES[group === 0 ? 0 : 1 + ((group - 1) % (TONES.length - 1))] ?? "plain";
}

/**
 * A to Z, then A2 and so on: colours alone would run out, and not everyone can tell them apart.
 * @param {number} group
 */
function markOf(group) {
  const round = Math.floor(group / 26);
  return String.fromCharCode(65 + (group % 26)) + (round > 0 ? round + 1 : "");
}

/** @type {(reply: Outcomes, chosen: number, choose: (index: number) => void) => HTMLElement} */
function grid({ indexes }, chosen, choose) {
  const cells = indexes.map(({ index, words, group, wanted }) => ({
    label: `Index ${index}: ${words}${wanted ? ", wanted" : ""}`,
    classes: `index ${toneOf(group ?? 0)} ${wanted ? "wanted" : ""}`,
    content: [h("span", {}, index), h("b", {}, wanted && "★", markOf(group ?? 0))],
  }));
  return radioGrid({ label: "Indexes", classes: "indexes", cells, chosen, choose });
}

/** @param {Outcomes} reply */
function summary({ no_answer, wanted }) {
  if (no_answer) return noAnswer(no_answer);
  if (!wanted) return hint("Say what you want, and its indexes are marked.");
  const { count, of } = wanted.odds;
  const rest = `(${percent(wanted.odds)}) ${count === 1 ? "gives" : "give"} “${wanted.outcome}”.`;
  return verdict("accent", `${count} of ${of} indexes`, rest);
}

/** @type {(reply: Outcomes, chosen: number, choose: (index: number) => void) => HTMLElement} */
export function indexesCard(reply, chosen, choose) {
  const groups = reply.groups.map(({ name, count }, group) =>
    h("span", {}, tag(toneOf(group), markOf(group)), ` ${name}: ${count}`),
  );
  const wanted = reply.wanted && h("span", {}, h("b", { class: "star" }, "★"), " wanted");
  const rows = reply.indexes.map(({ index, words, wanted }) => [index, wanted ? "yes" : "", words]);
  /** @type {[string, string][]} */
  const about = reply.about.map(({ label, value }) => [label, value]);
  return card(
    reply.title,
    reply,
    summary(reply),
    grid(reply, chosen, choose),
    h("p", { class: "legend" }, groups, wanted),
    reply.about.length > 0 && h("div", { class: "about" }, facts(about)),
    fold("The indexes as a table", table("Indexes", ["Index", "Wanted", "Outcome"], rows)),
  );
}

/** @type {(index: number, reply: Replies["ff6.action"]) => HTMLElement} */
export function drawsCard(index, reply) {
  return card(
    [`Index ${index} `, reply.wanted && tag("accent", "★ wanted")],
    { evidence: reply.evidence },
    h("p", { class: "outcome" }, sentence(reply.words)),
    drawsTable(reply.draws ?? []),
  );
}

/** @type {(reply: Outcomes, want: (outcome: string) => void) => HTMLElement} */
export function oddsCard({ odds, never, evidence }, want) {
  const rows = odds.map(({ outcome, odds, independent, never }) => {
    const attributes = { class: "small", "aria-label": `Want ${outcome}` };
    const tool = never ? tag("bad", "never") : button("Want", () => want(outcome), attributes);
    return [
      { text: outcome, node: h("span", { class: "spread" }, outcome, tool) },
      oddsCell(odds),
      typeof independent === "number" ? percent({ count: independent, of: odds.of }) : null,
    ];
  });
  return card(
    "The odds",
    { evidence },
    table("Outcomes", ["Outcome", "Odds", "If independent"], rows),
    sentences(never),
    hint("Guides take the draws to be independent. They are neighbours in one table."),
  );
}

/** @param {Outcomes} reply */
export function delayCard({ plan }) {
  if (!plan) return undefined;
  const [first, ...rest] = plan.advice;
  const rows = plan.options.map(({ frames, index, words }) => [frames, index, words]);
  return card(
    "How long to delay",
    plan,
    first && verdict(plan.delay === null ? "bad" : "good", undefined, sentence(first)),
    sentences(rest),
    rows.length > 0 &&
      fold("Every delay that gives it", table("Delays", ["Frames", "Index", "Outcome"], rows)),
  );
}
