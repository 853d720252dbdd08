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
  /** What the canvas shows now. */
  private drawn: Bytes | undefined;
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
    // A phone may drop a canvas's pixels while the page is out of sight.
    canvas.addEventListener("contextrestored", () => {
      this.drawn = undefined;
      this.draw();
    });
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
    const fit = Math.min(this.box.width / width, this.box.height / height) * devicePixelRatio;
    const scale = Math.min(Math.max(Math.ceil(fit), 1), maxScale);
    if (this.canvas.width !== width * scale || this.canvas.height !== height * scale || !this.drawn) {
      this.canvas.width = width * scale;
      this.canvas.height = height * scale;
      this.source.width = width;
      this.source.height = height;
      this.drawn = undefined;
    }
    const [top, rows] = this.drawn ? changedRows(this.drawn, pixels, width) : [0, height];
    this.drawn = pixels;
    if (rows <= 0) {
      return;
    }

    const image = new ImageData(width, rows);
    const words = new Uint32Array(image.data.buffer);
    for (let i = 0; i < words.length; i++) {
      words[i] = this.colours[pixels[top * width + i] ?? 0] ?? 0;
    }
    this.source.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.source, 0, 0, width, rows, 0, top * scale, width * scale, rows * scale);
  }
}

/** Returns the first row that differs, and how many there are from it to the last. It compares four pixels at a time. */
function changedRows(pixelsBefore: Bytes, pixelsAfter: Bytes, width: number): [number, number] {
  const before = new Uint32Array(pixelsBefore.buffer);
  const after = new Uint32Array(pixelsAfter.buffer);
  const wordsPerRow = width / Uint32Array.BYTES_PER_ELEMENT;
  let start = 0;
  let end = after.length;
  while (start < end && before[start] === after[start]) {
    start++;
  }
  while (start < end && before[end - 1] === after[end - 1]) {
    end--;
  }
  const top = Math.floor(start / wordsPerRow);
  return [top, Math.ceil(end / wordsPerRow) - top];
}
