// A link is `#VIEW/VERSION/STATE`, the state being JSON, deflated, in URL-safe base64. It follows
// the `#`, so no host sees it. Files are kept apart from the state, so no link can hold one.

import { fromBase64, toBase64 } from "./bytes.js";

/** Links outlive releases. A state may gain keys; for any other change, raise this and convert. */
const VERSION = 1;
const MAX_STATE_BYTES = 1 << 20;

/**
 * @param {BlobPart} input
 * @param {CompressionStream | DecompressionStream} transform
 */
async function through(input, transform) {
  const reader = new Blob([input]).stream().pipeThrough(transform).getReader();
  const parts = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    length += part.value.length;
    if (length > MAX_STATE_BYTES) throw new Error("it is too large");
    parts.push(part.value);
  }
  return new Blob(parts);
}

/**
 * @param {string} view
 * @param {object} state
 */
export async function makeLink(view, state) {
  const packed = await through(JSON.stringify(state), new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${view}/${VERSION}/${safe}`, location.href).href;
}

/**
 * The state in a link. The error says what is wrong with one that has none.
 * @param {string} version
 * @param {string} [packed]
 * @returns {Promise<Record<string, any>>}
 */
export async function readLink(version, packed = "") {
  if (Number(version) > VERSION) throw new Error("That link was made by a later Luckwright.");
  try {
    // A chat program may take the full stop or bracket after a link for part of it.
    const safe = packed.replace(/[^\w-].*/, "");
    const bytes = fromBase64(safe.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await through(bytes, new DecompressionStream("deflate"));
    return { ...JSON.parse(await json.text()) };
  } catch {
    throw new Error("That link is damaged, or was cut short.");
  }
}
