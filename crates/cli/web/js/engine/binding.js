// Passes text to and from `luckwright.wasm`. It needs no browser, so Node can use it too.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} answer
 */

/**
 * Starts an engine.
 * @param {WebAssembly.Module} module
 * @param {(done: number, total: number) => void} [progress]
 * @returns {(op: string, request: string) => string} Answers JSON with JSON.
 */
export function bind(module, progress = () => {}) {
  const instance = new WebAssembly.Instance(module, { host: { progress } });
  const engine = /** @type {Exports} */ (instance.exports);
  /** @param {number} length */
  const buffer = (length) => {
    // The call may grow the memory, so it comes first. Addresses are unsigned.
    const address = engine.buffer(length) >>> 0;
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  return (op, request) => {
    const question = new TextEncoder().encode(`${op}\n${request}`);
    buffer(question.length).set(question);
    return new TextDecoder().decode(buffer(engine.answer()));
  };
}
