// The live view is a page of its own, so that it can be a stream overlay too.

import { h } from "../lib/dom.js";

/** The live page, as tall as what it shows. */
function frame() {
  const iframe = h("iframe", { src: "live/", title: "Live reading" });
  iframe.onload = () => {
    const body = iframe.contentDocument?.body;
    if (!body) return;
    body.classList.add("framed");
    // Resizing within the observer's own turn would be reported as a loop.
    const fit = () => iframe.setAttribute("height", String(body.offsetHeight + 1));
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
  };
  return iframe;
}

/** @type {import("../bench.js").View} */
export const live = {
  id: "live",
  tab: "Live",
  title: "Following a running game",
  blurb: `For a stream overlay, use ${location.origin}/live/?overlay as a browser source.`,
  mount: async () => ({ inputs: [], answers: frame(), update() {} }),
};
