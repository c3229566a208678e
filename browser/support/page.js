// The fixtures of every page test, and what a user does to the page.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { BINARY, startServe, startStaticHost } from "./hosts.js";

export { expect };

export const test = base.extend({
  form: ["site", { option: true, scope: "worker" }],
  expectedError: [undefined, { option: true }],
  host: [
    async ({ form }, use) => {
      const host = await (form === "serve" ? startServe() : startStaticHost());
      await use(host);
      host.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ host }, use) => use(host.url),

  // A test fails on any console error, any dialog, and any request to another site.
  page: async ({ page, context, expectedError }, use) => {
    const faults = [];
    context.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    context.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults.filter((fault) => !expectedError || !fault.includes(expectedError))).toEqual([]);
  },
});

/** A flag, a request's key or one of Rust's types. The page has its own words for each. */
const JARGON = /(?<![\w-])--[a-z]+|`|\b[a-z]+_[a-z_]+\b|\b[ui](8|16|32|64)\b|undefined|\[object/;

/** Waits until every answer is up to date, and checks that none of it is in jargon. */
export async function settled(page) {
  await expect(page.locator(".answers :is(.card, iframe, .fault)").first()).toBeVisible();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  const text = await page.locator("body").textContent();
  const jargon = new RegExp(`.{0,60}(${JARGON.source}).{0,30}`).exec(text)?.[0];
  expect(jargon).toBeUndefined();
}

export async function open(page, view) {
  await page.goto(`#${view}`);
  await expect(page.locator(`.bench.${view}`)).toBeVisible();
  await settled(page);
}

/** Opens the route tab without waiting for its example's plan. */
export async function openBlankRoute(page) {
  await page.goto(`#ff6-route/1/${packed({ route: {} })}`);
  await expect(page.locator(".answers")).toContainText("Add a leg");
}

/** Drags a file onto the drop zone with this label. */
export async function drop(page, label, name, contents) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    },
    [name, Buffer.from(contents).toString("base64")],
  );
  const zone = page.locator(".drop", { has: page.getByLabel(label, { exact: true }) });
  await page.locator(".panel", { has: zone }).dispatchEvent("dragenter", { dataTransfer });
  await expect(zone).toBeVisible();
  await zone.dispatchEvent("drop", { dataTransfer });
}

/** Presses a button, and gives the file that it downloads. */
export async function download(page, name) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name, exact: true }).click();
  const file = await started;
  return { name: file.suggestedFilename(), contents: await readFile(await file.path()) };
}

export async function saveToml(page) {
  const button = page.getByRole("button", { name: "Save as TOML" });
  if (!(await button.isVisible())) await unfold(page, "Examples and TOML files");
  return (await download(page, "Save as TOML")).contents;
}

/** What axe-core finds fault with. */
export async function accessibilityFaults(page) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  return (await axe.analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export async function copyLink(page) {
  await page.bringToFront();
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator("#toast")).toContainText("Link copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The page's link, opened by someone who has never been here. */
export async function openElsewhere(page, browser) {
  const link = await copyLink(page);
  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(stranger.locator("#toast")).toContainText("Opened the link");
  return stranger;
}

/** Opens a TOML file in the tab that is open. */
export async function openToml(page, contents, name = "file.toml") {
  await drop(page, "Open TOML", name, contents);
  await expect(page.locator("#toast")).toContainText(`Opened ${name}`);
}

/** JSON's keys as a TOML file. */
export function toml(keys) {
  const pairs = (table) => Object.entries(table).map(([key, item]) => `"${key}" = ${value(item)}`);
  const value = (item) => {
    if (Array.isArray(item)) return `[${item.map(value).join(", ")}]`;
    return typeof item === "object" ? `{ ${pairs(item).join(", ")} }` : JSON.stringify(item);
  };
  return pairs(keys).join("\n");
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const group = (page, name) => page.getByRole("group", { name, exact: true });
export const rows = (page, name) => page.getByRole("table", { name }).locator("tbody tr");
export const unfold = (scope, title) =>
  scope.locator("summary", { hasText: new RegExp(`^${title}`) }).click();

export function commandLineText(args, input) {
  return String(execFileSync(BINARY, args, { input, stdio: "pipe", maxBuffer: 1 << 26 }));
}

/** What the command line makes of a file that the page wrote. */
export function commandLine(args, input) {
  return JSON.parse(commandLineText([...args, "--format", "json"], input));
}

/** The path of a file that lasts as long as the test. */
export function fileOnDisk(name, contents) {
  const path = base.info().outputPath(name);
  writeFileSync(path, contents);
  return path;
}

/** A view's state as a link holds it. */
export const packed = (state) => deflateSync(JSON.stringify(state)).toString("base64url");
