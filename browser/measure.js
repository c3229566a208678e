// Measures the built site against its goals: its size, the time to recover a title, and the time to
// plan the route to Gau. It exits with 1 if a goal is missed. Run it on a quiet machine.

import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { compressedSiteBytes, startEngine, startStaticHost } from "./support/hosts.js";

const TITLES = [
  "pobi migi vod",
  "web gok",
  "raffi ka babi yaypa",
  "gu fez ma",
  "zayah pap",
  "wiq dopur",
  "cox pu jaya",
];

function report(what, figure, unit, goal) {
  const isMet = figure < goal;
  console.log(
    `${what}: ${Math.round(figure)} ${unit} (goal: under ${goal}${isMet ? "" : ", MISSED"})`,
  );
  if (!isMet) process.exitCode = 1;
}

/** The least processor time of five runs, in milliseconds. */
function engineTime(answer, op, request) {
  const times = Array.from({ length: 5 }, () => {
    const began = process.cpuUsage();
    const { error } = JSON.parse(answer(op, JSON.stringify(request)));
    const { user, system } = process.cpuUsage(began);
    if (error) throw new Error(error.message);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

/** The milliseconds from a keystroke until every answer is drawn. */
function typeAndWait(page, selector, text) {
  return page.locator(selector).evaluate(async (box, text) => {
    const began = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input"));
    while (document.querySelector("[aria-busy]")) await new Promise(requestAnimationFrame);
    return Math.round(performance.now() - began);
  }, text);
}

report("site, each file gzipped", compressedSiteBytes() / 1024, "KiB", 1536);
const answer = await startEngine();
const title = engineTime(answer, "rogue.recover", { titles: TITLES.slice(0, 1) });
report("the engine recovers a title", title, "ms", 200);

const host = await startStaticHost();
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
await page.goto(`${host.url}#rogue`);
await page.getByRole("img", { name: "Map of the level" }).waitFor();
const times = [];
for (const title of TITLES) times.push(await typeAndWait(page, ".large input", title));
console.log(`from a keystroke to the identities and the map: ${times.join(", ")} ms`);

const began = performance.now();
await page.goto(`${host.url}#ff6-route`);
await page.locator(".sheet").waitFor();
report("from opening the route tab to the example's plan", performance.now() - began, "ms", 3000);
await browser.close();
host.stop();
