import { Display } from "./display";
import { button, byId, onClick, openDialog } from "./dom";
import { Field } from "./field";
import type { Choice, Failure, Game, Phase, Status } from "./module";
import { clearNotices, notify } from "./notices";
import { Runner } from "./runner";
import { Story } from "./story";

export type View = "reading" | "spectrum";

const placeholders: Record<Phase, string> = {
  busy: "",
  command: "Type a command",
  hold: "Tap, or press a key",
  confirm: "Answer the question",
  name: "Type a name",
  over: "The game has ended",
};

/** How often the story is brought up to date within a turn. Less often spares a screen reader half sentences. */
const storyMilliseconds = 1000;

/** A mark for the benchmark. */
const firstPrompt = "first prompt";

/** The game as the player sees and drives it. */
export class Play {
  private readonly runner: Runner;
  private readonly story: Story;
  private readonly field: Field;
  private readonly screen: Display;
  private readonly picture: Display;
  private readonly pictureCanvas = byId("picture", HTMLCanvasElement);
  private readonly choices = byId("choices", HTMLElement);
  private readonly undoButton = onClick("undo", () => this.act(() => this.game.undo()));

  private view: View = "reading";
  /** The loading screen, until the player's first key or tap. */
  private cover = document.getElementById("cover");
  private shown = { phase: "", picture: 0, choices: "", at: 0 };

  constructor(private readonly game: Game) {
    this.runner = new Runner(game, () => this.afterSlice());
    this.story = new Story(!game.begun());
    this.screen = new Display(byId("screen", HTMLCanvasElement), game.palette());
    this.picture = new Display(this.pictureCanvas, game.palette());
    this.field = new Field({ enter: (line) => this.enter(line), edit: (line) => this.edit(line) });
    this.listen();
    if (game.begun()) {
      this.removeCover();
    }
    this.update();
    this.field.rememberEarlier(this.story.commands());
    this.focusField();
  }

  setView(view: View): void {
    this.view = view;
    document.body.dataset.view = view;
    byId("pages", HTMLElement).tabIndex = view === "reading" ? 0 : -1;
    this.update();
  }

  /** Does something to the game, shows the result, and reports whether it worked. */
  act(action: () => Failure | null): boolean {
    clearNotices();
    const failure = action();
    if (!failure) {
      this.story.markRead();
      this.removeCover();
    }
    this.update();
    if (failure) {
      notify(failure.error);
    }
    return !failure;
  }

  restart(): void {
    this.act(() => {
      this.game.restart();
      return null;
    });
  }

  enter(line: string): boolean {
    if (line.trim() === "" && this.cover) {
      this.proceed();
      return true;
    }
    return this.act(() => this.game.enter(line));
  }

  private edit(line: string): void {
    this.proceed();
    if (line === " ") {
      // The space bar has only ended a HOLD.
      this.field.input.value = "";
      return;
    }
    this.game.draft(line);
    this.runner.wake();
  }

  /** Answers a tap or a key, which ends the loading screen or a HOLD. */
  private proceed(): void {
    if (this.cover) {
      this.removeCover();
      this.update();
      this.story.leaveTitlePage();
    } else if (this.game.phase() === "hold") {
      this.game.continue();
      this.story.markRead();
      this.update();
    }
  }

  private listen(): void {
    byId("stage", HTMLElement).addEventListener("click", () => {
      if (getSelection()?.type !== "Range") {
        this.proceed();
        this.focusField();
      }
    });
    // A button that took the focus would close a phone's keyboard.
    for (const control of [this.choices, ...document.querySelectorAll("#command-form button")]) {
      control.addEventListener("mousedown", (event) => event.preventDefault());
    }
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  private onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (openDialog() || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const inField = target === this.field.input;
    const pressesButton = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
    if (inField && (key === "PageUp" || key === "PageDown")) {
      this.story.scrollByPages(key === "PageUp" ? -1 : 1);
    } else if (!inField && key === "Enter" && !pressesButton) {
      event.preventDefault();
      this.proceed();
      this.field.input.focus();
    } else if (!inField && key.length === 1 && !pressesButton) {
      // The key then goes to the field.
      this.field.input.focus();
    }
  }

  /** On a touch screen the focus would bring up the keyboard, so there the player chooses when. */
  private focusField(): void {
    if (!matchMedia("(pointer: coarse)").matches) {
      this.field.input.focus({ preventScroll: true });
    }
  }

  private removeCover(): void {
    this.cover?.remove();
    this.cover = null;
  }

  private afterSlice(): void {
    const phase = this.game.phase();
    const midTurn = phase === this.shown.phase && (phase === "busy" || phase === "hold");
    if (!midTurn || performance.now() > this.shown.at + storyMilliseconds) {
      this.showStatus(this.game.status());
    }
    this.showScreen();
  }

  private update(): void {
    this.runner.realTime = this.view === "spectrum" && !this.cover;
    this.runner.holdsPaused = this.cover !== null;
    this.showStatus(this.game.status());
    this.showScreen();
    this.runner.wake();
  }

  private showScreen(): void {
    const bitmap = this.view === "spectrum" ? this.game.screen() : null;
    if (bitmap) {
      this.screen.show(bitmap);
    }
  }

  private showStatus(status: Status): void {
    if (status.phase === "command" && performance.getEntriesByName(firstPrompt).length === 0) {
      performance.mark(firstPrompt);
    }
    this.shown.phase = status.phase;
    this.shown.at = performance.now();
    document.body.dataset.phase = status.phase;
    this.undoButton.disabled = !status.canUndo;
    if (this.view === "reading") {
      this.showPicture(status);
    }
    this.story.update(status.story);
    if (status.phase !== "busy") {
      this.field.input.placeholder = (status.phase === "command" && status.prompt) || placeholders[status.phase];
      this.showChoices(status);
    }
    if (status.notices.length > 0) {
      notify(status.notices.join(" "));
    }
  }

  private showPicture({ picture, room }: Status): void {
    this.pictureCanvas.hidden = picture === 0;
    this.pictureCanvas.setAttribute("aria-label", `Picture: ${room}`);
    if (picture !== this.shown.picture && picture !== 0) {
      this.picture.show(this.game.picture(picture));
    }
    this.shown.picture = picture;
  }

  private showChoices(status: Status): void {
    const buttons = this.buttonsFor(status);
    const labels = buttons.map((choice) => choice.textContent).join("\n");
    if (labels === this.shown.choices) {
      return;
    }
    this.shown.choices = labels;
    const hadFocus = this.choices.contains(document.activeElement);
    this.choices.replaceChildren(...buttons);
    if (hadFocus) {
      (buttons[0] ?? this.field.input).focus();
    }
  }

  private buttonsFor({ phase, choices }: Status): HTMLButtonElement[] {
    if (this.cover) {
      return [mainButton("Begin", () => this.proceed())];
    }
    if (phase === "hold") {
      return [mainButton("Continue", () => this.proceed())];
    }
    if (phase === "over") {
      return [mainButton("Play again", () => this.restart())];
    }
    return choices.map((choice) => button(choice.label, spokenLabel(choice), () => this.enter(choice.command)));
  }
}

function mainButton(text: string, action: () => void): HTMLButtonElement {
  const made = button(text, text, action);
  made.className = "main";
  return made;
}

/** A button that shows only NE is called by its whole word too. */
function spokenLabel({ label, command }: Choice): string {
  return label.length < command.length ? `${label}, ${command}` : label;
}
