// Dropped files, which are too large for localStorage and so lie in IndexedDB. Each has an id of its
// own, and a browser tab remembers which id it has in each slot. A tab holds a lock on its ids, so
// that no other tab deletes them.

import { fingerprint } from "./bytes.js";
import { PREFIX, recall, remember } from "./storage.js";

/**
 * @typedef {object} KeptFile
 * @property {string} name
 * @property {string} base64
 * @property {string} [about]
 * @property {boolean} [isOriginal] Of a ROM: it is no hack.
 * @property {boolean} [isState] Of a save: it is a game in play, and has no slots.
 */
/** @typedef {(typeof SLOTS)[number]} Slot */

const SLOTS = /** @type {const} */ (["ff6-rom", "ff6-save", "rogue-save", "disk-image"]);

/** @type {Map<Slot, { id: string, file: KeptFile, unlock: () => Promise<unknown> }>} */
const inUse = new Map();
/** @type {WeakMap<KeptFile, string>} */
const fingerprints = new WeakMap();

/**
 * The first release kept each file under its slot's name.
 * @type {(slot: Slot, store?: "localStorage") => string}
 */
const idIn = (slot, store) => recall(`file.${slot}`, store) ?? slot;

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

/** @type {(slot: Slot, id: string, file: KeptFile) => void} */
function hold(slot, id, file) {
  const letGo = new AbortController();
  const untilLetGo = new Promise((resolve) => letGo.signal.addEventListener("abort", resolve));
  const lock = navigator.locks?.request(id, { mode: "shared" }, () => untilLetGo).catch(() => {});
  const unlock = async () => {
    letGo.abort();
    return lock;
  };
  inUse.set(slot, { id, file, unlock });
}

async function openDatabase() {
  const request = indexedDB.open(`${PREFIX}files`);
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "key" });
  const opened = await settled(request);
  for (const slot of SLOTS) {
    const kept = await settled(opened.transaction("files").objectStore("files").get(idIn(slot)));
    if (kept) hold(slot, kept.key, kept.file);
  }
  return opened;
}

const database = await openDatabase().catch(() => undefined);

/** The ids that this tab, another tab or the next new tab has in a slot. */
async function wantedIds() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return [
    ...[...inUse.values()].map(({ id }) => id),
    ...(locks?.held ?? []).map(({ name }) => name),
    ...SLOTS.map((slot) => idIn(slot, "localStorage")),
  ];
}

/** @param {Slot} slot */
export function keptFile(slot) {
  return inUse.get(slot)?.file;
}

/**
 * Tells one file from another for a link, without giving away its name.
 * @param {string} what Such as `a disk image`.
 * @param {KeptFile} [file]
 */
export function fileInWords(what, file) {
  if (file && !fingerprints.has(file)) fingerprints.set(file, fingerprint(file.base64));
  return file && `${what} (fingerprint ${fingerprints.get(file)})`;
}

/**
 * Keeps a file in this browser or, given none, forgets it.
 * @param {Slot} slot
 * @param {KeptFile} [file]
 */
export async function keepFile(slot, file) {
  const id = file ? `${slot}.${crypto.getRandomValues(new Uint32Array(2)).join("-")}` : "";
  const earlier = inUse.get(slot);
  if (file) hold(slot, id, file);
  else inUse.delete(slot);
  remember(`file.${slot}`, id);
  await earlier?.unlock();
  if (!database) return;

  const wanted = await wantedIds();
  const change = database.transaction("files", "readwrite");
  const ended = new Promise((resolve) => {
    change.oncomplete = resolve;
    change.onabort = resolve;
  });
  const store = change.objectStore("files");
  for (const key of await settled(store.getAllKeys())) {
    if (!wanted.includes(String(key))) store.delete(key);
  }
  if (file) store.put({ key: id, file });
  await ended;
}
