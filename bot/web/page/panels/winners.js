// The end of a match: who won, by how much, and how it went.

/** @import { Frame } from "../protocol.js" */

import { drawFace, line } from "../deck/faces.js";
import { byId, element, mayMove, refill, svg } from "../dom.js";
import { sound } from "../sound.js";
import { timing } from "../table/flights.js";
import { drawAvatar } from "../table/seats.js";
import { confetti } from "../table/stamp.js";
import { figure, say, spoken } from "../words.js";

const CUP =
  "M14 4h36v6h10v10c0 8-6 14-14 15-2 4-6 7-10 8v7h8l3 10H17l3-10h8v-7c-4-1-8-4-10-8-8-1-14-7-14-15V10h10zM9 15v5c0 4 3 8 7 9q-2-4-2-14zm41 0q0 10-2 14c4-1 7-5 7-9v-5z";

const HAND = [59, 58, 60, 57, 56]; // the aces round a joker

/** @type {(card: number, n: number) => HTMLElement} */
function fanned(card, n) {
  const node = element("span", "behind", drawFace(card));
  node.style.setProperty("--out", String(n - 2));
  return node;
}

/**
 * Each side's total, hand by hand.
 * @param {Frame} frame
 * @param {(side: number) => string} colourOf
 */
function drawRace({ sides, target }, colourOf) {
  const runs = sides.map(({ hands }) => {
    let total = 0;
    return [0, ...hands].map((gain) => {
      total += gain;
      return total;
    });
  });
  const [low, high] = [Math.min(...runs.flat()), Math.max(target, ...runs.flat())];
  /** @param {number} total */
  const y = (total) => 74 - (68 * (total - low)) / (high - low);
  const lines = runs.flatMap((totals, side) => {
    const points = totals.map((total, n) => `${6 + (288 * n) / (totals.length - 1)},${y(total)}`);
    const dots = points.slice(1).map((point) => `M${point}h0`);
    return [
      svg("polyline", { class: colourOf(side), points: points.join(" ") }),
      svg("path", { class: `hands ${colourOf(side)}`, d: dots.join("") }),
    ];
  });
  const goal = svg("path", { class: "goal", d: `M0 ${y(target)}h300` });
  const chart = svg("svg", { viewBox: "0 0 300 80" }, goal, ...lines);
  const mark = element("small", "", String(target));
  mark.style.top = `${y(target) / 0.8}%`;
  const node = element("div", "chart", chart, mark);
  node.setAttribute("aria-hidden", "true");
  return node;
}

/**
 * @param {Frame | null} frame of a match that has been won
 * @param {boolean} now it has only just ended
 */
export function drawWinners(frame, now) {
  if (!frame?.result) return;
  const [{ sides, seats, seat, role, prompt }, { winner, story }] = [frame, frame.result];
  const [node, ours] = [byId("winners"), role !== "watching" && seats[seat].side === winner];
  const order = [...sides.keys()].sort((a, b) => sides[b].total - sides[a].total);
  /** @param {number} side */
  const colourOf = (side) => `side-${(side - seats[seat].side + sides.length) % sides.length}`;
  const [headline, ...tally] = spoken(prompt).replace("🏆 ", "").split("\n");
  node.classList.toggle("ours", ours || role === "watching");
  node.setAttribute("aria-label", say("winners"));
  refill(node, [frame.table, story, prompt], () => {
    const [first, ...rest] = seats
      .filter(({ side }) => side === winner)
      .map((s) => drawAvatar(s, ours));
    const cup = svg(
      "svg",
      { class: "cup", viewBox: "0 0 64 64", "aria-hidden": "true" },
      svg("path", { d: CUP }),
    );
    const scores = order.map((side) =>
      element(
        "li",
        colourOf(side),
        element("span", "", sides[side].name),
        element("b", "", figure(sides[side].total)),
      ),
    );
    return [
      element(
        "header",
        "",
        element(
          "div",
          "podium",
          ...HAND.map(fanned),
          first,
          cup,
          ...(rest.length ? rest : [element("span", "spacer")]),
        ),
        ...(ours ? [element("p", "", say("well_played"))] : []),
        element("h2", "", headline),
        ...tally.map((text) => element("p", "", text)),
      ),
      element(
        "div",
        "account",
        element("ol", "", ...scores),
        ...(sides[0].hands.length > 1 ? [drawRace(frame, colourOf)] : []),
        ...story.map((text) => element("p", "", ...line(text))),
      ),
    ];
  });
  if (!now) return;
  sound(node.matches(".ours") ? "win" : "loss");
  if (!mayMove()) return;
  if (node.matches(".ours")) confetti();
  for (const [n, part] of [
    ...node.querySelectorAll("header > *, .account, .account > p"),
  ].entries()) {
    const from = { opacity: 0, transform: n ? "translateY(16px)" : "scale(0.3)", offset: 0 };
    part.animate([from], timing(500, n * 220));
  }
}
