// Starts the page: the tabs, the address, the link and the theme.

import { Bench } from "./bench.js";
import { site } from "./engine/engine.js";
import { byId, fill, h } from "./lib/dom.js";
import { makeLink, readLink } from "./lib/link.js";
import { recall, remember } from "./lib/storage.js";
import { describe } from "./ui/faults.js";
import { dismissToast, toast } from "./ui/toast.js";
import { battle } from "./views/battle/view.js";
import { deathlord } from "./views/deathlord/view.js";
import { live } from "./views/live.js";
import { patch } from "./views/patch.js";
import { rogue } from "./views/rogue/view.js";
import { route } from "./views/route/view.js";

/** @import { View } from "./bench.js" */

const VIEWS = [battle, route, rogue, deathlord, patch, ...(site.live ? [live] : [])];
const THEMES = ["auto", "light", "dark"];

/** @param {View} view */
function showTabs(view) {
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash === `#${view.id}` ? "page" : null;
  }
  document.title = `${view.tab} · Luckwright`;
}

/**
 * Opens a view as it was left, or else on its example.
 * @param {View} view
 */
async function resume(view) {
  const kept = recall(view.id);
  const fresh = async () => new Bench(view, await view.example()).open();
  await (kept ? new Bench(view, kept.state, kept.local).open().catch(fresh) : fresh());
}

/** @type {(version: string, packed?: string) => Promise<void>} */
async function openLink(version, packed) {
  const state = await readLink(version, packed);
  await Bench.current?.replace(state, "Opened the link.").catch(() => {
    throw new Error("That link does not describe this view.");
  });
}

async function navigate() {
  const [id, version, packed] = location.hash.slice(1).split("/");
  const view = VIEWS.find((view) => view.id === (id || recall("view"))) ?? battle;
  // With the link left in the address, a reload would undo every later edit.
  history.replaceState(null, "", `#${view.id}`);
  remember("view", view.id);
  showTabs(view);
  dismissToast();
  try {
    await resume(view);
  } catch (error) {
    return fill(byId("view"), h("p", { class: "waiting fault", role: "alert" }, describe(error)));
  }
  if (!version) return;
  if (view.id !== id) return toast("That link is to a tab that is not here.", { stays: true });
  await openLink(version, packed).catch((error) => toast(describe(error), { stays: true }));
}

async function share() {
  if (!Bench.current) return;
  const link = await makeLink(Bench.current.view.id, Bench.current.state);
  try {
    await navigator.clipboard.writeText(link);
    const reach = site.engine === "server" ? " It opens wherever luckwright serve is running." : "";
    toast(`Link copied. It holds what you typed, and none of your files.${reach}`);
  } catch {
    const box = h("input", { value: link, readonly: true, "aria-label": "Link" });
    toast(["Copy this link: ", box], { stays: true });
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

const engine = site.engine === "wasm" ? "in this browser" : "on this computer";
const tabs = VIEWS.map((view) => h("a", { href: `#${view.id}` }, view.tab));
fill(byId("tabs"), tabs);
fill(byId("colophon"), `Luckwright ${site.version} runs ${engine}. Nothing is uploaded.`);
byId("share").onclick = share;
setTheme(recall("theme") ?? undefined);

// A file that misses its drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

// One at a time, so that a slow view cannot open over a later one.
let opening = navigate();
addEventListener("hashchange", () => {
  opening = opening.then(navigate);
});

if (site.engine === "wasm") {
  // A browser allows this only over HTTPS or on its own computer; the page works without it.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
