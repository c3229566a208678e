// The best plan from each of the 256 seeds, and the book of their sheets.

import { download } from "../../lib/bytes.js";
import { h } from "../../lib/dom.js";
import { counted, prose, slug } from "../../lib/words.js";
import { button, card, hint, noAnswer, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Keys } from "../../ui/form.js" */
/** @typedef {Replies["ff6.plan-seeds"]} Seeds */

const TITLE = "Every seed";
const HEADERS = [
  "Rank",
  "Seed",
  "Frames",
  "Saved",
  "Battles",
  "Plan, by leg",
  "Resets worth making",
];

export class Ranking {
  #form;
  #useSeed;
  #seeds;
  #book;
  /** @type {Keys} */
  #request = {};

  /**
   * @param {Bench} bench
   * @param {(seed: number) => unknown} useSeed
   */
  constructor(bench, useSeed) {
    this.#form = bench.form(bench.state);
    this.#useSeed = useSeed;
    this.#seeds = bench.answer();
    this.#book = bench.answer();
    this.elements = [this.#seeds.element, this.#book.element];
  }

  /** @param {Keys} [plan] A request of `ff6.plan`, if there is a route. */
  update(plan) {
    // The route's own seed changes nothing here, and 256 plans are too dear to make again for it.
    const { seed: _seed, ...request } = plan ?? {};
    if (JSON.stringify(request) !== JSON.stringify(this.#request)) this.#book.set();
    this.#request = request;
    if (!plan) return this.#seeds.set();
    if (!plan.costs) {
      const text = "Fill in the costs to get the cheapest plan, from this seed or from all 256.";
      return this.#seeds.set(card("The plan", {}, hint(text)));
    }
    if (this.#form.keys.ranked) {
      return this.#seeds.show("ff6.plan-seeds", request, (reply) => this.#card(reply));
    }
    const rank = button("Rank the 256 seeds", () => this.#form.set("ranked", true), { id: "rank" });
    const about =
      "The book tells your seed from the first battles, and has each seed’s sheet and the resets " +
      "that are worth making. On a long route, all 256 plans can take minutes.";
    this.#seeds.set(card(TITLE, {}, hint(about), this.#buttons(rank)));
  }

  /** @param {HTMLElement} first */
  #buttons(first) {
    const html = button("Download the book", () => this.#saveBook("html", "html"));
    const markdown = button("As Markdown", () => this.#saveBook("markdown", "md"));
    return h("div", { class: "cluster" }, first, html, markdown);
  }

  /** @type {(format: string, extension: string) => void} */
  #saveBook(format, extension) {
    const name = `${slug(this.#request.title ?? "") || "route"}-book.${extension}`;
    this.#book.set();
    this.#book.show("ff6.book", { ...this.#request, format }, ({ text, no_answer }) => {
      if (no_answer) return noAnswer(no_answer);
      download(name, text);
      return hint(`The book is in your downloads, as ${name}.`);
    });
  }

  /** @param {Seeds} reply */
  #card(reply) {
    const stop = () => this.#form.set("ranked", undefined);
    const buttons = this.#buttons(button("Close the ranking", stop, { id: "rank" }));
    const [best] = reply.seeds;
    if (reply.no_answer || !best)
      return card(TITLE, reply, noAnswer(reply.no_answer ?? ""), buttons);
    const rows = reply.seeds.map((plan) => {
      const attributes = { class: "small", "aria-label": `Plan from seed ${plan.seed}` };
      return [
        plan.rank,
        { text: plan.seed, node: button(plan.seed, () => this.#useSeed(plan.seed), attributes) },
        plan.cost,
        plan.saved,
        plan.battles,
        prose(plan.summary),
        plan.resets?.advice,
      ];
    });
    const cost = `at ${counted(best.cost ?? 0, "frame")}, from danger ${reply.danger}.`;
    const summary = verdict("good", `Seed ${best.seed} ranks first,`, cost);
    return card(TITLE, reply, summary, table("Seeds", HEADERS, rows), buttons);
  }
}
