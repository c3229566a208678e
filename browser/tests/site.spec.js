// What only the static site must do.

import { vectors } from "../support/data.js";
import { compressedSiteBytes, startEngine, startStaticHost } from "../support/hosts.js";
import { expect, field, settled, test } from "../support/page.js";

/** By file of vectors: the operation of a line that names none. */
const OPERATIONS = {
  "ff6-battle-start": "ff6.battle",
  "ff6-encounters": "ff6.walk",
  "ff6-plans": "ff6.plan",
  "ff6-plans-large": "ff6.plan",
  "ff6-routes": "ff6.plan",
  "ff6-real-route": "ff6.plan",
  "ff6-timing": "ff6.timing",
  "ff6-actions": "ff6.action",
  "rogue-rng": "rogue.rng",
  "rogue-new-game": "rogue.new-game",
  "rogue-level": "rogue.level",
  "rogue-recover": "rogue.recover",
  "deathlord-checks": "deathlord.check",
};

for (const [name, usualOp] of Object.entries(OPERATIONS)) {
  test(`the WebAssembly engine gives the answers of ${name}`, async () => {
    const answer = await startEngine();
    for (const [index, { op = usualOp, input, expect: recorded }] of vectors(name).entries()) {
      const request = recorded.trace ? { ...input, trace: true } : input;
      const reply = JSON.parse(answer(op, JSON.stringify(request)));
      expect(reply, `line ${index + 1}`).toMatchObject(recorded);
    }
  });
}

test("the site is under 1.5 MiB compressed", () => {
  expect(compressedSiteBytes()).toBeLessThan(1.5 * 2 ** 20);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works with its host gone", async ({ page }) => {
    const host = await startStaticHost();
    await page.goto(host.url);
    await settled(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.stop();
    await page.goto(`${host.url}index.html#rogue`);
    await field(page, "Scroll title").fill("pobi migi vod");
    await settled(page);
    await expect(page.locator(".verdict")).toContainText("One seed fits");
  });
});
