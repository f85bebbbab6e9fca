// How large the table's cards can be, and in how many rows the melds lie. Pure geometry, in pixels.

export const TALL = 1.4;
export const CORNER = 0.42; // the part of a card's width that shows which it is
export const SHORT = 1.06; // the height of a card that is drawn short
export const GAP = 8; // round each meld, as its padding
const STEP = 5; // between sizes of card. With few of them, the table seldom changes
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
 * @property {number} from an earlier `tried`: the cards do not grow or unfold again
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
 * @typedef {object} Layout
 * @property {number} size of a melded card
 * @property {number} centre of the stock's and the pile's
 * @property {boolean} folded
 * @property {boolean} short
 * @property {number[]} rows in each band
 * @property {number[][]} widths of each side's rows. They scroll if that is more than it has
 */

/**
 * The largest cards at which all is in view. As room runs out, long runs fold, then the cards
 * are drawn short, and last the sides scroll.
 * @param {Side[][]} bands the rivals' sides, and the player's own
 * @param {Room} room
 * @returns {Layout & {tried: number}}
 */
export function fit(bands, { height, sideways, least, most, from }) {
  /** @typedef {{size: number, folded: boolean, short: boolean}} Style */
  /** @type {(side: Side, size: number) => number} */
  const widthOf = ({ width, spare }, size) => Math.floor(width - (spare && spare * size + GAP));
  /** @type {(side: Side, style: Style, width?: number) => number} */
  const rowsFor = (side, { size, folded }, width = widthOf(side, size)) =>
    rowsOf(folded ? side.tight : side.loose, size, width);
  /** @param {Style} style */
  const needs = (style) => bands.map((sides) => Math.max(...sides.map((s) => rowsFor(s, style))));
  /** @param {Style} style */
  const centreOf = ({ size, short }) => (short || sideways ? size : Math.round(size * CENTRE));
  /**
   * For both bands together; or, if they stand side by side, for each.
   * @param {Style} style
   */
  const rowsIn = (style) => {
    const rest = height - (sideways ? 0 : rowHeight(centreOf(style)));
    return Math.floor(rest / (style.short ? style.size * SHORT + GAP - 2 : rowHeight(style.size)));
  };
  /** @type {(style: Style, rows: number[]) => Layout} */
  const layout = (style, rows) => {
    const widths = bands.map((sides, band) =>
      sides.map((side) => {
        let width = widthOf(side, style.size);
        while (rowsFor(side, style, width) > rows[band]) width += 4;
        // Rows of about one length, so that the block can lie in the middle.
        const taken = rowsFor(side, style, width);
        while (taken > 1 && rowsFor(side, style, width - 4) === taken) width -= 4;
        return width;
      }),
    );
    return { ...style, centre: centreOf(style), rows, widths };
  };

  const sizes = Array.from(
    { length: Math.floor((most - least) / STEP) + 1 },
    (_, n) => least + n * STEP,
  );
  const styles = [false, true].flatMap((short) =>
    [false, true].flatMap((folded) => sizes.map((size) => ({ size, folded, short })).reverse()),
  );
  for (const [tried, style] of styles.entries()) {
    const [theirs, ours] = needs(style);
    const rows = sideways ? Math.max(theirs, ours) : theirs + ours;
    if (tried >= from && rows <= rowsIn(style)) return { ...layout(style, [theirs, ours]), tried };
  }
  const style = { size: least, folded: true, short: true };
  const [[theirs, ours], rows] = [needs(style), Math.max(1, rowsIn(style))];
  const own = Math.max(
    1,
    Math.min(ours, sideways ? rows : Math.max(Math.ceil(rows / 2), rows - theirs)),
  );
  const others = sideways ? Math.min(theirs, rows) : Math.max(1, rows - own);
  return { ...layout(style, [others, own]), tried: styles.length - 1 };
}
