import { deflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { data } from "../support/data.js";
import { copyLink, drop, expect, field, open, settled, test } from "../support/page.js";

const VIEWS = ["ff6-battle", "ff6-route", "rogue", "deathlord", "patch"];
const WANT = "Mark the frames that give";
const packed = (state) => deflateSync(JSON.stringify(state)).toString("base64url");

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
    await expect(page.locator(".answers .card:not(:has(.evidence))")).toHaveCount(0);
    await page.locator(".panel").evaluateAll((panels) => {
      for (const panel of panels) panel.open = true;
    });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect(found).toEqual([]);
  });
}

test("a link reproduces the view, and a reload loses nothing", async ({ page, browser }) => {
  await open(page, "ff6-battle");
  await field(page, WANT).fill("Celes first");
  await settled(page);
  await page.getByRole("radio", { name: "Frame 33:" }).click();
  await page.getByRole("button", { name: "Theme: auto" }).click();
  await settled(page);
  const answers = await page.locator(".answers").textContent();

  const other = await browser.newPage();
  await other.goto(await copyLink(page));
  await expect(other.locator(".answers")).toHaveText(answers);
  await field(other, WANT).fill("back");
  await other.reload();
  await expect(field(other, WANT)).toHaveValue("back");
  await other.close();

  await page.getByRole("link", { name: "Patch" }).click();
  await page.reload();
  await page.getByRole("link", { name: "FF6 battle" }).press("Enter");
  await expect(page.locator(".answers")).toHaveText(answers);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
});

test("a link that is opened can be undone, and a bad one changes nothing", async ({ page }) => {
  await open(page, "ff6-battle");
  await field(page, WANT).fill("pincer");
  // Written out here, so that links of version 1 keep working.
  const scenario = { want: ["side"], party: [{ slot: 0, speed: 9 }], formation: {} };
  await page.goto(`#ff6-battle/1/${packed({ scenario })}`);
  await expect(field(page, WANT)).toHaveValue("side");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(field(page, WANT)).toHaveValue("pincer");

  const links = {
    [`2/${packed({ scenario })}`]: "a later Luckwright",
    [`1/${packed({ scenario }).slice(0, -6)}`]: "cut short",
    [`1/${packed({ scenario: { party: 5 } })}`]: "does not describe this view",
    [`1/${packed({})}`]: "does not describe this view",
    [`1/${packed({ padding: " ".repeat(2 << 20) })}`]: "damaged",
  };
  for (const [link, message] of Object.entries(links)) {
    await page.goto(`#ff6-battle/${link}`);
    await expect(page.locator("#toast")).toContainText(message);
    await expect(field(page, WANT)).toHaveValue("pincer");
  }
});

test("every example that a view offers opens on an answer", async ({ page }) => {
  for (const view of ["ff6-battle", "ff6-route", "deathlord"]) {
    await open(page, view);
    const names = await page.locator(".cluster.hint button").allTextContents();
    expect(names).not.toEqual([]);
    for (const name of names) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.locator("#toast")).toContainText(`the example ${name}.`);
      await settled(page);
      await expect(page.locator(".fault")).toHaveCount(0);
    }
  }
});
