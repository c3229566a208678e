// A link or a TOML file gives the answer of the view that it came from, or says what is missing.

import { data, ff6Rom } from "../support/data.js";
import {
  drop,
  expect,
  field,
  group,
  open,
  openBlankRoute,
  openElsewhere,
  openToml,
  press,
  saveToml,
  settled,
  test,
  unfold,
} from "../support/page.js";

const verdict = (page) => page.locator(".answers .verdict").first();

async function fightOfSwappedSave(page) {
  await open(page, "ff6-battle");
  await field(page, "Mark the frames that give").fill("preemptive");
  await drop(page, "Save file", "swap.srm", data("cases/page/swap.srm"));
  await expect(page.getByText("Drop the ROM too")).toBeVisible();
  await drop(page, "ROM", "ff6.sfc", ff6Rom());
  await expect(page.locator("#toast")).toContainText("The party is now the save’s");
  await field(page, "Find a formation").fill("452");
  await page.locator(".matches button", { hasText: "452" }).click();
  await expect(page.locator(".answers")).toContainText("A swap is in force");
  await settled(page);
  await expect(verdict(page)).toContainText("No answer");
}

test("a save's swaps and guests travel, and both ends say that the ROM does not", async ({
  page,
  browser,
}) => {
  await fightOfSwappedSave(page);
  const cards = await page.locator(".answers > .answer").textContent();
  const file = await saveToml(page);
  expect(String(file)).toMatch(/^# Made with a ROM/);

  const stranger = await openElsewhere(page, browser);
  await expect(page.locator("#toast")).toContainText("It does not hold a ROM");
  await expect(stranger.getByRole("note")).toContainText("This was made with a ROM");
  // A save that is merely kept must not replace the link's party when the ROM arrives.
  await drop(stranger, "Save file", "other.srm", data("ff6/sample.srm"));
  await expect(stranger.getByText("Drop the ROM too")).toBeVisible();
  await stranger.reload();
  await drop(stranger, "ROM", "mine.sfc", ff6Rom());
  await expect(stranger.locator(".answers > .answer")).toHaveText(cards);
  await expect(stranger.getByRole("note")).toBeHidden();

  await press(stranger, "Start blank");
  await expect(stranger.locator(".answers")).toContainText("Add a member");
  await openToml(stranger, file);
  await expect(stranger.locator(".answers > .answer")).toHaveText(cards);
  await stranger.close();
});

test("two browser tabs each keep their own disk and party", async ({ page, context }) => {
  await open(page, "patch");
  await drop(page, "Disk image", "first.dsk", data("os9/ss35.dsk"));
  await expect(verdict(page)).toContainText("will change");
  const second = await context.newPage();
  await open(second, "patch");
  await drop(second, "Disk image", "second.dsk", data("os9/already-patched.dsk"));
  await expect(verdict(second)).toContainText("Nothing needs to change");
  await open(second, "ff6-battle");
  await field(group(second, "Member 1"), "Name").fill("Kefka");

  await page.reload();
  await expect(page.locator(".held")).toContainText("first.dsk");
  await expect(verdict(page)).toContainText("will change");
  await open(page, "ff6-battle");
  await expect(field(group(page, "Member 1"), "Name")).not.toHaveValue("Kefka");
});

test("every tab with fields marks its example, and can start blank", async ({ page }) => {
  for (const view of ["ff6-battle", "ff6-action", "ff6-route", "rogue", "deathlord"]) {
    await open(page, view);
    await expect(page.locator(".origin")).toHaveText("Example");
    await press(page, "Start blank");
    await expect(page.locator(".origin")).toBeEmpty();
    await settled(page);
    await expect(page.locator(".verdict, .fault, .jobs")).toHaveCount(0);
    await press(page, "Undo");
    await expect(page.locator(".origin")).toHaveText("Example");
  }
});

test("what is set in a folded panel shows on its title", async ({ page }) => {
  await open(page, "deathlord");
  await unfold(page, "Monsters and versions");
  await field(page, "A monster’s to-hit rating").fill("9");
  await unfold(page, "Monsters and versions");
  await expect(page.getByText("A monster’s to-hit rating: 9")).toBeVisible();
});

test("a ROM that is still being read as another file opens reaches that file's answer", async ({
  page,
}) => {
  await openBlankRoute(page);
  await page.evaluate(() => {
    const read = File.prototype.arrayBuffer;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    File.prototype.arrayBuffer = async function () {
      if (this.name === "slow.sfc") await released;
      return read.call(this);
    };
  });
  await drop(page, "ROM", "slow.sfc", ff6Rom());
  await expect(page.locator(".drop[aria-busy]")).toContainText("ROM");
  await openToml(page, data("cases/page/charm-and-resets.toml"));
  await expect(page.getByRole("alert")).toContainText("ROM");
  await page.evaluate(() => window.release());
  await expect(page.locator(".sheet")).toContainText("Brawler");
  await expect(page.locator(".held").first()).toContainText("slow.sfc");
});
