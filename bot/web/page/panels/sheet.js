// The score sheet of the hand that has just ended, and the match's scores.

/** @import { Child } from "../dom.js" */
/** @import { Frame } from "../protocol.js" */

import { line, spread } from "../deck/faces.js";
import { byId, element, refill } from "../dom.js";
import { figure, say, signed } from "../words.js";

/** @param {Frame} frame */
export function drawSheet({ sheet, seats, seat, sides, phase, role, shift }) {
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
  const summary = () => [
    element("small", "sums", say("sums")),
    ...(seats.length === 4 && role !== "watching" ? [element("b", "", pairs())] : []),
  ];
  refill(node, [sheet, seat], () => [
    element(
      "header",
      "",
      element("h2", "", `${say("hand_n", { n: sheet.hand + shift })} · ${sheet.ending}`),
      ...(phase === "replay" ? [element("p", "note", ...line(sheet.note))] : summary()),
    ),
    ...(sheet.comparison.length ? [grid(sheet.comparison)] : []),
    ...order
      .map((index) => sheet.scores[index])
      .map(({ name, laid, caught, bonus, score, left }) =>
        element(
          "div",
          "score",
          element("b", "", name),
          element("small", "sums", `${laid} − ${caught} + ${bonus}`),
          element("strong", "", signed(score)),
          ...(left.length ? [spread(left)] : []),
        ),
      ),
  ]);
}

/** @type {(title: string, cells: Child[], className?: string) => HTMLElement} */
const row = (title, cells, className = "") =>
  element("tr", className, element("th", "", title), ...cells.map((c) => element("td", "", c)));

/** @param {string[]} titles */
function heading(titles) {
  return element("tr", "", element("td"), ...titles.map((title) => element("th", "", title)));
}

/** @param {string[][]} rows */
function grid([titles, ...rows]) {
  const body = rows.map(([title, ...cells]) => row(title, cells));
  return element("table", "", heading(titles.slice(1)), ...body);
}

/** @param {Frame} frame */
export function scoreTable({ sides, shift }) {
  return element(
    "table",
    "",
    heading(sides.map(({ name }) => name)),
    ...sides[0].hands.map((_, n) =>
      row(
        say("hand_n", { n: n + 1 + shift }),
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
