// Settings and fields that outlive a reload. Each browser tab has its own, and a new tab starts
// from those last changed in any. Where a browser refuses storage, they last until the page closes.

export const PREFIX = "luckwright.1.";
const COPIED = `${PREFIX}copied`;
/** @type {Map<string, string>} */
const unsaved = new Map();

/** Copies them all at the start, so that later work in another tab cannot show up in this one. */
function copyIntoTab() {
  if (sessionStorage.getItem(COPIED)) return;
  for (const [key, text] of Object.entries(localStorage)) {
    if (key.startsWith(PREFIX) && !sessionStorage.getItem(key)) sessionStorage.setItem(key, text);
  }
  sessionStorage.setItem(COPIED, "true");
}

try {
  copyIntoTab();
} catch {
  // Storage is refused or full, and this tab starts afresh.
}

/**
 * @param {string} key
 * @param {"sessionStorage" | "localStorage"} [store] This tab's, or what a new tab would get.
 * @returns {any}
 */
export function recall(key, store = "sessionStorage") {
  try {
    return JSON.parse(unsaved.get(key) ?? window[store].getItem(PREFIX + key) ?? "null");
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
    for (const store of [sessionStorage, localStorage]) store.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
