// The plan, as a sheet to print and tick off.

import { h } from "../../lib/dom.js";
import { counted, prose } from "../../lib/words.js";
import { button, card, facts, hint, noAnswer, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @typedef {Replies["ff6.plan"]} Plan */
/** @typedef {Plan["legs"][number]} Leg */

/** @type {(leg: Leg, index: number) => import("../../ui/table.js").Cell[]} */
function legRow({ name, instruction, advice, battles, slack }, index) {
  const lines = battles.map(({ step, title }) => (step ? `step ${step}: ${title}` : title));
  return [
    index,
    { text: name, node: h("span", { class: "tick-box" }, name) },
    { text: instruction, node: advice ? h("b", {}, instruction) : instruction },
    { text: lines.join("; "), node: lines.map((line) => h("div", {}, line)) },
    slack,
  ];
}

/** @param {Leg[]} legs */
function adviceList(legs) {
  const items = legs.map(
    ({ name, advice }, index) =>
      advice && h("li", {}, h("b", {}, h("small", {}, index), " ", name), h("span", {}, advice)),
  );
  const attributes = { class: "advice", "aria-label": "What to do, and why" };
  return items.some(Boolean) && h("ol", attributes, items);
}

/** @type {(title: string | undefined, plan: Plan) => HTMLElement} */
export function sheetCard(title, plan) {
  const { cost, straight, start, end } = plan;
  if (typeof cost !== "number") return card("The plan", plan, noAnswer(plan.no_answer ?? ""));
  const floors = Object.entries(plan.floors).map(([name, points]) => `${name}: ${points}`);
  const sheet = card(
    ["The plan ", h("small", {}, title)],
    plan,
    verdict(
      plan.proved ? "good" : "accent",
      `${counted(cost, "frame")}.`,
      prose(plan.headline ?? ""),
    ),
    facts({
      Seed: start.seed,
      Danger: start.state.danger,
      "Walking straight": `${counted(straight.cost, "frame")}, ${counted(straight.battles, "random battle")}`,
      Floors: floors.join("; "),
      "Ends with": typeof end?.seed === "number" && `seed ${end.seed}`,
    }),
    adviceList(plan.legs),
    table("Plan", ["No.", "Leg", "Do", "Battles", "Slack"], plan.legs.map(legRow)),
    h(
      "div",
      { class: "spread" },
      hint("Slack is how many more steps could be taken at the end of a leg without a battle."),
      button("Print the sheet", () => print(), { class: "primary" }),
    ),
  );
  sheet.classList.add("sheet");
  return sheet;
}
