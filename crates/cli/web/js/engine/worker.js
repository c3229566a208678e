// A worker's first message is the compiled engine. It answers each later one with progress, and
// then the reply as text.

import { bind } from "./binding.js";

const PROGRESS_INTERVAL_MS = 50;
let reportedAt = 0;

/**
 * @param {number} done
 * @param {number} total
 */
function report(done, total) {
  if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
  reportedAt = performance.now();
  postMessage({ done, total });
}

self.onmessage = ({ data: module }) => {
  const answer = bind(module, report);
  self.onmessage = ({ data }) => postMessage(answer(data.op, data.request));
};
