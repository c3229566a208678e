import { inRepository, startServe } from "../support/hosts.js";
import { expect, open, test } from "../support/page.js";

test("only a server that follows a game has the live tab", async ({ page }) => {
  await open(page, "patch");
  await expect(page.getByRole("link", { name: "Live" })).toHaveCount(0);

  // A test ROM saved this state, with every byte of the counters at $55.
  const host = await startServe("--state", inRepository("../shared/data/snes-states/snes9x.state"));
  try {
    await page.goto(host.url);
    await page.getByRole("link", { name: "Live" }).click();
    const live = page.getByTitle("Live reading").contentFrame();
    await expect(live.locator("#counters")).toContainText(/21,?845/);
    await page.goto("about:blank");
  } finally {
    host.stop();
  }
});
