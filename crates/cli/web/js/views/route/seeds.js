// The seeds that the fights seen leave.

import { h } from "../../lib/dom.js";
import { sentence } from "../../lib/words.js";
import { button, card, noAnswer, verdict } from "../../ui/parts.js";

/** @typedef {Replies["ff6.recover"]} Recovery */
/** @typedef {Recovery["candidates"][number]} Candidate */

const SEEDS = 256;
const MAX_OFFERED = 16;

/** @param {number[]} seeds */
function board(seeds) {
  const cells = Array.from({ length: SEEDS }, (_, seed) =>
    seeds.includes(seed) ? h("b", {}, seed) : h("i"),
  );
  const label = `Seeds that fit: ${seeds.length === SEEDS ? "all" : seeds.join(", ") || "none"}`;
  return h("div", { class: "seeds", role: "img", "aria-label": label }, cells);
}

/** @type {(reply: Recovery, use: (candidate: Candidate) => void) => HTMLElement} */
export function seedsCard(reply, use) {
  const { seeds, no_answer, next, suspicions } = reply;
  const summary =
    seeds.length === 1
      ? verdict("good", `The seed is ${seeds[0]}.`)
      : verdict("accent", `${seeds.length} of ${SEEDS} seeds fit.`, next && sentence(next));
  const doubts = suspicions.map((suspicion) => h("li", {}, `Perhaps ${suspicion}.`));
  const offers = reply.candidates.map((candidate) => {
    const attributes = { class: "small", "aria-label": `Start from seed ${candidate.seed}` };
    return button(candidate.seed, () => use(candidate), attributes);
  });
  return card(
    "Which seed is it?",
    reply,
    no_answer ? noAnswer(no_answer) : summary,
    doubts.length > 0 && h("ul", {}, doubts),
    board(seeds),
    seeds.length > 0 &&
      seeds.length <= MAX_OFFERED &&
      h("div", { class: "cluster" }, "Start the route from seed", offers),
  );
}
