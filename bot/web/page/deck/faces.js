// The cards' faces. Each is 100 by 140, and says all that matters down its left edge.

/** @import { Card, Face, Line } from "../protocol.js" */

import { element, svg } from "../dom.js";
import { faceOf } from "../words.js";
import { bothWays, paint, placed } from "./paths.js";
import { BLUE, CAP, GOLD, INKS, NOUGHT, PIPS, RANKS, RED, STAR, VIOLET, WHITE } from "./signs.js";

const HUNDRED = `M-26 3L-22 0L-22 34${placed(NOUGHT, -2)}${placed(NOUGHT, 24)}`;

/** @param {Face} face */
function inkOf({ rank, suit }) {
  return rank ? INKS[suit] : VIOLET;
}

/** @param {Face} face */
function fullFace(face) {
  const { rank, suit, wild, hundred } = face;
  const ink = inkOf(face);
  const mark = rank ? placed(RANKS[rank], 15.5, 9, 0.66, 0.7) : placed(STAR, 16.5, 20, 1.25);
  const pip = placed(rank ? PIPS[suit] : CAP, 15.5, 49, 1);
  /** @type {[string, string?, number?]} */
  const pen = rank ? ["none", ink, 4.6] : [ink];
  return [
    paint([mark, ...pen], "rank"),
    paint([pip, ink], "suit"),
    paint([placed(mark, 100, 140, -1), ...pen]),
    paint([placed(pip, 100, 140, -1) + placed(rank ? PIPS[suit] : CAP, 50, 70, 2), ink]),
    ...(wild ? [paint([bothWays(placed(STAR, 15.5, 70, 0.8)), VIOLET])] : []),
    ...(hundred ? [paint([placed(HUNDRED, 15, 65, 0.36), "none", RED, 2.4], "hundred")] : []),
  ];
}

/**
 * @param {Face} face
 * @param {string} means
 */
function compactFace(face, means) {
  const { rank, suit, wild, hundred } = face;
  const ink = inkOf(face);
  const pip = rank ? PIPS[suit] : CAP;
  const foot = means
    ? paint([placed(RANKS[means], 22, 96), "none", VIOLET, 6], "means")
    : paint([placed(STAR, 22, 112, 1.6), VIOLET]);
  return [
    paint(
      rank ? [placed(RANKS[rank], 22, 8), "none", ink, 6.6] : [placed(STAR, 22, 24, 1.8), ink],
      "rank",
    ),
    paint([placed(pip, 22, 63, 1.45), ink], "suit"),
    paint([placed(pip, 69, 106, 2.5), ink]),
    ...(wild ? [foot] : []),
    ...(hundred ? [paint([placed(HUNDRED, 21, 82, 0.5), "none", RED, 3.4], "hundred")] : []),
  ];
}

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {Card | null} card null for a back
 * @param {{compact?: boolean, means?: Card | null}} look `means` is what a wild in a run stands for
 */
export function drawFace(card, { compact = false, means = null } = {}) {
  const face = card === null ? null : faceOf(card);
  const meant = compact && means && face?.wild ? faceOf(means).rank : "";
  const key = `${card} ${compact} ${meant}`;
  let node = drawn.get(key);
  if (!node) {
    const paper = { fill: face?.wild ? "#ffeeb8" : WHITE, stroke: "#8d8a82" };
    node = svg(
      "svg",
      { class: "face", viewBox: "0 0 100 140", "aria-hidden": "true" },
      svg("rect", { class: "blank", x: 0.5, y: 0.5, width: 99, height: 139, rx: 9, ...paper }),
      ...(face
        ? (compact ? compactFace : fullFace)(face, meant)
        : [paint(["M7 7L93 7L93 133L7 133Z", BLUE]), paint([placed(STAR, 50, 70, 2), GOLD])]),
    );
    drawn.set(key, node);
  }
  return /** @type {SVGElement} */ (node.cloneNode(true));
}

/**
 * A row of cards that do not move.
 * @param {Card[]} cards
 */
export function spread(cards) {
  const items = cards.map((card) => {
    const name = element("span", "unseen", faceOf(card).name);
    return element("li", "", drawFace(card, { compact: true }), name);
  });
  return element("ul", "spread", ...items);
}

/**
 * A line of the bot's, with its cards drawn small: phones make emoji of the suits' own signs.
 * @param {Line | string} text
 */
export function line(text) {
  if (typeof text === "string") return [text];
  return text.map((part) => {
    if (typeof part === "string") return part;
    const face = faceOf(part);
    const pip = paint([face.rank ? PIPS[face.suit] : STAR, "currentColor"]);
    const chip = element("span", "chip", face.rank, svg("svg", { viewBox: "-10 -10 20 20" }, pip));
    chip.style.color = inkOf(face);
    chip.setAttribute("role", "img");
    chip.setAttribute("aria-label", face.name);
    return chip;
  });
}
