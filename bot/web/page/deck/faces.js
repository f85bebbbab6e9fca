// The cards' faces. Each is 100 by 140, and says all that matters down its left edge.

/** @import { Card, Face, Line } from "../protocol.js" */
/** @import { Layer } from "./paths.js" */

import { element, svg } from "../dom.js";
import { faceOf } from "../words.js";
import { COURTS, joker, ROBES } from "./courts.js";
import { back, FLEURON } from "./ornaments.js";
import { bothWays, opposite, paint, placed, stamped } from "./paths.js";
import { cloak, held } from "./regalia.js";
import {
  CAP,
  GOLD,
  HUNDRED,
  INKS,
  JOKER,
  LINE,
  PIPS,
  RANKS,
  RED,
  STAR,
  VIOLET,
  WHITE,
} from "./signs.js";

const WARM = "#ffedb3";
const PANEL = "M33 9L67 9Q70 9 70 12L70 128Q70 131 67 131L33 131Q30 131 30 128L30 12Q30 9 33 9Z";
const NICHE = "M45 135L45 62C45 30 95 30 95 62L95 135Z";

/**
 * Where the pips of each rank lie, right of the middle: those with a twin opposite, and the rest.
 * @type {Record<string, string[]>}
 */
const LAYOUTS = {
  2: ["0 31", ""],
  3: ["0 29", "0 70"],
  4: ["-10 25, 10 25", ""],
  5: ["-10 25, 10 25", "0 70"],
  6: ["-10 25, 10 25", "-10 70, 10 70"],
  7: ["-10 25, 10 25", "-10 70, 10 70, 0 47.5"],
  8: ["-10 25, 10 25, 0 47.5", "-10 70, 10 70"],
  9: ["-10 22, 10 22, -10 52, 10 52", "0 70"],
  10: ["-10 22, 10 22, 0 39.5, -10 57, 10 57", ""],
};

/** @param {Face} face */
function inkOf({ rank, suit }) {
  return rank ? INKS[suit] : VIOLET;
}

/**
 * Paints a court or the joker, with the top of its axis at x, y.
 * @param {Layer[]} layers
 */
function figure(layers, x = 0, y = 0, scale = 1, doubled = false) {
  return layers.map(([outline, fill, stroke, width = 0]) => {
    const half = placed(outline, x, y, scale);
    return paint([doubled ? bothWays(half) : half, fill, stroke, width * scale]);
  });
}

/**
 * What lies between the two indices of a full face.
 * @param {Face} face
 */
function middle({ rank, suit }) {
  if (!rank)
    return [
      paint([opposite(placed(FLEURON, 50, 30, 0.8)), GOLD]),
      ...figure(joker(), 50, 33, 0.29),
    ];
  const [pip, ink] = [PIPS[suit], INKS[suit]];
  if (rank in COURTS) {
    return [
      paint([bothWays("M32 5L90 5Q95 5 95 10L95 70"), "none", GOLD, 1]),
      ...figure(
        [...cloak(rank, suit), ...COURTS[rank](suit), ...held(rank, suit)],
        50,
        8,
        0.25,
        true,
      ),
      paint(["M4.5 68.5L95.5 68.5L95.5 71.5L4.5 71.5Z", GOLD, LINE, 0.5]),
    ];
  }
  if (rank === "A") {
    return [
      paint([bothWays(placed(FLEURON, 50, 38, 0.9)), GOLD]),
      paint([placed(pip, 50, 70, 2.35), ink]),
      paint([placed(pip, 50, 69.7, 1.85), "none", WHITE, 0.7]),
    ];
  }
  const size = Number(rank) < 4 ? 1.4 : 0.88;
  const [twins, single] = LAYOUTS[rank].map((at) => stamped(placed(pip, 50, 0, size), at));
  return [paint([PANEL, "#eab63c1c", GOLD, 0.8]), paint([bothWays(twins) + single, ink])];
}

/** @param {Face} face */
function fullFace(face) {
  const { rank, suit, wild, hundred } = face;
  const ink = inkOf(face);
  /** @type {[string, Layer][]} */
  const index = [
    [
      "rank",
      rank
        ? [placed(RANKS[rank], 15, 9, 0.64, 0.7), "none", ink, 4.4]
        : [placed(STAR, 16.5, 20, 1.22), ink],
    ],
    [
      "suit",
      rank
        ? [placed(PIPS[suit], 15, 48.5), ink]
        : [placed(JOKER, 10, 37, 0.22, 0.19), "none", ink, 1.5],
    ],
  ];
  if (wild && rank) index.push(["star", [placed(STAR, 15, 70, 0.9), VIOLET]]);
  if (hundred) index.push(["hundred", [placed(HUNDRED, 15, 65, 0.36), "none", RED, 2.4]]);
  return [
    ...middle(face),
    ...index.flatMap(([name, [outline, ...paints]]) => [
      paint([outline, ...paints], name),
      paint([opposite(outline), ...paints]),
    ]),
  ];
}

/**
 * What lies beside the index of a compact face.
 * @param {Face} face
 */
function beside({ rank, suit }) {
  if (!rank) return figure(joker(), 69.5, 74, 0.24);
  if (!(rank in COURTS)) return [paint([placed(PIPS[suit], 69.5, 107, 2.5), INKS[suit]])];
  // An inner svg crops the shoulders, and needs no id as a clip path would.
  const bust = svg(
    "svg",
    { x: 45, width: 50, height: 135 },
    ...figure(COURTS[rank](suit), 25, 50.7, 0.34),
  );
  return [paint([NICHE, `${ROBES[suit]}38`]), bust, paint([NICHE, "none", GOLD, 1.4])];
}

/** @param {Face} face */
function compactIndex(face) {
  const { rank, suit, hundred } = face;
  const ink = inkOf(face);
  const parts = [
    paint(
      rank ? [placed(RANKS[rank], 22, 8), "none", ink, 6.6] : [placed(STAR, 22, 24, 1.8), ink],
      "rank",
    ),
    paint([placed(rank ? PIPS[suit] : CAP, 22, 63, 1.45), ink], "suit"),
  ];
  if (hundred) {
    parts.push(paint(["M8 86L36 86L36 96L8 96Z", RED, RED, 9]));
    parts.push(paint([placed(HUNDRED, 21, 84.5, 0.46, 0.38), "none", WHITE, 3], "hundred"));
  }
  return parts;
}

/**
 * A plaque with the rank that a wild stands for.
 * @param {string} rank
 * @param {number} top
 */
function meaning(rank, top) {
  return [
    paint([placed("M9 0L35 0L35 45.5L9 45.5Z", 0, top), VIOLET, VIOLET, 12]),
    paint([placed(STAR, 22, top + 1, 0.55), WARM], "star"),
    paint([placed(RANKS[rank], 22.5, top + 12, 0.88, 0.99), "none", WHITE, 5.6], "means"),
  ];
}

/**
 * @param {Face} face
 * @param {string} means
 */
function compactFace(face, means) {
  const star = face.wild && face.rank ? [paint([placed(STAR, 22, 108, 1.7), VIOLET], "star")] : [];
  return [...beside(face), ...compactIndex(face), ...(means ? meaning(means, 85.5) : star)];
}

/**
 * For a crowded table, 106 high. A wild in a run shows what it stands for in place of its index.
 * @param {Face} face
 * @param {string} means
 */
function shortFace(face, means) {
  const { suit, wild } = face;
  const index = means ? meaning(means, 12) : compactIndex(face);
  return [
    ...index,
    paint([placed(wild ? STAR : PIPS[suit], 70, 76, 2.1), wild ? VIOLET : inkOf(face)]),
  ];
}

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {Card | null} card null for a back
 * @param {{compact?: boolean, short?: boolean, means?: Card | null}} look
 *   `means` is what a wild in a run stands for
 */
export function drawFace(card, { compact = false, short = false, means = null } = {}) {
  const face = card === null ? null : faceOf(card);
  const meant = compact && means && face?.wild ? faceOf(means).rank : "";
  const key = `${card} ${compact} ${short} ${meant}`;
  let node = drawn.get(key);
  if (!node) {
    const [height, small] = short ? [106, shortFace] : [140, compactFace];
    const paper = { fill: face?.wild ? WARM : WHITE, stroke: "#8d8a82" };
    node = svg(
      "svg",
      { class: "face", viewBox: `0 0 100 ${height}`, "aria-hidden": "true" },
      svg("rect", {
        class: "blank",
        x: 0.5,
        y: 0.5,
        width: 99,
        height: height - 1,
        rx: 9,
        ...paper,
      }),
      ...(face ? (compact ? small(face, meant) : fullFace(face)) : back()),
    );
    drawn.set(key, node);
  }
  return /** @type {SVGElement} */ (node.cloneNode(true));
}

/**
 * A row of cards that do not move.
 * @param {Card[]} cards
 * @param {Card[]} means what each stands for, in a run
 */
export function spread(cards, means = []) {
  const items = cards.map((card, n) => {
    const name = element("span", "unseen", faceOf(card).name);
    return element("li", "", drawFace(card, { compact: true, means: means[n] }), name);
  });
  return element("ul", "spread", ...items);
}

/**
 * A line of the bot's, with its cards drawn small: phones make emoji of the suits' own signs.
 * @param {Line | string} text
 */
export function line(text) {
  if (typeof text === "string") return [text];
  return text.map((part, n) => {
    if (typeof part === "string") return part;
    const face = faceOf(part);
    const pip = paint([face.rank ? PIPS[face.suit] : STAR, "currentColor"]);
    const chip = element("span", "chip", face.rank, svg("svg", { viewBox: "-10 -10 20 20" }, pip));
    // After "=" comes no card, but what the wild before it stands for.
    if (String(text[n - 1]).endsWith("=")) chip.classList.add("meant");
    else chip.style.color = inkOf(face);
    chip.setAttribute("role", "img");
    chip.setAttribute("aria-label", face.name);
    return chip;
  });
}
