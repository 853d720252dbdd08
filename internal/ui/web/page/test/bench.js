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

// The Spectrum view, on a slow processor, is kept busy with pictures and text.
const player = await Player.arrive(browser, sizes.phone);
const devTools = await player.page.context().newCDPSession(player.page);
await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
await player.open(demoPage);
await player.press("Spectrum");
await player.press("Begin");
const speed = await player.page.evaluate(async () => {
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let frames = 0;
  let running = 0;
  let inTurns = 0;
  const run = zxgac.run;
  zxgac.run = (most) => {
    const start = performance.now();
    const done = run(most);
    frames += done;
    running += performance.now() - start;
    return done;
  };
  const playFor = async (milliseconds) => {
    frames = running = inTurns = 0;
    for (let turn = 0; inTurns < milliseconds; turn++) {
      const start = performance.now();
      document.getElementById("command").value = turn % 2 ? "south" : "north";
      document.querySelector("#command-form [type=submit]").click();
      while (document.body.dataset.phase === "busy") {
        await pause(5);
      }
      inTurns += performance.now() - start;
    }
  };
  await playFor(5000);
  await playFor(10000);
  return { shown: (1000 * frames) / inTurns, possible: (1000 * frames) / running };
});
report(speed.shown, "frames/s-throttled");
report(speed.possible, "frames/s-throttled-flat-out");

await devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
await devTools.send("Performance.enable");
const scriptSeconds = async () => (await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration").value;
const before = await scriptSeconds();
await player.page.waitForTimeout(2000);
report((1000 * ((await scriptSeconds()) - before)) / 2, "script-ms/s-at-rest");
await browser.close();
