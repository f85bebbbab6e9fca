// Outlines as text, so that all the shapes of one paint can be joined into a single node.
// An outline has only the commands M, L, Q, C and Z, each spelled out, with absolute points.

import { svg } from "../dom.js";

/** @typedef {[outline: string, fill: string, stroke?: string, width?: number]} Layer */

const POINT = /(-?[\d.]+) (-?[\d.]+)/g;

/** Scales an outline about its origin, and then moves that to x, y. */
export function placed(outline = "", x = 0, y = 0, across = 1, down = across) {
  const round = (/** @type {number} */ n) => Math.round(n * 100) / 100;
  return outline.replace(POINT, (_, a, b) => `${round(x + a * across)} ${round(y + b * down)}`);
}

/** An outline and its mirror image, either side of x = 0. */
export function pair(outline = "") {
  return outline + placed(outline, 0, 0, -1, 1);
}

/** Completes a symmetrical shape from its right half, which starts and ends on x = 0. */
export function whole(half = "") {
  const points = (placed(half, 0, 0, -1, 1).match(POINT) ?? []).reverse().slice(1);
  const commands = (half.match(/[LQC]/g) ?? []).reverse();
  const back = commands.map(
    (command) => command + points.splice(0, " LQC".indexOf(command)).join(" "),
  );
  return `${half}${back.join("")}Z`;
}

const CIRCLE = whole("M0 -1C.55 -1 1 -.55 1 0C1 .55 .55 1 0 1");

export function oval(x = 0, y = 0, across = 1, down = across) {
  return placed(CIRCLE, x, y, across, down);
}

/** An outline on a card, turned for the player opposite. */
export function opposite(outline = "") {
  return placed(outline, 100, 140, -1);
}

export function bothWays(outline = "") {
  return outline + opposite(outline);
}

/** @param {Layer} layer */
export function paint([d, fill, stroke, width = 0.6], className = "") {
  const line = stroke && { stroke, "stroke-width": width };
  return svg("path", { d, fill, ...line, ...(className && { class: className }) });
}

/** An outline turned clockwise about the origin, by a share of a full turn. */
export function turned(outline = "", share = 0) {
  const [cos, sin] = [Math.cos(share * 2 * Math.PI), Math.sin(share * 2 * Math.PI)];
  const point = (x = 0, y = 0) => `${x.toFixed(2)} ${y.toFixed(2)}`;
  return outline.replace(POINT, (_, x, y) => point(x * cos - y * sin, x * sin + y * cos));
}

/**
 * @param {number} count
 * @param {(index: number) => string} outline
 */
export function times(count, outline) {
  return Array.from({ length: count }, (_, index) => outline(index)).join("");
}

/** Copies of an outline all round the origin, like petals. */
export function around(outline = "", count = 1) {
  return times(count, (index) => turned(outline, index / count));
}

/** Copies of an outline, one at each point of a text such as "0 10, 5 20". */
export function stamped(outline = "", points = "") {
  return [...points.matchAll(POINT)]
    .map(([, x, y]) => placed(outline, Number(x), Number(y)))
    .join("");
}

export function dots(radius = 1, points = "") {
  return stamped(oval(0, 0, radius), points);
}
