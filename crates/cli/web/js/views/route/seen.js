// The fights seen since the load. Links keep them apart from the route, as its `account`.

import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { hint, panel } from "../../ui/parts.js";
import { toast } from "../../ui/toast.js";
import { legTitle } from "./legs.js";

/** @import { Form, Keys, Option } from "../../ui/form.js" */

/**
 * The account as keys of a route file.
 * @param {Keys} account
 */
export function accountKeys({ seen, tolerance, through, unknown_danger }) {
  return {
    seen: seen?.length > 0 ? seen : undefined,
    tolerance,
    through: through?.leg === undefined ? undefined : through,
    danger_unknown: unknown_danger,
  };
}

/**
 * A route file's keys as the view's state. A file may name a leg, where the page counts.
 * @param {Keys} keys
 */
export function splitAccount({ seen, tolerance, through, danger_unknown, ...route }) {
  for (const point of [...(seen ?? []), through]) {
    if (point?.leg === "?") delete point.leg;
    const named = (route.legs ?? []).findIndex(
      (/** @type {Keys} */ leg) => leg.name === point?.leg,
    );
    if (typeof point?.leg === "string" && named >= 0) point.leg = named;
  }
  return { route, account: { seen, tolerance, through, unknown_danger: danger_unknown } };
}

export class SeenFights {
  #account;
  #legs;
  #fields = h("div", { class: "stack" });
  #drawnFor = "";

  /**
   * @param {Form} account
   * @param {Keys[]} legs The route's own list, which may change.
   */
  constructor(account, legs) {
    this.#account = account;
    this.#legs = legs;
    account.keys.seen ??= [];
    // Links of the first release say only whether the whole route was walked.
    if (account.keys.finished) account.keys.through = { leg: legs.length - 1 };
    delete account.keys.finished;
    this.element = panel(
      "Fights seen",
      "usual",
      hint("Since the load, in order. Leave blank what you did not note."),
      this.#fields,
      row(account.number("tolerance", undefined, "0"), account.check("unknown_danger")),
    );
    this.refresh();
  }

  /** Keeps the choice of legs up to date. */
  refresh() {
    /** @type {Option[]} */
    const legs = this.#legs.map((leg, index) => [index, `${index}: ${legTitle(leg)}`]);
    if (this.#drawnFor === JSON.stringify(legs)) return;
    this.#drawnFor = JSON.stringify(legs);
    const firstWalked = this.#legs.findIndex((leg) => leg.steps);
    const fights = itemList(this.#account, "seen", {
      noun: "fight",
      make: (seen) => ({ leg: seen.at(-1)?.leg ?? Math.max(0, firstWalked) }),
      fields: (fight) =>
        row(
          fight.choice("leg", "Leg", [...legs, [undefined, "any"]]),
          fight.number("step"),
          fight.pick("formation", "Monsters"),
        ),
    });
    const through = this.#account.at("through");
    const reached = row(
      through.choice("leg", "Walked as far as", [[undefined, "the last fight seen"], ...legs]),
      through.number("step", "Its step", "last"),
    );
    fill(this.#fields, fights, reached);
  }

  /**
   * Makes each fight follow its leg, or go with it.
   * @param {Keys[]} before The legs as they were.
   */
  follow(before) {
    const { seen, through } = this.#account.keys;
    for (const point of [...seen, through]) {
      if (typeof point.leg === "number") point.leg = this.#legs.indexOf(before[point.leg] ?? {});
    }
    /** @type {Keys[]} */
    const kept = seen.filter((/** @type {Keys} */ fight) => fight.leg !== -1);
    if (kept.every((fight) => typeof fight.leg === "number")) kept.sort((a, b) => a.leg - b.leg);
    this.#account.keys.seen = kept;
    if (through.leg === -1) this.#account.keys.through = {};
    const lost = seen.length - kept.length;
    if (lost > 0) toast(`The ${counted(lost, "fight")} seen on that leg went with it.`);
    this.#drawnFor = "";
  }
}
