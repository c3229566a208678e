// A short pass of each tab in Firefox. Playwright drives only a Firefox of its own making, so
// Puppeteer drives the usual one, over WebDriver BiDi.

import { execSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { inRepository } from "../support/hosts.js";
import { expect, test } from "../support/page.js";
import { RELEASED_LINKS } from "../support/released-links.js";

const FIND_FIREFOX = "command -v firefox-esr || command -v firefox";

/** By tab: the field to type over, what to type, and what the answer must then say. */
const EDITS = {
  "ff6-battle": ["want", "back", "2 of 60 frames"],
  "ff6-action": ["want", "critical", "“critical”"],
  "ff6-route": ["seed", "48", "from seed 48"],
  rogue: ["titles", "pobi migi vod", "“pobi migi vod” is"],
  deathlord: ["members[0].name", "Ishi", "Smashes doorsIshi"],
};

test("each tab answers in Firefox, with no console error", async ({ host }) => {
  test.slow();
  const executablePath = process.env.FIREFOX ?? String(execSync(FIND_FIREFOX)).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 0 });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.setViewport({ width: 1400, height: 900 });
    const shows = (text) =>
      expect.poll(() => page.$eval("main", (main) => main.textContent)).toContain(text);
    const go = async (hash) => {
      await page.evaluate((hash) => location.assign(hash), hash);
      await page.waitForSelector(`.bench.${/[\w-]+/.exec(hash)[0]} .answers .evidence`);
    };
    await page.goto(host.url);

    for (const [view, [key, text, answer]] of Object.entries(EDITS)) {
      await go(`#${view}`);
      const input = await page.$(`[data-key="${key}"] input`);
      await input.click({ count: 3 });
      await input.type(text);
      await shows(answer);
      await page.screenshot({ path: test.info().outputPath(`${view}.png`) });
    }

    await go("#patch");
    const chooser = await page.$("input[type=file]");
    await chooser.uploadFile(inRepository("../shared/data/os9/ss35.dsk"));
    await shows("bytes will change");
    await page.reload();
    await shows("bytes will change");

    const [{ link, shows: texts }] = RELEASED_LINKS;
    await go(link);
    for (const text of texts) await shows(text);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
