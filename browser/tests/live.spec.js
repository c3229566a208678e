import { mkdir, rename, writeFile } from "node:fs/promises";
import { ff6Rom, ff6State } from "../support/data.js";
import { startServe } from "../support/hosts.js";
import { accessibilityFaults, expect, open, test } from "../support/page.js";
import { RELEASED_LIVE_LINK } from "../support/released-links.js";

test("only a server that follows a game has the live tab", async ({ page }, { outputDir }) => {
  await open(page, "patch");
  await expect(page.getByRole("link", { name: "Live" })).toHaveCount(0);

  const [rom, state] = [`${outputDir}/game.sfc`, `${outputDir}/game.state`];
  await mkdir(outputDir, { recursive: true });
  await writeFile(rom, ff6Rom());
  await writeFile(state, ff6State({ frame: 12, seed: 13 }));
  const host = await startServe("--state", state, "--rom", rom, "--want", "preemptive");
  try {
    await page.goto(host.url + RELEASED_LIVE_LINK);
    const live = page.getByTitle("Live reading").contentFrame();
    // The Narshe example's first random battle, from the same seed.
    await expect(live.locator("#battles li").first()).toHaveText(/^22 steps.*formation 44$/);
    await expect(live.locator("#grid [aria-current]")).toContainText(/^12 /);
    const hidden = () => live.locator("html").evaluate((root) => root.scrollHeight - innerHeight);
    await expect.poll(hidden).toBe(0);

    await writeFile(`${state}.new`, ff6State({ frame: 40, seed: 13 }));
    await rename(`${state}.new`, state);
    await expect(live.locator("#grid [aria-current]")).toContainText(/^40 /);

    await page.goto(`${host.url}live/`);
    await expect(page.locator("#grid li")).toHaveCount(60);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.goto("about:blank");
  } finally {
    host.stop();
  }
});
