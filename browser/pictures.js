// Makes the manual's pictures of the page, from the examples. Needs `pngquant`.

import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";
import { inRepository, startServe } from "./support/hosts.js";

const host = await startServe();
const browser = await chromium.launch(config.use.launchOptions);
for (const name of ["route", "battle", "action"]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  await page.goto(`${host.url}#ff6-${name}`);
  await page.locator(".answers .evidence").first().waitFor();
  if (name === "battle") {
    await page.getByLabel("Where", { exact: true }).selectOption("In a town or dungeon");
    await page.getByLabel("Counter now").fill("10");
    await page.getByLabel("Phase ($0047 mod 4)").selectOption("2");
  }
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  const output = inRepository(`docs/images/web-${name}.png`);
  execFileSync("pngquant", ["--force", "--nofs", "--output", output, "128", "-"], {
    input: await page.screenshot(),
  });
}
await browser.close();
host.stop();
