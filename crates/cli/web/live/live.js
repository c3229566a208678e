// Asks the server for its latest reading, and redraws the parts that changed.

import { byId, fill, h } from "../js/lib/dom.js";
import { sentence } from "../js/lib/words.js";
import * as parts from "./parts.js";

/**
 * The keys of the view are there only while they are current.
 * @typedef {{ source: string, status: string, problem?: { message: string, help: string | null } }
 *   & (parts.View | { state?: undefined })} Reading
 */

const QUERY = new URLSearchParams(location.search);
const PERIOD_MS = 30;
const RETRY_MS = 1000;
/** With no reply for this long, what is on show is no longer current. */
const PATIENCE_MS = 100;

/** @type {Record<string, string>} */
const STATUS_WORDS = { saved: "as saved", late: "no answer", lost: "no reading" };

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills an element, unless it already shows this. A button in it then keeps its focus.
 * @template Data
 * @param {string} id
 * @param {Data} data
 * @param {(data: Data) => import("../js/lib/dom.js").Child} build
 */
function update(id, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (shown.get(id) !== key) fill(byId(id), build(data));
  shown.set(id, key);
}

/** @param {Reading} reading */
function show(reading) {
  const { source, status, problem } = reading;
  byId("panel").dataset.status = status;
  update("status", `${source}: ${STATUS_WORDS[status] ?? status}`, (text) => text);
  const lines = reading.state ? reading.warnings : [problem?.message, problem?.help];
  update("problem", lines, (all) => all.map((line) => line && h("p", {}, sentence(line))));
  if (reading.state) showView(reading);
}

/** @param {parts.View} view */
function showView(view) {
  const { frame, battles, no_battles, next, checks, mismatches, calibrations } = view;
  update("counters", parts.figures(view), parts.counters);
  update("action", view.action, parts.action);
  update("battles", { battles, no_battles }, parts.battles);
  byId("starts").hidden = !next;
  update("advice", next?.advice ?? [], parts.advice);
  // Lines come and go as a window opens and closes, and must not push the grid about.
  byId("advice").style.minHeight = next ? `${byId("advice").offsetHeight}px` : "";
  if (next) {
    const cells = next.waits.map((wait) => ({ ...wait, wait: 0 }));
    cells.sort((one, other) => one.counter - other.counter);
    update("grid", cells, parts.grid);
    byId("grid").querySelector("[aria-current]")?.removeAttribute("aria-current");
    byId("grid").children[frame - 1]?.setAttribute("aria-current", "true");
  }
  update("route", view.route, parts.route);
  update("checks", { checks, mismatches, calibrations }, parts.checks);
  update("notes", { notes: view.notes, evidence: view.evidence }, parts.notes);
}

/**
 * @param {string} message
 * @param {string} help
 */
function showLost(message, help) {
  show({ source: "Luckwright", status: "lost", problem: { message, help } });
}

/** In the page's tab it takes the page's theme. */
function followTheme() {
  const asked = QUERY.get("theme");
  const theme = asked ?? window.frameElement?.ownerDocument.documentElement.dataset.theme;
  document.documentElement.dataset.theme = theme ?? "auto";
}

async function follow() {
  const late = setTimeout(() => {
    if (byId("panel").dataset.status !== "lost") show({ source: "Luckwright", status: "late" });
  }, PATIENCE_MS);
  let pause = RETRY_MS;
  try {
    const reply = await fetch("reading");
    if (reply.ok) {
      show(await reply.json());
      pause = PERIOD_MS;
    } else {
      const help = "run luckwright serve with --retroarch, --sni or --state, and --rom";
      showLost("no game is being followed", help);
    }
  } catch {
    showLost("the server does not answer", "start luckwright serve again");
  }
  clearTimeout(late);
  followTheme();
  setTimeout(follow, pause);
}

document.documentElement.classList.toggle("overlay", QUERY.has("overlay"));
follow();
