// Asks `luckwright serve`. Dropping the connection cancels the work.

/**
 * @param {string} op
 * @param {string} body
 * @param {import("./engine.js").Watch} watch
 * @returns {Promise<string>} The reply as JSON.
 */
export async function askServer(op, body, { signal, onProgress }) {
  const headers = { Accept: "application/x-ndjson" };
  const options = { method: "POST", headers, body, signal };
  const response = await fetch(`api/${op}`, options).catch(() => undefined);
  signal?.throwIfAborted();
  if (!response?.body) throw new Error("`luckwright serve` does not answer; start it again");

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
