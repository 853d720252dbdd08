import type { Game } from "./module";

const frameMilliseconds = 20;
/** How long the machine may run before the browser has its turn. A slow device then draws less often, and keeps time. */
const sliceMilliseconds = 80;
/** Time that is lost beyond this, as in a hidden tab, is not made up. */
const maxLateMilliseconds = 400;
/** A frame runs at the display's refresh that is nearest to its time, and so may be this early. */
const maxEarlyMilliseconds = frameMilliseconds / 2;
const framesPerCall = 4;

type Pace = "rest" | "real" | "fast";

/** Runs the machine while the game has work to do. While it waits for the player, nothing runs at all. */
export class Runner {
  /** Whether a turn takes as long as on a Spectrum. A HOLD always does. */
  realTime = false;
  /** Whether a HOLD waits, since the player cannot see what it holds. */
  holdsPaused = false;

  private scheduled = false;
  /** When the next frame is due, in real time. */
  private due = 0;

  constructor(
    private readonly game: Game,
    private readonly afterSlice: () => void,
  ) {}

  /** Is called whenever the game may have been given work. */
  wake(): void {
    if (!this.scheduled) {
      this.due = performance.now();
      this.schedule(this.pace());
    }
  }

  private pace(): Pace {
    switch (this.game.phase()) {
      case "hold":
        return this.holdsPaused ? "rest" : "real";
      case "busy":
        return this.realTime && !this.game.hurried() ? "real" : "fast";
      default:
        return "rest";
    }
  }

  private schedule(pace: Pace): void {
    this.scheduled = pace !== "rest";
    if (pace === "real") {
      requestAnimationFrame(() => this.tick());
    } else if (pace === "fast") {
      setTimeout(() => this.slice());
    }
  }

  /** Most displays refresh more often than a Spectrum. */
  private tick(): void {
    if (this.frameIsDue()) {
      this.slice();
    } else {
      this.schedule("real");
    }
  }

  private frameIsDue(): boolean {
    return performance.now() >= this.due - maxEarlyMilliseconds;
  }

  private slice(): void {
    const start = performance.now();
    this.due = Math.max(this.due, start - maxLateMilliseconds);
    let pace = this.pace();
    while (performance.now() < start + sliceMilliseconds) {
      if (pace === "fast") {
        this.game.run(framesPerCall);
        this.due = performance.now();
      } else if (pace === "real" && this.frameIsDue()) {
        this.due += frameMilliseconds * this.game.run(1);
      } else {
        break;
      }
      pace = this.pace();
    }
    this.afterSlice();
    this.schedule(pace);
  }
}
