// The page's script shows what the module tells it to, and passes on what the player does. It has no rule of the game.

import { byId, dialog, download, onClick, onSubmit } from "./dom";
import { showMap } from "./map";
import { canRunModule, type Game, openGame } from "./module";
import { warnOfStorage } from "./notices";
import { Play } from "./play";
import { Saves } from "./saves";
import { setting } from "./settings";
import { SafeStorage } from "./storage";

/** A phone's keyboard covers the page without shrinking it, unless the page follows the visual viewport. */
function stayAboveKeyboard(): void {
  const viewport = visualViewport;
  if (!viewport) {
    return;
  }
  const fit = (): void => {
    const zoomed = viewport.scale > 1.01;
    document.body.style.height = zoomed ? "" : `${viewport.height}px`;
    document.body.style.top = zoomed ? "" : `${viewport.offsetTop}px`;
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}

function setUpMenu(game: Game, play: Play): void {
  const menu = dialog("menu");
  onClick("download-transcript", () => download(`${document.title} transcript`, "txt", game.transcript()));
  onClick("download-tape", () => download(document.title, "tap", game.tape()));
  onClick("restart", () => {
    menu.close();
    play.restart();
  });
}

/** Keeps the lines that are entered while the module starts. The function that it returns gives them up. */
function catchEarlyLines(): () => string[] {
  const lines: string[] = [];
  const listening = new AbortController();
  const input = byId("command", HTMLInputElement);
  const keep = (): void => {
    lines.push(input.value);
    input.value = "";
  };
  onSubmit("command-form", keep, { signal: listening.signal });
  return () => {
    listening.abort();
    return lines;
  };
}

async function start(): Promise<void> {
  const storage = new SafeStorage(warnOfStorage);
  setting(storage, "theme", ["auto", "light", "dark"], (theme) => (document.documentElement.dataset.theme = theme));
  stayAboveKeyboard();
  const earlyLines = catchEarlyLines();

  const game = await openGame(storage);
  const play = new Play(game);
  setting(storage, "view", ["reading", "spectrum"], (view) => play.setView(view));
  new Saves(game, play);
  dialog("map", () => showMap(game.map()));
  setUpMenu(game, play);
  for (const line of earlyLines()) {
    play.enter(line);
  }
}

// Until the root has this class the page says that it cannot run, which covers a browser too old to parse this.
const running = "running";

if (canRunModule() && "HTMLDialogElement" in window) {
  document.documentElement.classList.add(running);
  document.addEventListener("DOMContentLoaded", () => {
    start().catch((error: unknown) => {
      document.documentElement.classList.remove(running);
      byId("unsupported", HTMLElement).append(` (${String(error)})`);
    });
  });
}
