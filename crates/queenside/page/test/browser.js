// Runs the real command, and opens what it wrote in a real Chromium.
// QUEENSIDE and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "queenside-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function queenside(...args) {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" };
  return execFileSync(process.env.QUEENSIDE, args.map(String), options);
}

// Fails if, during `use`, the page says anything on the console, throws, opens a dialog or asks
// for any address but its own.
export async function inFile(name, use, options = {}) {
  const address = pathToFileURL(join(folder, name)).href;
  const page = await browser.newPage({ offline: true, ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    if (request.url().split("#")[0] !== address) complaints.push(`request: ${request.url()}`);
  });
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

export function inTrace(args, use, options) {
  queenside("trace", ...args, "--output", "trace.html");
  return inFile("trace.html", use, options);
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

export async function position(page) {
  return Number(await page.inputValue("#position"));
}

export async function press(page, key, times = 1) {
  for (let time = 0; time < times; time++) await page.keyboard.press(key);
}
