import { data } from "../support/data.js";
import {
  accessibilityFaults,
  drop,
  expect,
  group,
  open,
  settled,
  test,
  unfold,
} from "../support/page.js";

const VIEWS = ["ff6-battle", "ff6-action", "ff6-route", "rogue", "deathlord", "patch"];

for (const view of VIEWS) {
  test(`${view} opens on an answer, fits the screen and passes axe`, async ({ page, form }) => {
    // The two forms share their styles, so between them they cover both widths and both themes.
    const [width, colorScheme] = form === "serve" ? [1400, "light"] : [360, "dark"];
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await open(page, view);
    if (view === "patch") {
      await drop(page, "Disk image", "rogue.zip", data("os9/dmk-ds40.zip"));
      await expect(page.locator(".verdict")).toBeVisible();
    }
    await expect(page.locator(".fault")).toHaveCount(0);
    await expect(page.locator(".card:has(.verdict, table):not(:has(.evidence))")).toHaveCount(0);
    await page.locator(".panel").evaluateAll((panels) => {
      for (const panel of panels) panel.open = true;
    });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
}

test("every example that a view offers opens on an answer", async ({ page }) => {
  for (const view of ["ff6-battle", "ff6-action", "ff6-route", "deathlord"]) {
    await open(page, view);
    // The panel then stays open, through each example and in each view.
    if (view === VIEWS[0]) await unfold(page, "Examples");
    const names = await group(page, "Examples").getByRole("button").allTextContents();
    expect(names).not.toEqual([]);
    for (const name of names) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.locator("#toast")).toContainText(`the example ${name}.`);
      await settled(page);
      await expect(page.locator(".fault")).toHaveCount(0);
    }
  }
});
