import { byId, element } from "./dom";
import type { StoryChange } from "./module";

/** The story's paragraphs, and how far they are scrolled. */
export class Story {
  private readonly log = byId("story", HTMLElement);
  private readonly pages = byId("pages", HTMLElement);
  /** The first thing that the player has not read. Scrolling stops short of hiding it. */
  private unread: HTMLElement | undefined;

  constructor(fromTitlePage: boolean) {
    if (fromTitlePage) {
      this.unread = this.pages.querySelector<HTMLElement>(".title-page") ?? undefined;
    } else {
      // A screen reader would otherwise read out the whole of the earlier visit.
      this.log.setAttribute("aria-live", "off");
    }
    // The picture comes and goes, and so does a phone's keyboard.
    new ResizeObserver(() => this.scroll()).observe(this.pages);
  }

  update({ drop, keep, add }: StoryChange): void {
    const paragraphs = [...this.log.children];
    const gone = [...paragraphs.slice(0, drop), ...paragraphs.slice(drop + keep)];
    for (const paragraph of gone) {
      paragraph.remove();
    }
    for (const { kind, text } of add) {
      const paragraph = element("p", kind, text);
      this.log.append(paragraph);
      if (kind !== "game" || !this.unread?.isConnected) {
        this.unread = paragraph;
      }
    }
    if (gone.length + add.length > 0) {
      this.scroll();
    }
  }

  leaveTitlePage(): void {
    this.unread = this.log.querySelector("p") ?? undefined;
    this.scroll();
  }

  markRead(): void {
    this.log.removeAttribute("aria-live");
    this.unread = undefined;
  }

  /** Returns what the player has typed, oldest first. */
  commands(): string[] {
    return [...this.log.querySelectorAll(".player")].map((paragraph) => paragraph.textContent);
  }

  scrollByPages(count: number): void {
    const overlap = 0.85;
    this.pages.scrollBy(0, count * this.pages.clientHeight * overlap);
  }

  private scroll(): void {
    const margin = 16;
    this.pages.scrollTop = this.unread?.isConnected ? this.unread.offsetTop - margin : this.pages.scrollHeight;
  }
}
