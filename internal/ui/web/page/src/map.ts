import { byId, element } from "./dom";
import type { Box, GameMap, MapRoom } from "./module";

const rowHeight = 15;
/** A map is shrunk to fit, as far as it can still be read. Past that it scrolls. */
const smallestScale = 0.8;

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

function centredRows({ x, y, width, height }: Box, rows: string[]): SVGElement[] {
  const first = y + (height - (rows.length - 1) * rowHeight) / 2;
  return rows.map((row, i) => svg("text", { x: x + width / 2, y: first + i * rowHeight }, row));
}

function drawRoom({ box, number, rows, here }: MapRoom): SVGElement {
  // A line that is too long to draw is labelled with the number of its room.
  const corner = svg("text", { class: "number", x: box.x + 4, y: box.y + 8 }, String(number));
  return svg("g", { class: here ? "room here" : "room" }, svg("rect", { ...box, rx: 8 }), corner, ...centredRows(box, rows));
}

function draw({ width, height, rooms, lines, labels }: GameMap): SVGElement {
  const arrow = svg(
    "marker",
    { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svg("path", { d: "M0 0 8 4 0 8z" }),
  );
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    arrow,
    ...lines.map((line) => svg("polyline", { points: line.points.join(" "), "marker-end": line.arrow ? "url(#arrow)" : "none" })),
    ...rooms.map(drawRoom),
    ...labels.map(({ box, text }) => svg("g", { class: "label" }, svg("rect", { ...box }), ...centredRows(box, [text]))),
  );
}

function describe({ name, here, exits }: MapRoom): HTMLElement {
  const heading = here ? `${name} (you are here)` : name;
  return element("li", "", exits.length > 0 ? `${heading}: ${exits.join("; ")}` : heading);
}

/** Shows the map as a drawing, and as a list for a screen reader. */
export function showMap(map: GameMap): void {
  const frame = byId("map", HTMLElement);
  const drawing = draw(map);
  drawing.style.minWidth = `${map.width * smallestScale}px`;
  frame.replaceChildren(drawing);
  frame.querySelector(".here")?.scrollIntoView({ block: "center", inline: "center" });
  byId("map-list", HTMLElement).replaceChildren(...map.rooms.map(describe));
}
