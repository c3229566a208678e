// The plan, as a sheet to print and tick off.

import { h } from "../../lib/dom.js";
import { counted, grouped } from "../../lib/words.js";
import { button, card, facts, hint, noAnswer, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @typedef {Replies["ff6.plan"]} Plan */

/** @param {Plan["legs"][number]} leg */
function actions({ choice: { extra_steps, resets, half_resets, charm }, new_seed }) {
  const deeds = [
    charm && `wear the ${charm.replace("_", " ")}`,
    extra_steps && `take ${counted(extra_steps, "extra step")}`,
    resets && `save, then ${counted(resets, "reset")}`,
    half_resets && counted(half_resets, "half reset"),
    typeof new_seed === "number" && `seed becomes ${new_seed}`,
  ];
  return deeds.filter(Boolean).join(", ");
}

/** @type {(leg: Plan["legs"][number]) => import("../../ui/table.js").Cell[]} */
function legRow(leg) {
  const battles = leg.battles.map(({ step, title }) => (step ? `step ${step}: ${title}` : title));
  return [
    { text: leg.name, node: h("span", { class: "tick-box" }, leg.name) },
    leg.steps,
    { text: actions(leg), node: h("b", {}, actions(leg)) },
    { text: battles.join("; "), node: battles.map((battle) => h("div", {}, battle)) },
    leg.slack,
  ];
}

/** @type {(title: string | undefined, plan: Plan) => HTMLElement} */
export function sheetCard(title, plan) {
  const { cost, straight, start } = plan;
  if (typeof cost !== "number") return card("The plan", plan, noAnswer(plan.no_answer ?? ""));
  const saved = straight.cost - cost;
  const gain =
    saved > 0
      ? `${grouped(saved)} fewer than walking straight.`
      : "Walking straight costs the same.";
  const sheet = card(
    ["The plan ", h("small", {}, title)],
    plan,
    verdict(
      "good",
      `${counted(cost, "frame")}.`,
      straight.breaks ? `Walking straight ${straight.breaks}.` : gain,
    ),
    facts({
      Seed: start.seed,
      Danger: start.state.danger,
      "Random battles": plan.encounters.filter((battle) => battle.step).length,
      "Walking straight": counted(straight.battles, "battle"),
    }),
    table("Plan", ["Leg", "Steps", "Do", "Battles", "Slack"], plan.legs.map(legRow)),
    hint("Slack is how many more steps could be taken at the end of a leg without a battle."),
    h(
      "div",
      {},
      button("Print the sheet", () => print(), { class: "primary" }),
    ),
  );
  sheet.classList.add("sheet");
  return sheet;
}
