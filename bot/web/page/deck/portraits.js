// The computers' faces.

import { svg } from "../dom.js";
import { oval, paint, pair, whole } from "./paths.js";
import { BLACK, BLUE, GOLD, RED, VIOLET, WHITE } from "./signs.js";

/** @param {number} robot 0 to 3: Ada, Bice, Ciro and Dino */
export function drawPortrait(robot) {
  return svg(
    "svg",
    { class: "portrait", viewBox: "-32 -32 64 64", "aria-hidden": "true" },
    paint([oval(0, 0, 32), [RED, VIOLET, BLUE, GOLD][robot]]),
    paint([whole("M0 -16Q18 -16 18 0Q18 18 0 18"), WHITE]),
    paint([pair(oval(7, 0, 3)), BLACK]),
  );
}
