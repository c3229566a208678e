// The fights seen, and the seeds that they leave.

import { fill, h } from "../../lib/dom.js";
import { sentence } from "../../lib/words.js";
import { row } from "../../ui/form.js";
import { button, card, hint, noAnswer, panel, verdict } from "../../ui/parts.js";

/** @import { Form, Keys, Option } from "../../ui/form.js" */
/** @typedef {Replies["ff6.recover"]} Recovery */

const SEEDS = 256;
const MAX_OFFERED = 12;

/**
 * @param {Form} account
 * @param {Keys[]} legs The route's own list, which may change.
 */
export function seenEditor(account, legs) {
  const list = h("div");
  let drawnFor = "";
  const refresh = () => {
    /** @type {Option[]} */
    const options = legs.map((leg, index) => [index, `${index}: ${leg.name ?? leg.kind}`]);
    if (drawnFor === JSON.stringify(options)) return;
    drawnFor = JSON.stringify(options);
    const fights = account.items("seen", {
      noun: "fight",
      make: (seen) => ({
        leg:
          seen.at(-1)?.leg ??
          Math.max(
            0,
            legs.findIndex((leg) => leg.steps),
          ),
      }),
      fields: (fight) =>
        row(
          fight.choice("leg", "Leg", options),
          fight.number("step", "Step"),
          fight.pick("formation", "Monsters"),
        ),
    });
    fill(list, fights);
  };
  refresh();
  const element = panel(
    "Fights seen",
    "usual",
    hint("Since the load, in order. Leave blank what you did not note."),
    list,
    row(
      account.number("tolerance", "Steps off by", "0"),
      account.check("unknown_danger", "Danger unknown"),
      account.check("finished", "Finished"),
    ),
  );
  return { element, refresh };
}

/**
 * The keys that `ff6.recover` adds to a route.
 * @param {Keys} account
 */
export function recoverRequest({ seen, tolerance, finished, unknown_danger }) {
  return { seen, tolerance, partial: !finished, ...(unknown_danger && { danger: "unknown" }) };
}

/** @param {number[]} seeds */
function board(seeds) {
  const cells = Array.from({ length: SEEDS }, (_, seed) =>
    seeds.includes(seed) ? h("b", {}, seed) : h("i"),
  );
  const label = `Seeds that fit: ${seeds.length === SEEDS ? "all" : seeds.join(", ") || "none"}`;
  return h("div", { class: "seeds", role: "img", "aria-label": label }, cells);
}

/** @type {(reply: Recovery, use: (seed: number) => void) => HTMLElement} */
export function seedsCard(reply, use) {
  const { seeds, no_answer, next, suspicions } = reply;
  const summary =
    seeds.length === 1
      ? verdict("good", `The seed is ${seeds[0]}.`)
      : verdict("accent", `${seeds.length} of ${SEEDS} seeds fit.`, next && sentence(next));
  const doubts = suspicions.map((suspicion) => h("li", {}, `Perhaps ${suspicion}.`));
  const offers = seeds.map((seed) =>
    button(seed, () => use(seed), { class: "small", "aria-label": `Start from seed ${seed}` }),
  );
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
