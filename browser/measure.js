// Measures the built site: its size, and how long Chromium takes to recover a title.

import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { compressedSiteBytes, startStaticHost } from "./support/hosts.js";

const TITLES = [
  "pobi migi vod",
  "web gok",
  "raffi ka babi yaypa",
  "gu fez ma",
  "zayah pap",
  "wiq dopur",
  "cox pu jaya",
];

const host = await startStaticHost();
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
await page.goto(`${host.url}#rogue`);
await page.getByRole("img", { name: "Map of the level" }).waitFor();

const times = [];
for (const title of TITLES) {
  const untilShown = async (title) => {
    const box = document.querySelector(".large input");
    const began = performance.now();
    box.value = title;
    box.dispatchEvent(new Event("input"));
    while (document.querySelector("[aria-busy]")) await new Promise(requestAnimationFrame);
    return Math.round(performance.now() - began);
  };
  times.push(await page.evaluate(untilShown, title));
}
await browser.close();
host.stop();

console.log(`site, each file gzipped: ${Math.round(compressedSiteBytes() / 1024)} KiB`);
console.log(`from a keystroke to the identities and the map: ${times.join(", ")} ms`);
