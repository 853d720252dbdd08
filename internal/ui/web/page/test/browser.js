// What the tests and the benchmark share. They need `zxgac` and `chromium` on the PATH, and cmd/zxgac/web_test.go runs them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const project = fileURLToPath(new URL("../../../../../", import.meta.url));
export const demo = join(project, "examples/sign-of-four/sign-of-four.adv");

export const folder = mkdtempSync(join(tmpdir(), "zxgac-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const sizes = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};

export function zxgac(args, input = "") {
  return execFileSync("zxgac", args, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
}

export function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** Builds a game, and returns the URL of its page. */
export function build(game, name) {
  zxgac(["build", game, "-q", "-o", name]);
  return pathToFileURL(join(folder, name)).href;
}

export function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Someone playing in a page, or in a frame of one. */
export class Player {
  /** Requests and errors, of which there should be none. */
  faults = [];

  static async arrive(browser, options) {
    const context = await browser.newContext(options);
    return new Player(await context.newPage(), options.hasTouch);
  }

  constructor(page, touch) {
    this.page = page;
    this.frame = page;
    this.touch = touch;
    page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("blob:") || this.faults.push(request.url()));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.message));
  }

  async open(url) {
    await this.page.goto(url);
    await this.settle();
  }

  async reload() {
    await this.open(this.page.url());
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  /** Waits until the game wants something of the player, and returns its phase. */
  async settle() {
    const body = this.frame.locator("body:not([data-phase=loading], [data-phase=busy])");
    return body.getAttribute("data-phase");
  }

  /** Types lines, and ends each HOLD with a key. */
  async say(...lines) {
    for (const line of lines) {
      await this.frame.focus("#command");
      await this.page.keyboard.insertText(line);
      do {
        await this.page.keyboard.press("Enter");
      } while ((await this.settle()) === "hold");
    }
  }

  async press(name) {
    const button = this.frame.getByRole("button", { name, exact: true });
    await (this.touch ? button.tap() : button.click());
    await this.settle();
  }

  /** Presses a button, and returns the name under which its file has been put in the folder. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    await file.saveAs(join(folder, file.suggestedFilename()));
    return file.suggestedFilename();
  }

  story() {
    return this.frame.locator("[role=log] p").allTextContents();
  }

  async lastReply() {
    return (await this.story()).at(-1);
  }

  notice() {
    return this.frame.locator(".notice:not(:empty)").textContent();
  }
}
