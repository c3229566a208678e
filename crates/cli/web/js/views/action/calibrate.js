// The index now and its offsets, and finding them from what some tries gave.

import { h } from "../../lib/dom.js";
import { row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { button, card, hint, noAnswer, panel, sentences } from "../../ui/parts.js";

/** @import { Form, Keys } from "../../ui/form.js" */

export const TIMING_KEYS = ["now", "offset", "odd_offset"];

/** @param {Form} scenario */
export function timingPanel(scenario) {
  return panel(
    "How long to delay",
    "usual",
    row(
      scenario.number("now", "Index now", "0–255"),
      scenario.number("offset", undefined, "unknown"),
      scenario.number("odd_offset", undefined, "unknown"),
    ),
    hint("An offset is how far the index moves from confirming until the action begins."),
  );
}

/** @param {Form} state */
export function trialsPanel(state) {
  const trials = itemList(state, "trials", {
    noun: "trial",
    make: ({ length }) => ({ delay: length }),
    fields: (trial) =>
      row(trial.number("delay", "Delay"), trial.phrases("seen", "What it did", "412, critical")),
  });
  const help =
    "Try the action from one save state, and note what it did after each delay, in frames.";
  return panel("Find the offsets", "rare", hint(help), trials);
}

/** @type {(reply: Replies["ff6.action-recover"], use: (keys: Keys) => void) => HTMLElement} */
export function trialsCard(reply, use) {
  const { no_answer, calibration } = reply;
  const useThem = calibration && button("Use these offsets", () => use(calibration));
  return card(
    "What the trials tell",
    { evidence: reply.evidence },
    no_answer && noAnswer(no_answer),
    sentences(reply.advice),
    useThem && h("div", {}, useThem),
  );
}
