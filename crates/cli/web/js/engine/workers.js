// Asks the WebAssembly engine, each question in a worker of its own so that none waits for another.

import { NoReply } from "./errors.js";

/** Most cancelled work ends within this time, which is cheaper than starting a new worker. */
const GRACE_MS = 150;
const MAX_IDLE_WORKERS = 3;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    const response = await fetch(new URL("../../luckwright.wasm", import.meta.url));
    // Compiling as it streams would need a content type that not every host sends.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch {
    compiled = undefined;
    throw new NoReply("the engine could not be loaded; check the connection");
  }
}

/** @param {WebAssembly.Module} module */
function startWorker(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/** @param {Worker} worker */
function release(worker) {
  if (idle.length < MAX_IDLE_WORKERS) idle.push(worker);
  else worker.terminate();
}

/**
 * @param {string} op
 * @param {string} request
 * @param {import("./engine.js").Watch} watch
 * @returns {Promise<string>} The reply as JSON.
 */
export async function askWorker(op, request, { signal, onProgress }) {
  compiled ??= compile();
  const module = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? startWorker(module);
  return new Promise((resolve, reject) => {
    let finished = false;
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      setTimeout(() => {
        if (finished) return;
        worker.onmessage = null;
        worker.terminate();
      }, GRACE_MS);
    });
    worker.onmessage = ({ data }) => {
      if (typeof data !== "string") return onProgress?.(data.done, data.total);
      finished = true;
      release(worker);
      resolve(data);
    };
    worker.onerror = (event) => {
      worker.terminate();
      reject(new NoReply(`the engine stopped: ${event.message ?? "it could not be loaded"}`));
    };
    worker.postMessage({ op, request });
  });
}
