import { button, byId, dialog, download, element, onClick, onSubmit } from "./dom";
import type { Game, SaveEntry } from "./module";
import { notify } from "./notices";
import type { Play } from "./play";

/** The dialog of named saves, and of positions as files. */
export class Saves {
  private readonly box = dialog("saves", () => this.list());
  private readonly name = byId("save-name", HTMLInputElement);
  private readonly upload = byId("upload", HTMLInputElement);

  constructor(
    private readonly game: Game,
    private readonly play: Play,
  ) {
    onSubmit("save-form", () => this.save());
    onClick("download-position", () => this.download(""));
    onClick("upload-position", () => this.upload.click());
    this.upload.addEventListener("change", () => {
      this.importFile().catch(() => notify("The file cannot be read."));
    });
  }

  private list(): void {
    byId("saves", HTMLElement).replaceChildren(...this.game.saves().map((save) => this.row(save)));
  }

  private row({ name, room, turns, time }: SaveEntry): HTMLElement {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const details = element("span", "aside", `${room} · ${turns} ${turns === 1 ? "turn" : "turns"} · ${when}`);
    // Deleting cannot be undone, so it takes two presses.
    const remove = button("Delete", `Delete ${name}`, () => {
      const sure = button("Really delete", `Really delete ${name}`, () => this.remove(name));
      remove.replaceWith(sure);
      sure.focus();
    });
    const actions = element(
      "div",
      "row",
      button("Restore", `Restore ${name}`, () => this.restore(name)),
      button("Download", `Download ${name}`, () => this.download(name)),
      remove,
    );
    return element("li", "", element("div", "save-text", element("strong", "", name), details), actions);
  }

  private save(): void {
    if (this.play.act(() => this.game.save(this.name.value))) {
      this.name.value = "";
      this.list();
    }
  }

  private restore(name: string): void {
    if (this.play.act(() => this.game.restore(name))) {
      this.box.close();
    }
  }

  private remove(name: string): void {
    this.play.act(() => {
      this.game.delete(name);
      return null;
    });
    this.list();
    this.box.querySelector("button")?.focus();
  }

  /** Downloads a save, or with no name the present position. */
  private download(name: string): void {
    const file = this.game.export(name);
    if ("error" in file) {
      notify(file.error);
    } else {
      download(name || "position", "tap", file);
    }
  }

  private async importFile(): Promise<void> {
    const file = this.upload.files?.[0];
    if (!file) {
      return;
    }
    // One byte too many is enough to have it refused.
    const data = new Uint8Array(await file.slice(0, this.game.maxUpload() + 1).arrayBuffer());
    this.upload.value = "";
    if (this.play.act(() => this.game.import(file.name, data))) {
      this.box.close();
    }
  }
}
