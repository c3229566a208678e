// What outlives a reload: settings in localStorage, and files, which are larger, in IndexedDB.
// Where a browser refuses either, things last until the page closes.

/** @typedef {{ name: string, base64: string, about?: string }} KeptFile */

const PREFIX = "luckwright.1.";
/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(
      unsaved.get(key) ??
        sessionStorage.getItem(PREFIX + key) ??
        localStorage.getItem(PREFIX + key) ??
        "null",
    );
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    // The tab keeps its own copy, so that work in another tab cannot replace it.
    for (const store of [sessionStorage, localStorage]) store.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Map<string, KeptFile>} */
const files = new Map();

async function openDatabase() {
  const request = indexedDB.open(`${PREFIX}files`);
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "key" });
  const opened = await settled(request);
  const kept = await settled(opened.transaction("files").objectStore("files").getAll());
  for (const { key, file } of kept) files.set(key, file);
  return opened;
}

const database = await openDatabase().catch(() => undefined);

/** @param {string} key */
export function keptFile(key) {
  return files.get(key);
}

/**
 * Keeps a file in this browser or, given none, forgets it.
 * @param {string} key
 * @param {KeptFile} [file]
 */
export async function keepFile(key, file) {
  if (file) files.set(key, file);
  else files.delete(key);
  const change = database?.transaction("files", "readwrite");
  if (!change) return;
  if (file) change.objectStore("files").put({ key, file });
  else change.objectStore("files").delete(key);
  await new Promise((resolve) => {
    change.oncomplete = resolve;
    change.onabort = resolve;
  });
}
