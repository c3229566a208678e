import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The headless shell is the same engine with no window around it, and takes half the time. */
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";
const executablePath = process.env.CHROMIUM ?? execSync(FIND_CHROMIUM, { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  outputDir: "output/results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1400, height: 900 },
    actionTimeout: 20_000,
    // Each test would store the whole site anew.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  // Every test of the page runs in both of its forms.
  projects: [
    { name: "serve", use: { form: "serve" }, testIgnore: "site.spec.js" },
    { name: "site", use: { form: "site" }, testIgnore: "live.spec.js" },
  ],
});
