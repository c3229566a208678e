import { data } from "../support/data.js";
import { copyLink, drop, expect, field, open, packed, settled, test } from "../support/page.js";
import { RELEASED_LINKS } from "../support/released-links.js";

const WANT = "Mark the frames that give";

test("every released link still shows its answer", async ({ page }) => {
  for (const { link, disk, shows } of RELEASED_LINKS) {
    await page.goto(link);
    await expect(page.locator("#toast")).toContainText("Opened the link");
    if (disk) await drop(page, "Disk image", "rogue.dsk", data(disk));
    for (const text of shows) await expect(page.locator("main"), link).toContainText(text);
    await expect(page.locator(".fault")).toHaveCount(0);
  }
});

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
  const scenario = { want: ["side"], party: [{ slot: 0, speed: 9 }], formation: {} };
  await page.goto(`#ff6-battle/1/${packed({ scenario })}).`);
  for (const [want, way] of [
    ["side", "Undo"],
    ["pincer", "Redo"],
    ["side", "Undo"],
  ]) {
    await expect(field(page, WANT)).toHaveValue(want);
    await page.getByRole("button", { name: way }).click();
  }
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
  await page.goto(`#live/1/${packed({})}`);
  await expect(page.locator("#toast")).toContainText("a tab that is not here");

  // This one's fields can be drawn, but its question cannot be asked.
  await page.goto(`#rogue/1/${packed({ titles: 5 })}`);
  await expect(page.locator("#toast")).toContainText("does not describe this view");
  await expect(field(page, "Scroll title")).toHaveValue(/^[a-z ]+$/);
});
