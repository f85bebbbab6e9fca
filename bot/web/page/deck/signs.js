// The suits, the ranks, and the inks that they are printed in.

import { oval, pair, placed, whole } from "./paths.js";

export const BLACK = "#191c26";
export const RED = "#c8172b";
export const VIOLET = "#5b2496";
export const BLUE = "#21468f";
export const GOLD = "#eab63c";
export const WHITE = "#fffdf7";
export const GREEN = "#1f7a55";
export const STEEL = "#d5dfeb";
export const SKIN = "#fbdfc0";
export const LINE = "#2b2140";
export const INKS = [BLACK, RED, RED, BLACK];

// Spades, hearts, diamonds and clubs, each 20 high about its middle. The club's leaves stand well
// apart, or it would pass for a spade when small.
export const PIPS = [
  "M0 -10C2.5 -5.5 8.8 -2.5 8.8 2.4C8.8 7 3 7.8 .9 4Q1.2 8 3.8 10L0 10",
  "M0 -5C1.5 -11.5 9.5 -10.5 9.5 -4C9.5 1 3 4.5 0 10",
  "M0 -10Q3.4 -4.4 8 0Q3.4 4.4 0 10",
  "M0 -10C4.5 -10 6 -5 1.9 -1.2C6 -4 9.8 -1.5 9.8 2.2C9.8 7.3 3 8 .9 3.2Q1 8 3.8 10L0 10",
].map(whole);
export const STAR = whole("M0 -10L2.9 -3.5L10 -2.7L4.7 2.3L6.2 10L0 6.1");
export const CAP =
  whole("M0 -1C2 -10 11 -9 9.5 0Q7 -4 5 -1Q4.5 2 6 5L0 5") +
  pair(oval(8.6, 2, 1.8)) +
  "M-6.5 6.5L6.5 6.5L6.5 9.5L-6.5 9.5Z";

const SIX =
  "M7.5 2.5C0 -3 -9.5 1 -9.5 19C-9.5 30 -6 34 0 34C6 34 9.5 30 9.5 23.5C9.5 10 -8 10 -9.5 22";
const NOUGHT = whole("M0 0C6 0 8 4 8 11L8 23C8 30 6 34 0 34");

/**
 * The pen's way through each rank, 34 high and centred on x = 0.
 * @type {Record<string, string>}
 */
export const RANKS = {
  2: "M-9 8C-8 -2.7 9.5 -2.7 9.5 8.5C9.5 19 -9 21 -9 34L9.5 34",
  3: "M-8.5 0L8.5 0L-1 13.5C13 12.5 13 34 0 34Q-7 34 -9.5 29",
  4: "M5 34L5 0L3 0L-11 24.5L11 24.5",
  5: "M8 0L-7 0L-8 15.5C-1 10 9.5 13 9.5 23C9.5 36 -5 36.5 -9.5 29.5",
  6: SIX,
  7: "M-9.5 4L-9.5 0L9.5 0Q-1.5 16 -2.5 34",
  8: whole("M0 0C11 0 11 15.5 0 15.5") + whole("M0 15.5C13 15.5 13 34 0 34"),
  9: placed(SIX, 0, 34, -1),
  10: `M-15 2.5L-11.5 0L-11.5 34${placed(NOUGHT, 7, 0, 0.95, 1)}`,
  J: "M0 0L10 0M6 0L6 24C6 37 -9.5 37 -9.5 25",
  Q: `${whole("M0 0C8 0 10.5 6 10.5 16.5C10.5 27 8 33 0 33")}M1 23L11.5 35`,
  K: "M-9 0L-9 34M9.5 0L-9 21M-1.5 13.5L10.5 34",
  A: "M-11.5 34L-1 0L1 0L11.5 34M-7.5 24L7.5 24",
};

export const HUNDRED = `M-27 4L-22 0L-22 34${placed(NOUGHT, -2)}${placed(NOUGHT, 24)}`;

// The word, to be read downwards.
export const JOKER = [
  RANKS.J,
  placed(NOUGHT, 0, 0, 1.3, 1),
  RANKS.K,
  "M9 0L-9 0L-9 34L9 34M-9 17L6 17",
  "M-9 34L-9 0C16 -3 16 21 -9 18M1 19L10 34",
]
  .map((letter, n) => placed(letter, 0, n * 46))
  .join("");
