// How the sides' melds, the stock and the pile share the felt. Pure geometry, like layout.js.

/** @import { Meld } from "../protocol.js" */
/** @import { Box } from "./layout.js" */

import { CORNER, clamp, TALL } from "./layout.js";

const PAD = 5;
// The room for a side's name: over its melds, or on a low screen beside them.
const OVER = { top: 18, left: 0 };
const BESIDE = { top: 4, left: 58 };

/** @typedef {{side: number, melds: Meld[], spare: boolean}} Section `spare`: room for a new meld */
/** @typedef {{side: number, box: Box, melds: Box[], beside: boolean}} Placed the spare is last */
/** @typedef {{size: number, label: typeof OVER}} Scale */

/**
 * A section's melds in rows, from its top left corner.
 * @param {Section} section
 * @param {number} width
 * @param {Scale} scale
 */
function inRows({ melds, spare }, width, { size, label }) {
  const [gap, room] = [Math.max(4, size * 0.2), width - label.left - 2 * PAD];
  /** @type {Box[][]} */
  const rows = [[]];
  let x = 0;
  for (const count of [...melds.map((meld) => meld.cards.length), ...(spare ? [1] : [])]) {
    const wide = size * (1 + (count - 1) * CORNER);
    if (x && x + wide > room) {
      rows.push([]);
      x = 0;
    }
    const y = (rows.length - 1) * (size * TALL + gap);
    rows[rows.length - 1].push({ x, y, width: wide, height: size * TALL });
    x += wide + gap;
  }
  const fits = rows.flat().every((box) => box.width <= room);
  return { rows, height: fits ? label.top + rows.length * (size * TALL + gap) : Infinity };
}

/**
 * @param {Section[]} sections
 * @param {number} width
 * @param {Scale} scale
 */
function heightOf(sections, width, scale) {
  return sections.reduce((sum, section) => sum + inRows(section, width, scale).height + PAD, -PAD);
}

/**
 * Sections one under another, sharing the room that is left over.
 * @param {Section[]} sections
 * @param {Box} column
 * @param {Scale} scale
 * @returns {Placed[]}
 */
function stacked(sections, column, scale) {
  const extra = Math.max(0, column.height - heightOf(sections, column.width, scale));
  const [share, { label }] = [extra / sections.length, scale];
  let y = column.y;
  return sections.map((section) => {
    const { rows, height } = inRows(section, column.width, scale);
    const box = { ...column, y, height: height + share };
    y += box.height + PAD;
    const melds = rows.flatMap((row) => {
      const last = row[row.length - 1];
      const left = box.x + (label.left + box.width - (last ? last.x + last.width : 0)) / 2;
      const top = box.y + label.top + share / 2;
      return row.map((meld) => ({ ...meld, x: left + meld.x, y: top + meld.y }));
    });
    return { side: section.side, box, melds, beside: label === BESIDE };
  });
}

/**
 * The largest cards at which all is in view.
 * @param {number} largest
 * @param {typeof OVER} label
 * @param {(scale: Scale) => boolean} fits
 */
function largestThat(largest, label, fits) {
  let size = Math.floor(largest);
  while (size > 8 && !fits({ size, label })) size -= 1;
  return { size, label };
}

/**
 * The rivals at the top, the player's own side at the bottom.
 * @param {Section[]} rivals
 * @param {Section} own
 * @param {Box} felt
 * @param {number} largest
 * @param {typeof OVER} label
 */
function upright(rivals, own, felt, largest, label) {
  /** @param {Scale} scale */
  const centreAt = ({ size }) => clamp(Math.min(34, felt.height / 6), size * 1.1, largest * 1.1);
  /** @param {Scale} scale */
  const spareAt = (scale) =>
    felt.height - heightOf([...rivals, own], felt.width, scale) - centreAt(scale) * TALL - PAD;
  const scale = largestThat(largest, label, (scale) => spareAt(scale) >= 0);
  const share = Math.max(0, spareAt(scale)) / (rivals.length + 1.5);
  const above = heightOf(rivals, felt.width, scale) + share * rivals.length;
  const middle = centreAt(scale) * TALL + 2 * PAD + share / 2;
  const below = { ...felt, y: felt.y + above + middle, height: felt.height - above - middle };
  return {
    size: scale.size,
    centre: { ...felt, y: felt.y + above, height: middle },
    centreSize: centreAt(scale),
    sections: [
      ...stacked(rivals, { ...felt, height: above }, scale),
      ...stacked([own], below, scale),
    ],
  };
}

/**
 * The rivals on the left, the player's own side on the right.
 * @param {Section[]} rivals
 * @param {Section} own
 * @param {Box} felt
 * @param {number} largest
 */
function sideways(rivals, own, felt, largest) {
  const middle = Math.max(150, felt.width * 0.24);
  const width = (felt.width - middle) / 2;
  const scale = largestThat(largest, OVER, (scale) =>
    [rivals, [own]].every((sections) => heightOf(sections, width, scale) <= felt.height),
  );
  return {
    size: scale.size,
    centre: { ...felt, x: felt.x + width, width: middle },
    centreSize: Math.min(largest * 1.1, felt.height / 2, middle / 3.6),
    sections: [
      ...stacked(rivals, { ...felt, width }, scale),
      ...stacked([own], { ...felt, x: felt.x + width + middle, width }, scale),
    ],
  };
}

/**
 * Upright or sideways goes by the felt's shape, so that a new meld never turns the table round.
 * @param {Section[]} rivals
 * @param {Section} own
 * @param {Box} felt
 * @param {number} largest
 */
export function shareFelt(rivals, own, felt, largest) {
  if (felt.height < 230 && felt.width > 500) return sideways(rivals, own, felt, largest);
  const over = upright(rivals, own, felt, largest, OVER);
  const beside = felt.height < 260 ? upright(rivals, own, felt, largest, BESIDE) : over;
  return beside.size > over.size ? beside : over;
}
