import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import axe from "axe-core";
import { build, demo, folder, launch, Player, project, sizes, write, zxgac } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const millSource = readFileSync(join(project, "internal/ui/web/testdata/mill.adv"), "utf8");
const mill = write("mill.adv", millSource);
const millPage = build(mill, "mill.html");
const demoPage = build(demo, "demo.html");

const corpus = process.env.ZXGAC_CORPUS ?? "";
const ransom = join(corpus, "gac/gac-side-b.tzx");

const squeeze = (text) => text.replace(/\s/g, "");

async function arrive(t, options) {
  const player = await Player.arrive(browser, options);
  t.after(() => player.leave());
  return player;
}

/** Plays a walkthrough to its end, and compares the story with what the terminal prints. */
async function win(player, url, game, walkthrough) {
  const script = readFileSync(walkthrough, "utf8");
  // This makes the page's random word 1, as it is in the terminal.
  await player.page.addInitScript(() => (Math.random = () => 1 / 65536));
  await player.open(url);
  await player.say("", ...script.trim().split("\n"));
  assert.equal(await player.settle(), "over");

  const play = (input) => zxgac(["play", game, "--runtime", "builtin"], input);
  const prompt = play("").trim().split("\n").at(-1);
  assert.equal(squeeze((await player.story()).join("")), squeeze(play(script).replaceAll(prompt, "")));
}

async function checkAccessibility(player) {
  if (!(await player.page.evaluate(() => "axe" in window))) {
    await player.page.evaluate(axe.source);
  }
  const { violations } = await player.page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`), []);
}

for (const [size, options] of Object.entries(sizes)) {
  describe(size, () => {
    test("the demo is won, with the terminal's text", async (t) => {
      await win(await arrive(t, options), demoPage, demo, join(demo, "../tests/walkthrough.txt"));
    });

    test("Ransom is won, with the terminal's text", { skip: !existsSync(ransom) && "there is no corpus" }, async (t) => {
      await win(await arrive(t, options), build(ransom, "ransom.html"), ransom, join(corpus, "gac/walkthroughs/ransom.txt"));
    });

    test("nothing is lost", async (t) => {
      const player = await arrive(t, options);
      await player.open(millPage);
      await player.say("get lamp");
      await player.press("N, north");
      const story = await player.story();
      await player.reload();
      assert.deepEqual(await player.story(), story);
      await player.press("Previous command");
      assert.equal(await player.page.inputValue("#command"), "north");
      await player.page.fill("#command", "");

      await player.press("Saves");
      await player.page.getByLabel("Name of the save").fill("yard");
      await player.press("Save");
      await player.press("Close");
      await player.press("Undo");
      assert.deepEqual(await player.story(), story.slice(0, -2));
      await player.press("Saves");
      await player.press("Restore yard");
      assert.match(await player.lastReply(), /^You are in the yard/);

      await player.press("Saves");
      const position = await player.download("Download position");
      const played = zxgac(["play", mill], `/restore ${position}\nget lamp\nget piña\ns\n/save back\n`);
      assert.match(played, /You have it\.[^]*Done\./);
      await player.page.setInputFiles("#upload", write("junk.tap", "junk"));
      assert.match(await player.notice(), /junk\.tap/);
      await player.page.setInputFiles("#upload", join(folder, "back.tap"));
      await player.page.getByText("Restored “back.tap”").waitFor();
      await player.say("get PIÑA");
      assert.equal(await player.lastReply(), "You have it.");

      await player.press("Menu");
      const transcript = readFileSync(join(folder, await player.download("Download transcript")), "utf8");
      assert.match(transcript, /> get lamp\nDone\./);
      assert.match(zxgac(["play", await player.download("Download tape")], "north\n"), /You are in the yard/);
    });

    test("a HOLD, QUIT's question, and the game's own SAVE and LOAD", async (t) => {
      const player = await arrive(t, options);
      await player.open(millPage);
      await player.page.getByRole("textbox").first().fill("sleep");
      await player.press("Enter");
      assert.equal(await player.lastReply(), "You doze.");
      await (player.touch ? player.page.tap("#pages") : player.page.keyboard.press("Space"));
      await player.page.getByText("You wake.").waitFor();

      await player.say("save", "mill", "north", "load", "mill");
      assert.match(await player.lastReply(), /You are in the mill/);
      await player.say("quit");
      await player.press("No");
      await player.say("quit");
      await player.press("Yes");
      assert.match(await player.lastReply(), /You scored 0/);
      await player.press("Play again");
      assert.match(await player.lastReply(), /You are in the mill/);
    });

    test("both views and every dialog are accessible", async (t) => {
      const player = await arrive(t, { ...options, colorScheme: size === "phone" ? "dark" : "light" });
      await player.open(demoPage);
      await checkAccessibility(player);
      await player.press("Begin");
      await player.say("north");
      assert.equal(await player.page.getByRole("img", { name: /^Picture: .*sitting room/ }).count(), 1);
      for (const steps of [[], ["Map"], ["Close", "Saves", "Save"], ["Close", "Menu"], ["Close", "Spectrum"]]) {
        for (const name of steps) {
          await player.press(name);
        }
        await checkAccessibility(player);
      }
      assert.match(await player.page.getByRole("log").textContent(), /sitting room/);
    });
  });
}

test("the field stays in sight when a keyboard takes half the screen", async (t) => {
  const player = await arrive(t, sizes.phone);
  await player.open(demoPage);
  await player.say("north", "south", "north");
  await player.page.setViewportSize({ width: 390, height: 400 });
  await player.page.waitForFunction(() => {
    const [reply, field] = ["#story p:last-child", "#command"].map((name) => document.querySelector(name).getBoundingClientRect());
    return reply.top > 0 && reply.bottom < field.top && field.bottom <= 400 && field.right <= 390;
  });
});

test("markup stays text", async (t) => {
  const markup = `</title></script><img src=x onerror=alert(1)><!--&amp;'`;
  const source = millSource
    .replace(`"The Mill"`, `"${markup}"\nauthor "\\">${markup}"\nblurb "${markup}"`)
    .replace("You are in the mill.", `<b>Mill</b> ${markup}`);
  const player = await arrive(t, sizes.desktop);
  await player.open(build(write("markup.adv", source), "markup.html"));
  await player.say("<i>north</i>", "save", "<u>x</u>");
  await player.press("Map");
  await player.press("Close");
  await player.press("Saves");

  assert.equal(await player.page.title(), markup);
  assert.equal(await player.page.textContent("h1"), markup);
  assert.equal(await player.page.getAttribute("meta[name=author]", "content"), `">${markup}`);
  assert.ok((await player.story())[0].startsWith(`<b>Mill</b> ${markup}`));
  assert.equal(await player.page.textContent("#saves strong"), "<u>x</u>");
  assert.equal(await player.page.locator("img, b, i, u").count(), 0);
});

test("on a site, games keep their saves apart, and in a sandboxed frame a game plays on", async (t) => {
  build(write("other.adv", millSource.replace("6F1B7C52", "00000000")), "other.html");
  build(write("mill2.adv", millSource.replace("in the yard", "in the new yard")), "mill2.html");
  write("frame.html", `<!doctype html><link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="mill.html" width="800" height="600"></iframe>`);
  const server = createServer((request, response) => response.end(readFileSync(join(folder, request.url))));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}/`;

  const player = await arrive(t, sizes.desktop);
  await player.open(site + "mill.html");
  await player.say("north", "save", "yard");
  await player.open(site + "other.html");
  await player.say("load", "yard");
  assert.equal(await player.notice(), "There is no save called “yard”.");
  await player.open(site + "mill2.html");
  await player.say("south", "load", "yard");
  assert.match(await player.lastReply(), /in the new yard/);

  await player.page.goto(site + "frame.html");
  player.frame = player.page.frames()[1];
  await player.settle();
  assert.match(await player.frame.getByRole("alert").textContent(), /will not store the game/);
  await player.say("north", "save", "here", "south", "load", "here");
  assert.match(await player.lastReply(), /in the yard/);
  await player.press("Saves");
  await player.press("Save");
  assert.equal(await player.frame.locator("#saves li").count(), 2);
});

test("when the storage fills up, each save says that it is not stored, and the older ones stay", async (t) => {
  const player = await arrive(t, sizes.desktop);
  await player.open(millPage);
  await player.say("north", "save", "old", "south");
  await player.page.evaluate(() => {
    for (let size = 1 << 22, n = 0; size >= 1; n++) {
      try {
        localStorage.setItem(`filler${n}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await player.say("get lamp");
  await player.press("OK");
  await player.say("save", "new");
  assert.match(await player.notice(), /will not store “new”/);
  await player.reload();
  await player.say("load", "old");
  assert.match(await player.lastReply(), /in the yard/);
});

test("it rests at the prompt, and reduced motion stops FLASH", async (t) => {
  const player = await arrive(t, sizes.desktop);
  await player.open(millPage);
  await player.press("Spectrum");
  await player.say("up");
  await player.page.evaluate(() => {
    window.work = { frames: 0, draws: 0 };
    const run = zxgac.run;
    zxgac.run = (frames) => (work.frames++, run(frames));
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
      work.draws++;
      draw.apply(this, args);
    };
  });
  await player.page.waitForFunction(() => work.draws >= 2);
  await player.page.emulateMedia({ reducedMotion: "reduce" });
  await player.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const { draws } = await player.page.evaluate(() => work);
  await player.page.waitForTimeout(800);
  assert.deepEqual(await player.page.evaluate(() => work), { frames: 0, draws });
});

test("a browser that cannot run it says so", async (t) => {
  const withoutScript = await arrive(t, { javaScriptEnabled: false });
  const withoutWebAssembly = await arrive(t, {});
  await withoutWebAssembly.page.addInitScript(() => delete window.WebAssembly);
  for (const { page } of [withoutScript, withoutWebAssembly]) {
    await page.goto(millPage);
    assert.ok(await page.getByText("This browser cannot run the game").isVisible());
  }
});
