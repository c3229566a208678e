// Makes the manual's pictures of the page, from the examples. Needs `pngquant`.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { inRepository, startServe } from "./support/hosts.js";

/** By picture: its tab, its height, and what to type there by the field's label. */
const PICTURES = {
  route: ["ff6-route", 860, {}],
  battle: ["ff6-battle", 860, {}],
  action: ["ff6-action", 860, {}],
};

const host = await startServe();
const browser = await chromium.launch(config.use.launchOptions);
for (const [name, [view, height, typed]] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1280, height } });
  await page.goto(`${host.url}#${view}`);
  await page.locator(".answers .evidence").first().waitFor();
  for (const [label, text] of Object.entries(typed)) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  await page.evaluate(() => document.activeElement.blur());
  const output = inRepository(`docs/images/web-${name}.png`);
  execFileSync("pngquant", ["--force", "--nofs", "--output", output, "128", "-"], {
    input: await page.screenshot(),
  });
}
await browser.close();
host.stop();
