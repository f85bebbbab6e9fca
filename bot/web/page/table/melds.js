// Cards that lie on the felt in a row: a meld, or the pile.

/** @import { Card, Meld } from "../protocol.js" */

import { drawFace } from "../deck/faces.js";
import { element } from "../dom.js";
import { faceOf, say } from "../words.js";
import { CORNER } from "./fit.js";

export const SLIVER = 0.055; // the part of a folded card that shows
const TEN = 0.49; // what shows of a ten, or a row of them reads as one number
const LONG = { set: 6, crowded: 4, run: 5 }; // cards, above which a meld can fold

/** @typedef {{card: Card, step: number, means?: Card, recent?: boolean, short?: boolean}} Laid `step`: what shows */

/**
 * A long set folds up; so, when room is short, does a long run. Red threes and wilds stay in view.
 * @param {Meld} meld
 * @param {boolean} crowded
 * @param {boolean} closing the recent cards ended the hand, and stay in view
 * @returns {Laid[]}
 */
export function layOut({ cards, means, recent }, crowded, closing) {
  const long = cards.length > (means.length ? LONG.run : crowded ? LONG.crowded : LONG.set);
  const first = means.length ? 0 : cards.findIndex((card) => !faceOf(card).wild);
  /** @type {(card: Card, n: number) => boolean} */
  const shows = (card, n) =>
    n === first || faceOf(card).wild || faceOf(card).hundred || (means.length > 0 && !crowded);
  return cards.map((card, n) => {
    const open = !long || shows(card, n) || (closing && recent[n]);
    const step =
      n === cards.length - 1 ? 1 : open ? (faceOf(card).rank === "10" ? TEN : CORNER) : SLIVER;
    return { card, step, means: means[n], recent: recent[n] };
  });
}

/** @param {Laid[]} cards */
export function widthOf(cards) {
  return cards.reduce((sum, { step }) => sum + step, 0);
}

/** @param {Laid | {card: null, step: number}} laid null for a back */
export function drawLaid(laid) {
  const { card, step } = laid;
  const means = "means" in laid && faceOf(laid.card).wild ? laid.means : null;
  const short = "short" in laid && laid.short;
  const node = element("span", "laid", drawFace(card, { compact: true, short, means }));
  node.classList.toggle("folded", step < CORNER);
  node.classList.toggle("recent", "recent" in laid && Boolean(laid.recent));
  node.style.setProperty("--step", String(step));
  if (card) node.dataset.card = String(card);
  return node;
}

/**
 * Sets and runs lie in the order of their lowest card.
 * @param {Meld[]} melds
 */
export function byRank(melds) {
  /** @param {Meld} meld */
  const rank = ({ cards, means }) =>
    // A run that begins with an ace is placed by its three.
    means.length ? Math.min(...means) : (cards.find((card) => !faceOf(card).wild) ?? 0);
  return [...melds].sort((a, b) => rank(a) - rank(b));
}

/** @param {Meld} meld */
export function meldAloud({ cards, means }) {
  const named = cards.map((card, index) => {
    const { name, wild } = faceOf(card);
    const meant = wild && means[index];
    return meant ? say("stands_for", { card: name, other: faceOf(meant).name }) : name;
  });
  return named.join(", ");
}
