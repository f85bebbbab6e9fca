// Where the cards go. Pure geometry, in the window's pixels.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * A card's centre, its width, and its tilt in degrees.
 * @typedef {{x: number, y: number, size: number, tilt: number}} Spot
 */

export const TALL = 1.4;
export const CORNER = 0.44; // the part of a card's width that shows which it is
const THUMB = 25; // the least that shows of a card in the hand
const LIFT = 14;

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
export function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * How a hand is fanned in so much room.
 * @param {number} count
 * @param {number} width
 * @param {number} windowHeight
 */
export function fanFor(count, width, windowHeight) {
  const room = width - 30;
  let size = clamp(46, Math.min(room / 5.6, windowHeight / (room > windowHeight ? 7.5 : 10)), 96);
  const rowsAt = () =>
    Math.ceil(count / Math.floor((room - size) / Math.max(THUMB, size * CORNER) + 1)) || 1;
  if (rowsAt() > 2) size *= 0.85;
  const rows = rowsAt();
  const drop = size * TALL * (rows > 2 ? 0.56 : 0.66);
  const arc = size * 0.16;
  return { size, rows, drop, arc, room, height: LIFT + size * TALL + (rows - 1) * drop + arc + 4 };
}

/**
 * @param {number} count
 * @param {Box} box
 * @param {number} windowHeight
 * @returns {Spot[]}
 */
export function fanned(count, box, windowHeight) {
  const { size, rows, drop, arc, room } = fanFor(count, box.width, windowHeight);
  const inRow = Math.ceil(count / rows);
  const step = Math.min(size * 0.72, (room - size) / Math.max(1, inRow - 1));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / inRow);
    const aside = ((index % inRow) - (Math.min(inRow, count - row * inRow) - 1) / 2) * step;
    const out = aside / ((room - size) / 2);
    return {
      x: box.x + box.width / 2 + aside,
      y: box.y + LIFT + (size * TALL) / 2 + row * drop + arc * out * out,
      size,
      tilt: out * (rows > 1 ? 5 : 8),
    };
  });
}

/** @param {Spot} spot */
export function lifted(spot) {
  return { ...spot, y: spot.y - LIFT };
}

/**
 * @param {Box} box
 * @param {number} count
 * @returns {Spot[]}
 */
export function alongMeld(box, count) {
  const size = box.height / TALL;
  return Array.from({ length: count }, (_, index) => ({
    x: box.x + size * (0.5 + index * CORNER),
    y: box.y + box.height / 2,
    size,
    tilt: 0,
  }));
}

/**
 * The stock, and the pile spread beside it. Where room is short its oldest cards close up.
 * @param {Box} centre
 * @param {number} size
 * @param {number} count
 */
export function stockAndPile(centre, size, count) {
  const gap = size * 0.35;
  const room = Math.max(0, centre.width - 2 * size - gap - 16);
  const [corner, under] = [size * CORNER, Math.max(0, count - 1)];
  const closed = Math.min(2, (room * 0.3) / (under || 1));
  const open = clamp(0, Math.floor((room - under * closed) / (corner - closed)), under);
  const reach = open * corner + (under - open) * closed;
  // The stock stays put while the pile is short, so that it can be tapped without looking.
  const left =
    centre.x + (centre.width - 2 * size - gap - Math.max(reach, Math.min(room, size))) / 2;
  const y = centre.y + centre.height / 2;
  const upright = { y: y - (size * TALL) / 2, height: size * TALL };
  const pile = { ...upright, x: left + size + gap, width: size + reach };
  const cards = Array.from({ length: count }, (_, index) => {
    const shut = Math.min(index, under - open);
    return { x: pile.x + size / 2 + shut * closed + (index - shut) * corner, y, size, tilt: 0 };
  });
  return { stock: { ...upright, x: left, width: size }, pile, cards };
}

/**
 * @param {Box} box
 * @returns {Spot}
 */
export function middleOf(box, size = box.width) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, size, tilt: 0 };
}

/**
 * 0 for a point inside it.
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 */
export function distance(box, x, y) {
  return Math.hypot(
    x - clamp(box.x, x, box.x + box.width),
    y - clamp(box.y, y, box.y + box.height),
  );
}
