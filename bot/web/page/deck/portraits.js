// The computers' faces: four regulars of the club, in a circle of radius 32 about the origin.

/** @import { Layer } from "./paths.js" */

import { svg } from "../dom.js";
import { dots, oval, paint, pair, whole } from "./paths.js";
import { BLUE, GOLD, LINE, RED, STEEL, VIOLET, WHITE } from "./signs.js";

const [VISOR, GLOW] = ["#26324d", "#7ff0ff"];
const SHOULDERS = whole("M0 20L9 20Q17 21 21 24.1Q12 32 0 32");
const EARS = pair(oval(18, 3, 3.5, 5));

/** @type {(outline: string, fill: string) => Layer} */
const inked = (outline, fill) => [outline, fill, LINE, 1.1];

/** @type {(() => Layer[])[]} */
const ROBOTS = [
  // Ada: a copper bob, and pearls.
  () => [
    [oval(0, 0, 32), "#f6c1b4"],
    [SHOULDERS, RED],
    inked(whole("M0 -27L1 -27L1 -20C22 -20 24 0 23 12Q22 18 12 17L0 17"), "#c8622d"),
    inked(whole("M0 -13Q16 -13 16 2Q16 19 0 19"), STEEL),
    [whole("M0 -4L8 -4C15 -4 15 8 8 8L0 8"), VISOR],
    inked("M-17 0Q-19 -17 0 -17Q19 -17 17 0Q14 -8 6 -11Q-4 -4 -17 -4Z", "#c8622d"),
    [pair(oval(6.5, 2, 2.6, 3.2)), GLOW],
    [whole("M0 12.5L5 11.5Q3 16 0 16") + oval(0, -27, 3), RED],
    [dots(2, "0 25.5") + pair(dots(2, "4.3 24.8, 8.2 22.8")), WHITE],
  ],
  // Bice: a bun with a knitting needle for an aerial, and round glasses.
  () => [
    [oval(0, 0, 32), "#cdb9ee"],
    [SHOULDERS, VIOLET],
    ["M-11 -17L13 -25", "none", LINE, 1.6],
    inked(oval(0, -20, 8, 7), WHITE),
    inked(EARS + oval(13, -25, 2.4), GOLD),
    inked(whole("M0 -14Q17 -14 17 3Q17 20 0 20"), "#b9c9dc"),
    inked(pair("M0 -16Q19 -16 18 0Q6 -3 0 -11Z") + pair("M0 23L9 19.5L12 24Q5 29 0 23Z"), WHITE),
    [pair(oval(7.5, 3, 6.2)), VISOR, GOLD, 1.8],
    [pair("M4.8 4Q7.5 -.5 10.2 4"), "none", GLOW, 2],
    ["M-4.5 13Q0 17 4.5 13", "none", LINE, 1.6],
  ],
  // Ciro: a flat cap, a moustache and a neckerchief.
  () => [
    [oval(0, 0, 32), "#a5d8f3"],
    [SHOULDERS, WHITE],
    inked(`${EARS}M-10 19L10 19L0 29Z`, RED),
    inked(whole("M0 -12L17 -12L17 12Q17 20 9 20L0 20"), STEEL),
    [whole("M0 -5L9 -5C15 -5 15 6 9 6L0 6"), VISOR],
    [`${oval(-7, 0.5, 2.8, 3)}M3.5 2Q7 -4 10.5 2Q7 0 3.5 2Z`, GLOW],
    ["M9 -20L12 -26", "none", LINE, 1.6],
    inked("M-19 -9C-26 -22 14 -27 21 -14Q22 -10 18 -8ZM-22 -7Q-4 -17 18 -8Q-2 -8 -22 -7Z", BLUE),
    inked(oval(12, -26, 2.4), GOLD),
    [pair("M0 9Q4 6.5 8 10Q11 12 14 8.5Q13 16 5 14Q1 13.5 0 11Z"), LINE],
  ],
  // Dino: brass, with a monocle, a grille for a grin and a bow tie.
  () => [
    [oval(0, 0, 32), "#b5e2b8"],
    [SHOULDERS, "#1c6547"],
    ["M0 -16L-3 -19L3 -21L0 -24", "none", LINE, 1.5],
    inked(EARS, STEEL),
    inked(whole("M0 -16Q17 -16 17 -4L17 12Q17 19 10 19L0 19"), "#f0c35a"),
    [pair(oval(7.5, -1, 5.5)), VISOR],
    [pair(oval(7.2, -1, 2.6, 3.3)), GLOW],
    [`${oval(7.5, -1, 6.4)}M-13 -9Q-8 -12.5 -3 -9`, "none", WHITE, 2],
    inked(`${whole("M0 9L9 8Q8 15.5 0 15.5")}M0 9L0 15.5${pair("M4.5 8.6L4.5 14.4")}`, WHITE),
    inked(pair("M0 24L8 20L8 28Z") + oval(0, 24, 2) + oval(0, -26, 3), RED),
  ],
];

/** @param {number} robot 0 to 3: Ada, Bice, Ciro and Dino */
export function drawPortrait(robot) {
  const layers = ROBOTS[robot]().map((layer) => paint(layer));
  return svg(
    "svg",
    { class: "portrait", viewBox: "-32 -32 64 64", "aria-hidden": "true" },
    ...layers,
  );
}
