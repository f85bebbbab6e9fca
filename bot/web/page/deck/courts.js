// The kings, queens and jacks, and the joker. Each is drawn from the waist up, four times as large
// as on a card: about x = 0, from y = 0 down to 248. Its layers go from the back to the front.

/** @import { Layer } from "./paths.js" */

import { around, dots, oval, pair, placed, stamped, whole } from "./paths.js";
import { BLUE, GOLD, GREEN, LINE, PIPS, RED, SKIN, VIOLET, WHITE } from "./signs.js";

// By suit.
export const ROBES = [BLUE, RED, RED, GREEN];
export const LININGS = [RED, BLUE, GREEN, RED];
const HAIR = {
  K: ["#e3e6ee", "#d9a04a", "#f1ece0", "#8a5630"],
  Q: ["#40345a", "#e6b455", "#b5532a", "#7a4828"],
  J: ["#7a4828", "#e6b455", "#40345a", "#c0692f"],
};

/** @type {(outline: string, fill: string) => Layer} */
export const inked = (outline, fill) => [outline, fill, LINE, 2];

const FACE = "M-37 62L37 62C42 100 38 126 22 142C10 154 -12 157 -22 146C-38 128 -43 96 -37 62Z";
const NECK = "M-19 130L24 126L26 172L0 190L-22 172Z";
const PUPILS = dots(4.2, "-25 95.5, 11 95.5");
const FEATURES =
  "M-35 85Q-24 77 -12 85Q-10 100 -17 116Q-11 121 -3 117M1 84Q14 76 29 86M-34 97Q-24 87 -14 96M2 96Q13 86 27 97";
const LIPS = "M-19 131Q-12 126 -8 129Q-3 126 5 131Q-8 142 -19 131Z";
const BODY = whole("M0 156L30 156C60 168 90 168 102 194Q112 218 112 248L0 248");

/**
 * The head turns the other way in the red suits.
 * @param {number} suit
 * @param {Layer[]} layers
 * @returns {Layer[]}
 */
function head(suit, ...layers) {
  const across = suit % 3 ? -1 : 1;
  return layers.map(([outline, ...paints]) => [placed(outline, 0, 0, across, 1), ...paints]);
}

/** @returns {Layer[]} */
function features(more = "", dark = "") {
  return [
    [FEATURES + more, "none", LINE, 2.4],
    [PUPILS + dark, LINE],
  ];
}

/** @returns {Layer[]} */
function king(suit = 0) {
  const [robe, lining, hair] = [ROBES[suit], LININGS[suit], HAIR.K[suit]];
  const crown = [
    "M0 2L14 36L30 12L38 38L58 14L42 72Q20 66 0 66",
    "M0 0Q16 12 7 24Q22 46 30 16Q38 44 58 18L42 72Q20 66 0 66",
  ][suit % 2];
  const beard = [
    "M-39 108Q-32 128 -10 122Q24 130 39 102C46 140 24 172 -8 196C-34 172 -46 144 -39 108Z",
    "M-39 108Q-32 128 -10 122Q24 130 39 102C48 140 36 172 10 186Q-4 184 -8 174Q-14 186 -26 184C-44 164 -46 140 -39 108Z",
  ][suit >> 1];
  return [
    inked(BODY, robe),
    inked(whole("M0 160L40 160L34 248L0 248"), lining),
    inked(pair("M56 180L70 180L62 248L48 248Z") + placed(PIPS[suit], 0, 220, 1.8), GOLD),
    [pair(dots(4, "80 222, 98 236, 78 240")), GOLD],
    inked(pair("M26 150C56 160 90 168 102 200Q76 212 52 204L48 248L26 248Q32 200 14 170Z"), WHITE),
    [pair(stamped("M0 -7Q7 6 0 7Q-7 6 0 -7Z", "62 182, 84 192, 40 200, 38 230")), LINE],
    ...head(
      suit,
      inked(
        "M-38 62C-54 84 -46 112 -56 134C-62 156 -36 162 -30 146L40 150C50 170 76 158 66 136C54 114 60 84 40 62Z",
        hair,
      ),
      inked(FACE, SKIN),
      inked(
        `${beard}M-9 121C-20 117 -26 132 -38 130Q-24 144 -9 130Q10 146 26 130C12 132 4 116 -9 121Z`,
        hair,
      ),
      inked(whole("M0 18Q40 18 44 56L0 56"), lining),
      inked(`${whole(crown)}M-45 57Q0 46 45 57${pair(dots(5, "30 11, 58 13"))}`, GOLD),
      [`${oval(0, 58, 6) + pair(oval(24, 60, 4.5))}M-16 138Q-9 136 0 138Q-8 145 -16 138Z`, RED],
      [
        "M-28 146Q-26 160 -20 168M-9 150L-8 168M10 148Q8 162 2 172M26 142Q24 156 18 164M46 88Q46 116 56 140Q58 152 48 148M-45 112Q-44 126 -49 142",
        "none",
        LINE,
        1.5,
      ],
      ...features(),
    ),
  ];
}

/** @returns {Layer[]} */
function queen(suit = 0) {
  const [robe, lining, hair] = [ROBES[suit], LININGS[suit], HAIR.Q[suit]];
  const crown = [
    "M0 6L11 38L24 18L30 42L48 26L36 66Q18 58 0 58",
    "M0 6Q16 22 10 38Q22 18 28 20Q34 32 28 44Q40 30 50 32L36 66Q18 58 0 58",
  ][suit % 2];
  return [
    inked(whole("M0 44C50 44 56 70 62 100Q70 150 90 184L0 184"), "#f3f0fa"),
    inked(whole("M0 168L30 166C60 176 88 174 100 198Q110 220 112 248L0 248"), robe),
    inked(whole("M0 190L46 190L30 248L0 248"), lining),
    inked(whole("M0 130L18 130Q18 162 28 166L50 174Q40 206 0 208"), SKIN),
    inked(
      whole("M0 204Q38 202 46 172L60 176Q56 196 46 206L42 248L30 248L33 213Q18 218 0 218") +
        placed(PIPS[suit], 0, 232, 1.1),
      GOLD,
    ),
    [pair(stamped(around(oval(0, -5, 3, 4), 4), "76 202, 64 228, 92 228")), GOLD],
    [dots(4, "0 187") + pair(dots(3.6, "8 185, 15 180, 20 173")), WHITE, LINE, 1.2],
    ...head(
      suit,
      inked(
        "M-34 56C-58 76 -42 108 -54 134C-62 156 -46 176 -30 170Q-20 160 -24 140L26 130Q22 160 36 176C58 190 74 164 62 140C50 114 64 76 36 56Z",
        hair,
      ),
      inked("M-36 62L36 62C40 100 36 124 20 140C8 152 -8 157 -18 147C-36 128 -42 96 -36 62Z", SKIN),
      [oval(18, 116, 10, 7) + oval(-27, 115, 6, 7), "#f7bba6"],
      inked("M-8 62Q-20 78 -39 86Q-46 66 -34 54L36 54Q50 80 39 112Q34 76 -8 62Z", hair),
      inked(
        whole(crown) + dots(5, "0 6") + pair(dots(4, "25 17, 49 27")) + oval(38, 124, 4, 7),
        GOLD,
      ),
      [LIPS + oval(0, 46, 4.5, 7) + pair(oval(21, 51, 3.5)), RED],
      ["M46 112Q42 130 50 148Q56 166 44 168M-44 122Q-52 148 -40 160", "none", LINE, 1.5],
      ...features("M26 96L31 93"),
    ),
  ];
}

/** @returns {Layer[]} */
function jack(suit = 0) {
  const [robe, lining, hair] = [ROBES[suit], LININGS[suit], HAIR.J[suit]];
  return [
    inked(BODY, lining),
    [pair("M75 181Q83 210 82 246M91 191Q100 216 100 246"), "none", GOLD, 6],
    inked(whole("M0 156L30 156L66 171Q56 210 60 248L0 248"), robe),
    inked("M-66 171L-44 162L60 226L60 248L54 248Z", GOLD),
    [dots(3.5, "-36 179, -18 190, 0 201, 18 213, 36 225"), RED],
    [placed(PIPS[suit], -32, 225, 1.6), WHITE],
    inked(NECK, SKIN),
    inked(pair("M0 174L24 150L46 162Q38 184 18 192Z"), WHITE),
    ...head(
      suit,
      inked(
        "M-38 62C-50 84 -44 104 -52 120C-58 142 -34 146 -28 132L32 136C44 156 70 142 62 122C52 104 58 84 40 62Z",
        hair,
      ),
      inked(FACE, SKIN),
      inked("M-40 64L42 64Q46 90 38 110Q32 88 30 74Q0 70 -39 80Z", hair),
      inked("M-44 60C-76 44 -52 18 -6 20C40 18 78 40 46 66Z", robe),
      inked("M-16 56C-14 16 30 -6 76 8Q62 12 58 20Q46 20 40 32Q24 30 16 42Q0 44 -16 56Z", WHITE),
      inked(`M-44 56Q0 46 46 60L44 73Q0 60 -42 69Z${oval(-16, 57, 9)}`, GOLD),
      [`M-18 132Q-8 128 5 131Q-7 140 -18 132Z${oval(-16, 57, 4)}`, "#c4554d"],
      [
        `M-6 44Q16 12 56 10M46 96Q46 112 53 128Q52 138 44 134${suit % 2 ? "" : "M-10 124Q-20 123 -28 128M-6 124Q6 122 16 128"}`,
        "none",
        LINE,
        1.6,
      ],
      ...features(),
    ),
  ];
}

/** @returns {Layer[]} */
export function joker() {
  const horn = "M0 72C6 24 50 4 82 26Q104 44 100 78Q86 50 64 56Q46 62 42 88Z";
  const flap = "M14 150L36 136Q54 160 84 166Q64 188 36 178Z";
  const point = "M0 152L26 148Q48 180 50 218Q14 210 0 186Z";
  const flipped = (outline = "") => placed(outline, 0, 0, -1, 1);
  return [
    inked(whole("M0 -26Q30 10 26 70L0 70"), GREEN),
    inked(flipped(horn) + flap, RED),
    inked(horn + flipped(flap), VIOLET),
    inked(flipped(point), GREEN),
    inked(point, RED),
    inked(whole("M0 66L40 74C48 120 34 156 0 160"), SKIN),
    [pair(oval(26, 118, 9, 7)), "#f7a898"],
    inked(
      whole("M0 58Q26 58 44 72L42 88Q22 72 0 72") +
        pair(dots(10, "100 86, 88 170, 52 226")) +
        oval(0, -30, 10),
      GOLD,
    ),
    inked(whole("M0 132Q11 132 19 126Q14 144 0 144"), "#d9444f"),
    [
      `${pair("M9 89Q19 82 30 93M9 105Q18 94 27 105M17 123L22 127M96 88L104 88M84 172L92 172M48 228L56 228")}M-3 102Q-10 122 0 123L6 120`,
      "none",
      LINE,
      2.6,
    ],
    [pair(oval(18, 103, 4.4)), LINE],
  ];
}

/** @type {Record<string, (suit: number) => Layer[]>} */
export const COURTS = { K: king, Q: queen, J: jack };
