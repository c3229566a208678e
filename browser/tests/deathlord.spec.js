import { data, dataJson, HOSTILE, vectors } from "../support/data.js";
import {
  commandLine,
  drop,
  expect,
  field,
  group,
  open,
  openToml,
  press,
  rows,
  saveToml,
  test,
  toml,
  unfold,
} from "../support/page.js";

test.beforeEach(({ page }) => open(page, "deathlord"));

test("a dropped save fills the party, which the command line reads back whole", async ({
  page,
}) => {
  const { members, party_name, leader } = dataJson("deathlord/sample-party.expected.json");
  await drop(page, "Save", "game.aws.yaml", data("deathlord/sample-party-iie.aws.yaml"));
  await expect(rows(page, "Searching")).toContainText(members.map(({ name }) => name));
  await expect(page.locator(".evidence").first()).toContainText("published");
  const contents = await saveToml(page);
  const reply = commandLine(["deathlord", "party", "-"], contents);
  expect(reply).toMatchObject({ members, party_name, leader });
});

test("a typed member's odds are the published ones, and decide who smashes", async ({ page }) => {
  const smashes = vectors("deathlord-checks").filter(({ input }) => input.check === "smash");
  const best = smashes.reduce((a, b) => (b.expect.successes > a.expect.successes ? b : a));
  await page.getByRole("button", { name: "Add member" }).click();
  const member = group(page, "Member 5");
  await field(member, "Name").fill("Oni");
  await field(member, "STR").fill(String(best.input.str));
  await field(member, "SIZ").fill(String(best.input.siz));
  const row = rows(page, "Smashing a door").last();
  await expect(row).toContainText(`${best.expect.successes}/256`);
  await expect(row.locator(".bar")).toHaveCSS("--share", String(best.expect.successes / 256));
  await expect(page.locator(".jobs")).toContainText("Smashes doorsOni");
});

test("the leader stays so when renamed, and can be changed or removed", async ({ page }) => {
  const leader = async () => commandLine(["deathlord", "party", "-"], await saveToml(page)).leader;
  await field(group(page, "Member 3"), "Leader").check();
  await field(group(page, "Member 3"), "Name").fill("Ishi");
  await page.getByRole("button", { name: "Remove member 1" }).click();
  expect(await leader()).toBe(1);
  await page.getByRole("button", { name: "Remove member 2" }).click();
  await expect(rows(page, "Searching")).toHaveCount(2);
  await expect(page.locator(".fault")).toHaveCount(0);
});

test("a name in a dropped party stays text", async ({ page }) => {
  const member = `name = "${HOSTILE}", race = "elf", class = "thief", level = 1`;
  await drop(page, "Save", "party.toml", `members = [{ ${member}, str = 9, siz = 9, dex = 9 }]`);
  await expect(page.locator(".jobs")).toContainText(HOSTILE);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("where the sources disagree, the page says what the terminal says", async ({ page }) => {
  const thief = { race: "elf", class: "thief", str: 9, siz: 9, has_lock_pick: true };
  const members = [
    { ...thief, name: "Old", level: 30, dex: 18 },
    { ...thief, name: "Young", level: 8, dex: 16 },
  ];
  await openToml(page, toml({ members }));
  const reply = commandLine(["deathlord", "party", "-"], toml({ members }));
  const best = reply.jobs.map(({ lockpick }) => lockpick.member);
  expect(best).toEqual([0, 1]);
  const headline = page.locator(".card").first();
  for (const line of [reply.disagreement, ...reply.advice])
    await expect(headline).toContainText(line);
  for (const [column, member] of best.entries()) {
    const cells = rows(page, "Picking a lock").locator(`td:nth-child(${column + 2})`);
    await expect(cells.getByRole("img", { name: "best" })).toHaveCount(1);
    await expect(cells.nth(member)).toContainText("★");
  }

  await unfold(page, "Monsters and versions");
  await field(page, "A monster’s to-hit rating").fill("9");
  await expect(headline).toContainText("need an AC, and none is given for Old");
});

test("a save keeps the settings, and its warning goes with its party", async ({ page }) => {
  await unfold(page, "Monsters and versions");
  await page.getByLabel("Deathlord Relorded").check();
  const disk = Buffer.from(data("deathlord/sample-party.woz"));
  // The image's own checksum.
  disk[8] ^= 1;
  await drop(page, "Save", "a.woz", disk);
  await expect(page.locator(".caution").first()).toContainText("fails its CRC");
  await expect(page.getByLabel("Deathlord Relorded")).toBeChecked();
  await expect(rows(page, "Searching").first()).toContainText("256/256");
  await press(page, "Remove member 1");
  await expect(page.locator(".answers")).not.toContainText("fails its CRC");
});
