// How a hand is fanned. Pure geometry, in pixels from the top left of the hand's box.

/** @import { Spot } from "../table/flights.js" */

import { clamp, TALL } from "../table/fit.js";

const LEFT = 30; // iOS keeps this much of the screen for its back gesture
const RIGHT = 12;
const THUMB = 21; // the least that shows of a card
// The corner that must stay in view, as parts of a card's width; and the least readable width.
const USUAL = { across: 0.5, down: 0.82, least: 50, scale: 1 };
const LARGE = { across: 0.44, down: 1.02, least: 52, scale: 1.25 };
const CROWDED = { ...LARGE, least: 44, scale: 0.92 };

/** @typedef {ReturnType<typeof fanFor>} Fan */

/**
 * @param {number} count
 * @param {number} width
 * @param {number} windowHeight
 * @param {boolean} large
 */
export function fanFor(count, width, windowHeight, large) {
  const fan = fanIn(large ? LARGE : USUAL, count, width, windowHeight);
  // Real pips, closely overlapped, are a thicket: a hand that needs two rows has the compact faces.
  if (fan.rows > 1 && !large)
    return { ...fanIn(CROWDED, count, width, windowHeight), compact: true };
  return { ...fan, compact: large };
}

/**
 * @param {typeof USUAL} style
 * @param {number} count
 * @param {number} width
 * @param {number} windowHeight
 */
function fanIn({ across, down, least, scale }, count, width, windowHeight) {
  const room = width - LEFT - RIGHT;
  const roomy = Math.min(room / 5.2, windowHeight / (room > windowHeight ? 8.2 : 10.4));
  /** @param {number} size */
  const rowsAt = (size) =>
    Math.ceil(count / Math.floor((room - size) / Math.max(THUMB, size * across) + 1)) || 1;
  const best = clamp(least, roomy * scale, 116);
  const smaller = Math.max(least, best * 0.85);
  const size = [best, best, smaller][rowsAt(best)] ?? least;
  const rows = rowsAt(size);
  // A picked card rises, but never over the corners of the row above it.
  const lift = size * ([0.22, 0.22, 0.16][rows] ?? 0.11);
  const [drop, arc] = [size * down + lift, size * (rows > 1 ? 0.08 : 0.14)];
  const height = lift + size * TALL + (rows - 1) * drop + arc + 6;
  return { count, width, room, size, rows, lift, drop, arc, height };
}

/**
 * @param {Fan} fan
 * @param {number} height of the box, which may be more than the fan needs
 * @returns {Spot[]}
 */
export function spotsOf({ count, width, room, size, rows, lift, drop, arc, ...fan }, height) {
  const inRow = Math.ceil(count / rows);
  const step = Math.min(size * 0.66, (room - size - 6) / Math.max(1, inRow - 1));
  const middle = Math.max(width / 2, LEFT + 3 + (size + step * (inRow - 1)) / 2);
  const top = (height - fan.height) / 2 + lift + (size * TALL) / 2 + 3;
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / inRow);
    const aside = ((index % inRow) - (Math.min(inRow, count - row * inRow) - 1) / 2) * step;
    const out = aside / ((room - size) / 2);
    const tilt = out * (rows > 1 ? 3 : 6);
    return { x: middle + aside, y: top + row * drop + arc * out * out, size, tilt };
  });
}

/**
 * The gap nearest to a point: the index of the card that would follow, and where to mark it.
 * @param {Spot[]} spots
 * @param {number} x
 * @param {number} y
 */
export function gapAt(spots, x, y) {
  const gaps = spots.flatMap((spot, index) => {
    const before = { ...spot, index, x: spot.x - spot.size / 2 };
    const endsRow = (spots[index + 1]?.x ?? -Infinity) <= spot.x;
    return endsRow ? [before, { ...spot, index: index + 1, x: spot.x + spot.size / 2 }] : [before];
  });
  // A finger on a card's corner means the gap before that card.
  const away = gaps.map((gap) =>
    Math.hypot(gap.x + gap.size * 0.15 - x, (gap.y - gap.size * 0.25 - y) * 3),
  );
  return gaps[away.indexOf(Math.min(...away))];
}
