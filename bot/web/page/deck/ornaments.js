// The back of the cards, and the aces' ornament.

import { around, oval, paint, pair, placed, times, turned, whole } from "./paths.js";
import { BLUE, GOLD, RED, WHITE } from "./signs.js";

/** Leaves that fan upwards from the origin. */
export const FLEURON =
  whole("M0 -2Q7 -12 0 -24") +
  pair(
    `M1.5 -1C3 -12 12 -19 17 -13Q8 -13 1.5 -1ZM3 1C9 -7 17 -8 20 -2Q12 -4 3 1Z${oval(8.5, -20, 1.4)}`,
  ) +
  oval(0, 2.5, 2);

export function back() {
  const centred = (outline = "") => placed(outline, 50, 70);
  const panel = (x = 0, y = 0) =>
    centred(
      whole(
        `M0 -${y}L${x - 4} -${y}Q${x} -${y} ${x} -${y - 4}L${x} ${y - 4}Q${x} ${y} ${x - 4} ${y}L0 ${y}`,
      ),
    );
  const lozenge = whole("M0 -7Q1.5 -1.5 6 0Q1.5 1.5 0 7");
  const lattice = times(48, (n) => placed(lozenge, 20 + (n % 6) * 12, 21 + Math.floor(n / 6) * 14));
  const petal = whole("M0 -5Q8 -13 0 -22");
  return [
    paint([panel(44, 64), BLUE]),
    paint([lattice, "#4a70bd"]),
    paint([panel(39.5, 59.5), "none", GOLD, 1.4]),
    paint([centred(whole("M0 -44Q10 -26 22 -18Q34 0 22 18Q10 26 0 44")), "#152f66", GOLD, 2]),
    paint([centred(around(turned(placed(petal, 0, 0, 0.8), 1 / 8), 4)), WHITE]),
    paint([centred(around(petal, 4) + oval(0, -29, 2.2) + oval(0, 29, 2.2)), GOLD]),
    paint([centred(oval(0, 0, 4)), RED, GOLD, 1.2]),
  ];
}
