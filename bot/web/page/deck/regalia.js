// What each court holds, with the cloak behind it. The measures are those of courts.js.

/** @import { Layer } from "./paths.js" */

import { inked, LININGS, ROBES } from "./courts.js";
import { around, dots, oval, placed, whole } from "./paths.js";
import { GOLD, GREEN, LINE, PIPS, RED, SKIN, STEEL, WHITE } from "./signs.js";

const staff = (top = 0) => whole(`M0 ${top}L5 ${top}L5 244L0 244`);
const BLADE = `${whole("M0 4L12 28L10 172L0 172")}M0 30L0 168`;
const HILT = whole("M0 170L20 170Q34 162 32 176Q28 184 6 182L6 226Q16 238 0 241");
const SPEAR = whole("M0 2Q20 40 5 62L0 62");
const PETAL = whole("M0 0C26 -14 18 -38 0 -34");
const STEM =
  "M-3 110L3 110L3 238L-3 238ZM3 172Q4 142 34 136Q32 166 3 172ZM-3 162Q-26 156 -28 130Q-4 136 -3 162Z";

/**
 * By rank and suit: the steel, and then the gold.
 * @type {Record<string, string[][]>}
 */
const ARMS = {
  K: [
    [BLADE, HILT],
    [
      oval(0, 62, 20),
      `${staff(82)}${whole("M0 8L5 8L4 20L15 19L15 29L4 28L6 43L0 43")}M-20 58L20 58L20 66L-20 66Z`,
    ],
    [
      "M5 44Q20 44 30 24Q54 66 30 108Q20 86 5 86ZM-5 52L-30 65L-5 78Z",
      whole("M0 10L10 30L5 38L5 244L0 244"),
    ],
    [placed(PIPS[3], 0, 46, 2.8), staff(88) + oval(0, 81, 15, 7)],
  ],
  J: [
    [
      `${SPEAR}M5 70Q22 72 36 58Q28 90 36 120Q22 104 5 106ZM-5 78Q-20 80 -28 96Q-16 92 -5 98Z`,
      staff(62),
    ],
    [SPEAR, `${staff(62)}M5 68Q24 62 42 74L26 88L42 106Q24 96 5 104Z`],
    [BLADE, HILT],
    [
      whole("M0 2L11 56Q22 56 30 42Q32 76 5 80L0 80"),
      staff(110) + whole("M0 80L9 80L16 110L0 110"),
    ],
  ],
};

// The queens' iris, rose, tulip and daisy.
const FLOWERS = [
  [whole("M0 -36Q14 -18 7 6C18 -22 44 -8 30 10Q22 2 12 24L0 28"), "#7d8fe0"],
  [around(PETAL, 5) + around(placed(PETAL, 0, 0, -0.6), 5), RED],
  [
    `${whole("M0 -34Q12 -24 12 -12L26 -30C34 10 20 28 0 28")}M12 -12Q2 4 0 28M-12 -12Q-2 4 0 28`,
    "#f08a2c",
  ],
  [around(oval(0, -21, 7, 14), 10), WHITE],
];

/** @returns {Layer[]} */
export function cloak(rank = "", suit = 0) {
  return [
    inked("M60 168C130 160 176 190 180 248L60 248Z", (rank === "J" ? ROBES : LININGS)[suit]),
    ["M98 179C140 182 164 204 168 244", "none", GOLD, 5],
    [dots(3.5, "150 234, 146 216"), GOLD],
  ];
}

/** @returns {Layer[]} */
export function held(rank = "", suit = 0) {
  const [bloom, tint] = FLOWERS[suit];
  const heart = suit % 2 ? oval(0, 90, 8) : oval(0, 117, 13, 5);
  const thing =
    rank === "Q"
      ? [inked(STEM, GREEN), inked(placed(bloom, 0, 90), tint), inked(heart, GOLD)]
      : ARMS[rank][suit].map((part, n) => inked(part, n ? GOLD : STEEL));
  /** @type {Layer[]} */
  const hand = [
    inked("M-14 190Q0 182 15 190Q21 204 15 218Q0 226 -14 218Q-20 204 -14 190Z", SKIN),
    ["M-2 197L17 197M-2 205L18 205M-2 213L16 213", "none", LINE, 2],
  ];
  return [...thing, ...hand].map(([outline, ...paints]) => [placed(outline, 120), ...paints]);
}
