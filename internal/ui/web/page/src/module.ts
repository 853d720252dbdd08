// The Go side of the page. ../../module/main.go makes these functions, and package controller describes them.

import { XzReadableStream } from "xz-decompress";
import { decodeAscii85 } from "./ascii85";
import { byId } from "./dom";
import type { SafeStorage } from "./storage";

export type Phase = "busy" | "hold" | "command" | "confirm" | "name" | "over";
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Failure {
  error: string;
}

export interface Paragraph {
  kind: "game" | "player" | "note";
  text: string;
}

export interface StoryChange {
  drop: number;
  keep: number;
  add: Paragraph[];
}

export interface Choice {
  label: string;
  command: string;
}

export interface Status {
  phase: Phase;
  prompt: string;
  story: StoryChange;
  choices: Choice[];
  picture: number;
  room: string;
  canUndo: boolean;
  notices: string[];
}

export interface Bitmap {
  width: number;
  height: number;
  phases: Bytes[];
}

export interface SaveEntry {
  name: string;
  room: string;
  turns: number;
  time: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface MapRoom {
  box: Box;
  number: number;
  name: string;
  rows: string[];
  here: boolean;
  exits: string[];
}

export interface GameMap {
  width: number;
  height: number;
  rooms: MapRoom[];
  lines: { points: [number, number][]; arrow: boolean }[];
  labels: { box: Box; text: string }[];
}

export interface Game {
  open(bundle: Bytes, storage: SafeStorage, address: string): Failure | null;

  run(frames: number): number;
  phase(): Phase;
  hurried(): boolean;
  begun(): boolean;
  draft(line: string): void;
  enter(line: string): Failure | null;
  continue(): void;
  undo(): Failure | null;
  restart(): void;

  status(): Status;
  map(): GameMap;
  palette(): Bytes;
  picture(number: number): Bitmap;
  screen(): Bitmap | null;

  saves(): SaveEntry[];
  save(name: string): Failure | null;
  restore(name: string): Failure | null;
  delete(name: string): void;
  export(name: string): Bytes | Failure;
  import(file: string, data: Bytes): Failure | null;
  maxUpload(): number;
  transcript(): string;
  tape(): Bytes;
}

/** Go's own support for WebAssembly, in built/runtime.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare const zxgac: Game;

export function canRunModule(): boolean {
  return ["WebAssembly", "ReadableStream", "Go"].every((name) => Reflect.get(window, name) !== undefined);
}

/** Decodes an element's text, and drops the element to free its memory. */
function takeData(id: string): Bytes {
  const holder = byId(id, HTMLScriptElement);
  holder.remove();
  return decodeAscii85(holder.text.replaceAll("~", "<"));
}

export async function openGame(storage: SafeStorage): Promise<Game> {
  const compressed = new Blob([takeData("module")]).stream();
  const code = await new Response(new XzReadableStream(compressed)).arrayBuffer();
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(code, go.importObject);
  // This returns once Go's main has made its functions and gone to sleep.
  void go.run(instance);
  performance.mark("module started");
  const failure = zxgac.open(takeData("game"), storage, location.pathname);
  if (failure) {
    throw new Error(failure.error);
  }
  return zxgac;
}
