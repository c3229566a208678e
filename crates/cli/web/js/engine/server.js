// Asks `luckwright serve`. Dropping the connection cancels the work.

import { NoReply } from "./errors.js";

/**
 * @param {string} op
 * @param {string} body
 * @param {import("./engine.js").Watch} watch
 * @returns {Promise<string>} The reply as JSON.
 */
export async function askServer(op, body, watch) {
  try {
    return await post(op, body, watch);
  } catch {
    watch.signal?.throwIfAborted();
    throw new NoReply("the server does not answer; start luckwright serve again");
  }
}

/** @type {typeof askServer} */
async function post(op, body, { signal, onProgress }) {
  const headers = { Accept: "application/x-ndjson" };
  const response = await fetch(`api/${op}`, { method: "POST", headers, body, signal });
  if (!response.body) throw new Error("there is no reply");

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    while (text.startsWith('{"progress":') && text.includes("\n")) {
      const end = text.indexOf("\n");
      const [done, total] = JSON.parse(text.slice(0, end)).progress;
      onProgress?.(done, total);
      text = text.slice(end + 1);
    }
  }
  return text;
}
