import { byId, onClick, onSubmit } from "./dom";

export interface FieldEvents {
  /** Returns whether the line was taken. */
  enter(line: string): boolean;
  edit(line: string): void;
}

/** The field for commands, with its history. */
export class Field {
  readonly input = byId("command", HTMLInputElement);
  private history: string[] = [];
  /** How many lines back the field is showing. At 0 it shows the new line, which `unfinished` keeps meanwhile. */
  private back = 0;
  private unfinished = "";

  constructor(private readonly events: FieldEvents) {
    onSubmit("command-form", () => this.submit());
    onClick("recall", () => this.recall(1));
    this.input.addEventListener("input", () => events.edit(this.input.value));
    this.input.addEventListener("keydown", (event) => {
      if (!event.isComposing && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
        event.preventDefault();
        this.recall(event.key === "ArrowUp" ? 1 : -1);
      }
    });
  }

  /** Puts lines from an earlier visit into the history. */
  rememberEarlier(lines: string[]): void {
    this.history = [...lines, ...this.history];
  }

  private submit(): void {
    const line = this.input.value;
    if (!this.events.enter(line)) {
      return;
    }
    if (line.trim() !== "" && line !== this.history.at(-1)) {
      this.history.push(line);
    }
    this.back = 0;
    this.input.value = "";
  }

  private recall(step: number): void {
    if (this.back === 0) {
      this.unfinished = this.input.value;
    }
    this.back = Math.min(Math.max(this.back + step, 0), this.history.length);
    this.input.value = this.history[this.history.length - this.back] ?? this.unfinished;
    this.events.edit(this.input.value);
  }
}
