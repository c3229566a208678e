// The live view is a page of its own, so that it can be a stream overlay too.

import { h } from "../lib/dom.js";

/** @type {import("../bench.js").View} */
export const live = {
  id: "live",
  tab: "Live",
  title: "Final Fantasy VI: live",
  blurb: "The game as it runs. For a stream overlay, use the address /live/ on its own.",
  example: async () => ({}),
  mount: async () => ({
    inputs: [],
    answers: h("iframe", { src: "live/", title: "Live reading" }),
    update() {},
  }),
};
