// Starts the page: the tabs, the address, the link and the theme.

import { Bench } from "./bench.js";
import { site } from "./engine/engine.js";
import { NoReply, Refusal } from "./engine/errors.js";
import { byId, fill, h } from "./lib/dom.js";
import { makeLink, readLink } from "./lib/link.js";
import { recall, remember } from "./lib/storage.js";
import { describe } from "./ui/messages.js";
import { button } from "./ui/parts.js";
import { complain, dismissToast, notice, toast } from "./ui/toast.js";
import { action } from "./views/action/view.js";
import { battle } from "./views/battle/view.js";
import { deathlord } from "./views/deathlord/view.js";
import { live } from "./views/live.js";
import { patch } from "./views/patch.js";
import { rogue } from "./views/rogue/view.js";
import { route } from "./views/route/view.js";

/** @import { View } from "./bench.js" */

const VIEWS = [battle, action, route, rogue, deathlord, patch, ...(site.live ? [live] : [])];
const THEMES = ["auto", "light", "dark"];

/** @param {View} view */
function showTabs(view) {
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash === `#${view.id}` ? "page" : null;
  }
  document.title = `${view.tab} · Luckwright`;
}

/**
 * A failed request says nothing about the state that was being opened.
 * @param {unknown} error
 */
function isFailedRequest(error) {
  return error instanceof NoReply || error instanceof Refusal;
}

/**
 * Opens a view as it was left, or else on its example.
 * @param {View} view
 */
async function resume(view) {
  const kept = recall(view.id);
  try {
    if (kept) return await new Bench(view, kept.state, kept.local).open();
  } catch (error) {
    if (isFailedRequest(error)) throw error;
  }
  const example = await view.example?.();
  await new Bench(view, example ?? {}, example && { example: true }).open();
}

/** @type {(version: string, packed?: string) => Promise<void>} */
async function openLink(version, packed) {
  const { made_with, ...state } = await readLink(version, packed);
  const local = typeof made_with === "string" ? { made_with } : {};
  await Bench.current?.replace(state, "Opened the link.", local).catch((error) => {
    throw isFailedRequest(error) ? error : new Error("That link does not describe this view.");
  });
}

/** @param {unknown} error */
function showFailure(error) {
  Bench.current?.close();
  fill(
    byId("view"),
    h(
      "div",
      { class: "waiting stack" },
      h("p", { class: "fault", role: "alert" }, describe(error)),
      h("p", {}, "What you typed is kept. ", button("Try again", queueNavigation)),
    ),
  );
}

async function navigate() {
  const hash = location.hash;
  const [id, version, packed] = hash.slice(1).split("/");
  const view = VIEWS.find((view) => view.id === (id || recall("view"))) ?? battle;
  remember("view", view.id);
  showTabs(view);
  dismissToast();
  try {
    await resume(view);
  } catch (error) {
    return showFailure(error);
  }
  try {
    if (version && view.id !== id) notice("That link is to a tab that is not here.");
    else if (version) await openLink(version, packed);
  } catch (error) {
    if (isFailedRequest(error)) return showFailure(error);
    complain(error);
  }
  // With the link left in the address, a reload would undo every later edit.
  if (location.hash === hash) history.replaceState(null, "", `#${view.id}`);
}

/** One at a time, so that a slow view cannot open over a later one. */
function queueNavigation() {
  opening = opening.then(navigate);
}

async function share() {
  await opening;
  const bench = Bench.current;
  if (!bench) return toast("There is nothing to link to until this tab opens.");
  const link = await makeLink(bench.view.id, bench.shared());
  const file = bench.fileNeeded();
  const holds = file
    ? `It does not hold ${file}, and tells whoever opens it so.`
    : "It holds all that this answer needs.";
  try {
    await navigator.clipboard.writeText(link);
    const reach = site.engine === "server" ? " It opens wherever luckwright serve is running." : "";
    toast(`Link copied. ${holds}${reach}`);
  } catch {
    const box = h("input", { value: link, readonly: true, "aria-label": "Link" });
    notice([holds, " Copy it: ", box]);
    box.select();
  }
}

/** @param {string} [theme] */
function setTheme(theme = "auto") {
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = `Theme: ${theme}`;
  byId("theme").onclick = () => setTheme(THEMES[THEMES.indexOf(theme) + 1]);
  remember("theme", theme);
}

/**
 * Ctrl-Z and Ctrl-Shift-Z. In a text field they stay the browser's.
 * @param {KeyboardEvent} event
 */
function undoByKeyboard(event) {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  if (isTyping || !(ctrlKey || metaKey) || key.toLowerCase() !== "z") return;
  event.preventDefault();
  opening = opening.then(() => Bench.current?.travel(shiftKey ? 1 : -1));
}

const engine = site.engine === "wasm" ? "in this browser" : "on this computer";
const tabs = VIEWS.map((view) => h("a", { href: `#${view.id}` }, view.tab));
fill(byId("tabs"), tabs);
fill(byId("colophon"), `Luckwright ${site.version} runs ${engine}. Nothing is uploaded.`);
byId("share").onclick = () => share().catch(complain);
setTheme(recall("theme") ?? undefined);

// A file that misses its drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

let opening = navigate();
addEventListener("hashchange", queueNavigation);
addEventListener("filekept", () => {
  opening = opening.then(() => Bench.current?.redraw().catch(complain));
});
addEventListener("keydown", undoByKeyboard);

if (site.engine === "wasm") {
  // A browser allows this only over HTTPS or on its own computer; the page works without it.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
