// The score sheet of the hand that has just ended, and the match's scores.

/** @import { Child } from "./dom.js" */
/** @import { Frame } from "./protocol.js" */

import { byId, element, refill } from "./dom.js";
import { spread } from "./faces.js";
import { figure, say, signed } from "./words.js";

/** @param {Frame} frame */
export function drawSheet({ sheet, seats, seat, sides }) {
  const node = byId("sheet");
  node.hidden = !sheet;
  if (!sheet) return;
  node.tabIndex = 0; // so that keys can scroll it
  node.setAttribute("aria-label", say("score"));
  const own = seats[seat].side;
  // One's own side first, and partners together.
  const order = [...seats.keys()].sort(
    (a, b) => Number(seats[a].side !== own) - Number(seats[b].side !== own),
  );
  /** @param {number} side */
  const gain = (side) => signed(sides[side].hands[sheet.hand - 1]);
  const pairs = () => `${say("us")} ${gain(own)} · ${say("them")} ${gain(1 - own)}`;
  refill(node, [sheet, seat], () => [
    element(
      "header",
      "",
      element("h2", "", `${say("hand_n", { n: sheet.hand })} · ${sheet.ending}`),
      element("small", "sums", say("sums")),
      ...(seats.length === 4 ? [element("b", "", pairs())] : []),
    ),
    ...order
      .map((index) => sheet.scores[index])
      .map(({ name, sums, score, left }) =>
        element(
          "div",
          "score",
          element("b", "", name),
          element("small", "sums", sums),
          element("strong", "", signed(score)),
          ...(left.length ? [spread(left)] : []),
        ),
      ),
  ]);
}

/** @param {Frame} frame */
export function scoreTable({ sides }) {
  /** @type {(title: string, cells: Child[], className?: string) => HTMLElement} */
  const row = (title, cells, className = "") =>
    element("tr", className, element("th", "", title), ...cells.map((c) => element("td", "", c)));
  const names = sides.map(({ name }) => element("th", "", name));
  return element(
    "table",
    "",
    element("tr", "", element("td"), ...names),
    ...sides[0].hands.map((_, n) =>
      row(
        say("hand_n", { n: n + 1 }),
        sides.map(({ hands }) => signed(hands[n])),
      ),
    ),
    row(
      say("total"),
      sides.map(({ total }) => figure(total)),
      "sum",
    ),
    row(
      say("to_go"),
      sides.map(({ to_go }) => figure(to_go)),
    ),
  );
}
