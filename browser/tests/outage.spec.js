// The engine cannot be reached, and then can again.

import { copyLink, expect, field, group, open, press, settled, test } from "../support/page.js";

test.use({ expectedError: "ERR_CONNECTION_REFUSED" });

const ENGINE = /\/api\/|luckwright\.wasm/;
const cutOff = (page) => page.route(ENGINE, (route) => route.abort("connectionrefused"));

test("a tab that cannot open keeps what was typed, and gives no other tab's link", async ({
  page,
}) => {
  await open(page, "deathlord");
  await field(group(page, "Member 1"), "Name").fill("Ishi");
  await open(page, "ff6-battle");
  await cutOff(page);
  await page.reload();
  await expect(page.locator(".status")).toContainText("Try again");
  expect(await copyLink(page)).toContain("#ff6-battle/");

  await page.getByRole("link", { name: "Deathlord" }).click();
  await expect(page.locator("main")).toContainText("What you typed is kept");
  await press(page, "Copy link");
  await expect(page.locator("#toast")).toContainText("There is nothing to link to");
  await page.unroute(ENGINE);
  await press(page, "Try again");
  await expect(field(group(page, "Member 1"), "Name")).toHaveValue("Ishi");
});

test("one click asks again for every answer that failed", async ({ page }) => {
  await open(page, "ff6-route");
  await cutOff(page);
  await page.reload();
  await expect(page.getByRole("button", { name: "Try again" })).toHaveCount(3);
  await page.unroute(ENGINE);
  await page.getByRole("button", { name: "Try again" }).first().click();
  await settled(page);
  await expect(page.locator(".verdict")).toHaveCount(3);
});
