// Prints a figure and its unit on each line, for BenchmarkPageInChromium. The argument is an empty Go program, in Ascii85.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, demo, folder, launch, Player, sizes, write } from "./browser.js";

const starts = 5;
const browser = await launch();
const report = (value, unit) => console.log(value, unit);

/** Returns the median time at which a page makes a mark. */
async function timeTo(mark, url) {
  const times = [];
  for (let i = 0; i < starts; i++) {
    const { page } = await Player.arrive(browser, sizes.desktop);
    await page.goto(url);
    const time = await page.waitForFunction((name) => performance.getEntriesByName(name)[0]?.startTime, mark, { polling: 100 });
    times.push(await time.jsonValue());
    await page.context().close();
  }
  return times.sort((a, b) => a - b)[Math.floor(starts / 2)];
}

const demoPage = build(demo, "demo.html");
const html = readFileSync(join(folder, "demo.html"), "utf8");
report(html.length / 1e6, "MB");

const emptyModule = readFileSync(process.argv[2], "utf8");
const emptyPage = write("empty.html", html.replace(/(?<=<script id="module"[^>]*>)[^<]*/, () => emptyModule));
const toPrompt = await timeTo("first prompt", demoPage);
const toEmpty = await timeTo("module started", pathToFileURL(emptyPage).href);
report(toPrompt, "ms-to-prompt");
report(toEmpty, "ms-to-empty-go");
report(toPrompt / toEmpty, "times-empty-go");

/**
 * In the page: keeps the game busy with pictures and text for some time. Returns the frames that ran one by one, as
 * they do in real time, and how long they took.
 */
async function playFor(milliseconds) {
  const total = { frames: 0, seconds: 0 };
  let lastFrameAt;
  const run = zxgac.run;
  zxgac.run = (most) => {
    const now = performance.now();
    if (most === 1 && lastFrameAt !== undefined) {
      total.frames++;
      total.seconds += (now - lastFrameAt) / 1000;
    }
    lastFrameAt = most === 1 ? now : undefined;
    return run(most);
  };
  const end = performance.now() + milliseconds;
  while (performance.now() < end) {
    for (const line of ["north", "south"]) {
      document.getElementById("command").value = line;
      document.querySelector("#command-form [type=submit]").click();
      while (document.body.dataset.phase === "busy") {
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      lastFrameAt = undefined;
    }
  }
  zxgac.run = run;
  return total;
}

const player = await Player.arrive(browser, sizes.phone);
const devTools = await player.page.context().newCDPSession(player.page);
await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
await player.open(demoPage);
await player.press("Spectrum");
await player.press("Begin");
await player.page.evaluate(playFor, 5000);
const throttled = await player.page.evaluate(playFor, 10000);
report(throttled.frames / throttled.seconds, "frames/s-throttled");

// Processor time, unlike the figures above, does not depend on what else the computer is doing.
await devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
async function processorMilliseconds() {
  const { metrics } = await devTools.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}
let before = await processorMilliseconds();
const { frames, seconds } = await player.page.evaluate(playFor, 5000);
report(frames / seconds, "frames/s");
report(((await processorMilliseconds()) - before) / frames, "cpu-ms/frame");

const restSeconds = 5;
await player.page.waitForTimeout(2000);
before = await processorMilliseconds();
await player.page.waitForTimeout(1000 * restSeconds);
report(((await processorMilliseconds()) - before) / restSeconds, "cpu-ms/s-at-rest");
await browser.close();
