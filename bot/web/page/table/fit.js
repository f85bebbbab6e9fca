// How large the table's cards can be, and in how many rows the melds lie. Pure geometry, in pixels.

export const TALL = 1.4;
export const CORNER = 0.42; // the part of a card's width that shows which it is
export const GAP = 8; // round each meld, as its padding
const CENTRE = 1.15; // the stock and the pile, beside the melds' cards

/**
 * A side's melds, each as its width in cards: spread out, and with long runs folded.
 * @typedef {{loose: number[], tight: number[], width: number, spare: number}} Side
 * `spare` is the room for a new meld, in cards.
 */
/**
 * @typedef {object} Room
 * @property {number} height for the rows of cards
 * @property {boolean} sideways the two bands stand side by side, and each has the whole height
 * @property {number} least the smallest card that can be read
 * @property {number} most
 */

/** @type {(least: number, value: number, most: number) => number} */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** @type {(size: number) => number} */
export const rowHeight = (size) => size * TALL + GAP;

/**
 * @param {number[]} melds
 * @param {number} size
 * @param {number} width
 */
function rowsOf(melds, size, width) {
  let [rows, x] = [1, 0];
  for (const wide of melds.map((cards) => Math.ceil(cards * size) + GAP)) {
    if (wide > width) return Infinity;
    [rows, x] = x + wide > width ? [rows + 1, wide] : [rows, x + wide];
  }
  return rows;
}

/**
 * The largest cards at which all is in view. Failing that runs fold, and then the sides scroll.
 * @param {Side[][]} bands the rivals' sides, and the player's own
 * @param {Room} room
 */
export function fit(bands, { height, sideways, least, most }) {
  /** @type {(side: Side, size: number) => number} */
  const widthOf = ({ width, spare }, size) => width - (spare && spare * size + GAP);
  /** @param {number} size */
  const rowsIn = (size) =>
    Math.floor((sideways ? height : height - rowHeight(size * CENTRE)) / rowHeight(size));
  /** @type {(fold: "loose" | "tight", size: number) => number[]} */
  const needs = (fold, size) =>
    bands.map((sides) => Math.max(...sides.map((s) => rowsOf(s[fold], size, widthOf(s, size)))));
  /** @type {(fold: "loose" | "tight", size: number, rows: number[]) => Layout} */
  const layout = (fold, size, rows) => ({
    size,
    centre: sideways || rowsIn(size) >= 2 ? Math.round(size * CENTRE) : size,
    folded: fold === "tight",
    rows,
    widths: bands.map((sides, band) =>
      sides.map((side) => {
        let width = Math.floor(widthOf(side, size));
        while (rowsOf(side[fold], size, width) > rows[band]) width += 4;
        return width;
      }),
    ),
  });

  for (const fold of /** @type {const} */ (["loose", "tight"])) {
    const smallest = fold === "loose" ? Math.min(most, least + 4) : least;
    for (let size = most; size >= smallest; size -= 2) {
      const [theirs, ours] = needs(fold, size);
      const rows = sideways ? Math.max(theirs, ours) : theirs + ours;
      if (rows <= rowsIn(size)) return layout(fold, size, [theirs, ours]);
    }
  }
  const [[theirs, ours], rows] = [needs("tight", least), Math.max(1, rowsIn(least))];
  if (sideways) return layout("tight", least, [Math.min(theirs, rows), Math.min(ours, rows)]);
  const own = Math.max(1, Math.min(ours, Math.max(Math.ceil(rows / 2), rows - theirs)));
  return layout("tight", least, [Math.max(1, rows - own), own]);
}

/**
 * @typedef {object} Layout
 * @property {number} size of a melded card
 * @property {number} centre of the stock's and the pile's
 * @property {boolean} folded
 * @property {number[]} rows in each band
 * @property {number[][]} widths of each side's rows. They scroll if that is more than it has
 */
