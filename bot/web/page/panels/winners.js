// The end of a match: who won, by how much, and how it went.

/** @import { Frame } from "../protocol.js" */

import { drawFace, line } from "../deck/faces.js";
import { byId, element, mayMove, refill, svg } from "../dom.js";
import { sound } from "../sound.js";
import { timing } from "../table/flights.js";
import { drawAvatar } from "../table/seats.js";
import { confetti } from "../table/stamp.js";
import { figure, say } from "../words.js";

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
 * @param {number[]} order the winners first
 */
function drawRace({ sides, target }, order) {
  const runs = order.map((side) => {
    let total = 0;
    return [0, ...sides[side].hands].map((gain) => {
      total += gain;
      return total;
    });
  });
  const [low, high] = [Math.min(...runs.flat()), Math.max(target, ...runs.flat())];
  /** @param {number} total */
  const y = (total) => 74 - (68 * (total - low)) / (high - low);
  const lines = runs.map((totals, place) => {
    const points = totals.map((total, n) => `${6 + (288 * n) / (totals.length - 1)},${y(total)}`);
    return svg("polyline", { class: `place-${place}`, points: points.join(" ") });
  });
  const goal = svg("path", { class: "goal", d: `M0 ${y(target)}h300` });
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 300 80", "aria-hidden": "true" },
    goal,
    ...lines.reverse(),
  );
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
  const headline = prompt.map((part) =>
    typeof part === "string" ? part.replace("🏆 ", "") : part,
  );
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
    const scores = order.map((side, place) =>
      element(
        "li",
        `place-${place}`,
        element("span", "", sides[side].name),
        element("b", "", figure(sides[side].total)),
      ),
    );
    return [
      element(
        "header",
        "",
        element("div", "podium", ...HAND.map(fanned), first, cup, ...rest),
        ...(ours ? [element("p", "", say("well_played"))] : []),
        element("h2", "", ...line(headline)),
      ),
      element(
        "div",
        "account",
        element("ol", "", ...scores),
        ...(sides[0].hands.length > 1 ? [drawRace(frame, order)] : []),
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
