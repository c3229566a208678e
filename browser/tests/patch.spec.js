import { createHash } from "node:crypto";
import { data, dataJson, zip } from "../support/data.js";
import { download, drop, expect, field, open, press, rows, test } from "../support/page.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

test.beforeEach(({ page }) => open(page, "patch"));

test("a dropped disk is patched just as the preview says, and back again", async ({ page }) => {
  const { patched_sha256 } = dataJson("os9/expected.json").images[0];
  const original = data("os9/ss35.dsk");
  await drop(page, "Disk image", "rogue.dsk", original);
  await expect(rows(page, "Changes").first()).toContainText("$26$20");
  const patched = await download(page, "Download the image");
  expect([patched.name, sha256(patched.contents)]).toEqual(["rogue-patched.dsk", patched_sha256]);

  const offsets = await rows(page, "Changes").locator("td:first-child").allTextContents();
  const changed = [...original.keys()].filter((at) => original[at] !== patched.contents[at]);
  expect(offsets.map((text) => Number.parseInt(text.slice(1), 16))).toEqual(changed);
  expect(String((await download(page, "BPS patch")).contents)).toMatch(/^BPS1/);

  await drop(page, "Disk image", patched.name, patched.contents);
  await expect(page.locator(".verdict")).toContainText("Nothing needs to change");
  await field(page, "Take the patch out").check();
  expect((await download(page, "Download the image")).contents.equals(original)).toBe(true);
});

test("a zip of several offers a choice, which does not stick to the next file", async ({
  page,
}) => {
  const disks = { "a.dsk": data("os9/ss35.dsk"), "b.dsk": data("os9/already-patched.dsk") };
  await drop(page, "Disk image", "both.zip", zip(disks));
  await press(page, "b.dsk");
  await expect(page.locator(".verdict")).toContainText("Nothing needs to change");
  await drop(page, "Disk image", "one.zip", zip({ "c.dsk": disks["a.dsk"] }));
  await expect(page.locator(".verdict")).toContainText("will change");
  await expect(page.locator(".fault")).toHaveCount(0);
});

test("a damaged disk is refused beside its drop zone, and the last one goes", async ({ page }) => {
  await drop(page, "Disk image", "rogue.dsk", data("os9/ss35.dsk"));
  await expect(page.locator(".verdict")).toContainText("will change");
  await field(page, "Disk image").setInputFiles({
    name: "bad.dsk",
    mimeType: "",
    buffer: data("os9/bad-crc.dsk"),
  });
  await expect(page.locator(".slot").getByRole("alert")).toContainText("CRC");
  await expect(page.getByRole("button", { name: "Download the image" })).toHaveCount(0);
  await expect(page.locator(".held")).toBeEmpty();
});
