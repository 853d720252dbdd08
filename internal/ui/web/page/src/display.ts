import type { Bitmap, Bytes } from "./module";

/** The ULA changes the phase of FLASH every 16 frames. */
const flashMilliseconds = 320;
const maxScale = 8;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Shows a bitmap on a canvas. It enlarges by a whole number, and the browser shrinks the result to fit, so that
 * pixels are sharp and even at any size.
 */
export class Display {
  private readonly source = document.createElement("canvas");
  private readonly colours: Uint32Array;
  private bitmap: Bitmap | undefined;
  private phase = 0;
  private flashTimer = 0;
  /** The canvas's size in the page, which is nothing while it is hidden. */
  private box = new DOMRectReadOnly();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    palette: Bytes,
  ) {
    this.colours = new Uint32Array(palette.buffer);
    new ResizeObserver(([entry]) => {
      this.box = entry?.contentRect ?? this.box;
      this.refresh();
    }).observe(canvas);
    reducedMotion.addEventListener("change", () => this.refresh());
  }

  show(bitmap: Bitmap): void {
    this.bitmap = bitmap;
    this.refresh();
  }

  private refresh(): void {
    const flashes = this.bitmap?.phases.length === 2 && this.box.width > 0 && !reducedMotion.matches;
    if (!flashes) {
      clearInterval(this.flashTimer);
      this.flashTimer = 0;
      this.phase = 0;
    } else if (this.flashTimer === 0) {
      this.flashTimer = setInterval(() => {
        this.phase = 1 - this.phase;
        this.draw();
      }, flashMilliseconds);
    }
    this.draw();
  }

  private draw(): void {
    const pixels = this.bitmap?.phases[this.phase];
    const context = this.canvas.getContext("2d");
    if (!this.bitmap || !pixels || !context) {
      return;
    }
    const { width, height } = this.bitmap;
    const image = new ImageData(width, height);
    const words = new Uint32Array(image.data.buffer);
    for (let i = 0; i < words.length; i++) {
      words[i] = this.colours[pixels[i] ?? 0] ?? 0;
    }
    resize(this.source, width, height);
    this.source.getContext("2d")?.putImageData(image, 0, 0);

    const fit = Math.min(this.box.width / width, this.box.height / height) * devicePixelRatio;
    const scale = Math.min(Math.max(Math.ceil(fit), 1), maxScale);
    resize(this.canvas, width * scale, height * scale);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.source, 0, 0, width * scale, height * scale);
  }
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
}
