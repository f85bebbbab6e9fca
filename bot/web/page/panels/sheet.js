// The score sheet of the hand that has just ended, and the match's scores.

/** @import { Child } from "../dom.js" */
/** @import { Frame, Score, Sheet } from "../protocol.js" */

import { line, spread } from "../deck/faces.js";
import { byId, element, mayMove, refill } from "../dom.js";
import { clamp } from "../table/fit.js";
import { timing, turnOver } from "../table/flights.js";
import { drawAvatar, sideName } from "../table/seats.js";
import { figure, say, signed } from "../words.js";

const BESIDE = 4; // caught cards that fit beside a short name. More get a row of their own
const ROOMY = 20; // em: in less, a name has a line of its own above its figures
// When each column starts counting, and for how long, in ms.
const COUNTING = { laid: 0, caught: 700, bonus: 1400, score: 1700, total: 2300, length: 650 };

/**
 * A figure that can count up.
 * @param {keyof typeof COUNTING} column
 * @param {number} value
 */
function counted(column, value, from = 0) {
  const node = element("span", "figure", written(column, value));
  Object.assign(node.dataset, { column, from, to: value });
  return node;
}

/** @type {(column: string, value: number) => string} */
function written(column, value) {
  return column === "total" || column === "laid" ? figure(value) : value ? signed(value) : "–";
}

/** @param {HTMLElement} sheet */
function countUp(sheet) {
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll(".figure"))) {
    const column = /** @type {keyof typeof COUNTING} */ (node.dataset.column);
    const [from, to] = [Number(node.dataset.from), Number(node.dataset.to)];
    const opacity = column === "total" ? [1, 1] : [0, 1, 1, 1, 1];
    const counting = node.animate({ opacity }, timing(COUNTING.length, COUNTING[column]));
    const step = () => {
      const done = counting.effect?.getComputedTiming().progress ?? 1;
      node.textContent = written(column, 5 * Math.round((from + (to - from) * done) / 5));
      if (done < 1 && node.isConnected) requestAnimationFrame(step);
    };
    step();
  }
  for (const bar of /** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll(".race i"))) {
    const before = { transform: `scaleX(${bar.dataset.from})`, offset: 0 };
    bar.animate([before], timing(COUNTING.length, COUNTING.total));
  }
  for (const row of sheet.querySelectorAll(".spread")) {
    for (const [n, card] of [...row.children].entries()) turnOver(card, 450 + Math.min(n, 12) * 50);
  }
}

/** @type {(title: Child | Child[], cells: Child[], className?: string) => HTMLElement} */
function row(title, cells, className = "") {
  const head = element("th", "", ...[title].flat());
  return element("tr", className, head, ...cells.map((cell) => element("td", "", cell)));
}

/** @param {string[]} titles */
function heading(titles) {
  return element("tr", "titles", element("td"), ...titles.map((title) => element("th", "", title)));
}

/**
 * @param {Frame} frame
 * @param {Score} score
 * @param {number} seat
 */
function playerOf({ seats, seat: own }, { name, left }, seat) {
  const face = drawAvatar(seats[seat], seats[seat].side === seats[own].side);
  const who = element("b", "", face, seats[seat].robot === null ? name : seats[seat].name);
  who.dataset.ready = String(seat);
  return element("div", "player", who, ...(left.length ? [spread(left)] : []));
}

/**
 * A side's way to the target.
 * @param {Frame} frame
 * @param {Sheet} sheet
 * @param {number} side
 */
function raceOf(frame, { gains }, side) {
  const { sides, seats, seat, target } = frame;
  const [{ total }, gain] = [sides[side], gains[side]];
  const bar = element("i");
  bar.style.transform = `scaleX(${clamp(0, total / target, 1)})`;
  bar.dataset.from = String(clamp(0, (total - gain) / target, 1));
  const sum = element("b", "", counted("total", total, total - gain));
  const name = element("b", "", sideName(frame, side));
  const race = element("div", "race", bar, name, element("span", "", sum, ` / ${target}`));
  const ours = side === seats[seat].side ? "gain ours" : "gain";
  return element("div", ours, race, element("b", "", counted("score", gain)));
}

/**
 * The sides, and then their players: the reader's own first, and partners together.
 * @param {Frame} frame
 * @param {Sheet} sheet
 */
function ledger(frame, sheet) {
  const { sides, seats, seat } = frame;
  const order = sides.map((_, step) => (seats[seat].side + step) % sides.length);
  const players = order.flatMap((side) => [...seats.keys()].filter((n) => seats[n].side === side));
  const rows = players.flatMap((index) => {
    const score = sheet.scores[index];
    const cells = [
      counted("laid", score.laid),
      counted("caught", -score.caught),
      counted("bonus", score.bonus),
      counted("score", score.score),
    ];
    const many = score.left.length > (score.name.length > 12 ? 0 : BESIDE);
    const player = playerOf(frame, many ? { ...score, left: [] } : score, index);
    const caught = element("td", "", element("div", "player", spread(score.left)));
    caught.colSpan = cells.length + 1;
    const figures = row(player, cells, index === sheet.closer ? "closer" : "");
    return many ? [figures, element("tr", "caught", caught)] : [figures];
  });
  const titles = [say("col_laid"), say("col_caught"), say("col_bonus"), say("col_hand")];
  return [
    ...(sheet.comparison.length ? [] : order.map((side) => raceOf(frame, sheet, side))),
    element("table", "ledger", heading(titles), ...rows),
  ];
}

/** @param {string[][]} rows */
function comparison([titles, ...rows]) {
  const body = rows.map(([title, ...cells]) => row(title, cells));
  return element("table", "comparison", heading(titles.slice(1)), ...body);
}

/**
 * @param {Frame} frame
 * @param {Sheet} sheet
 */
function step(frame, { ending, note, scores }) {
  const { seats, seat } = frame;
  const rows = seats
    .map((_, n) => (seat + n) % seats.length)
    .map((n) => playerOf(frame, scores[n], n));
  return [element("h2", "", ending), element("p", "note", ...line(note)), ...rows];
}

/**
 * @param {Frame} frame
 * @param {boolean} now the hand has only just ended
 */
export function drawSheet(frame, now) {
  const [{ sheet, seats, seat, phase, shift, interval, deadline }, node] = [frame, byId("sheet")];
  if (!sheet) return;
  node.setAttribute("aria-label", say("score"));
  const remarks = () =>
    sheet.remarks.map(({ seat: by, text }) => {
      const name = element("span", "unseen", `${seats[by].name}: `);
      return element(
        "p",
        "remark",
        drawAvatar(seats[by], true),
        element("q", "", name, ...line(text)),
      );
    });
  const drawn = refill(node, [sheet, seat, frame.table], () =>
    phase === "replay"
      ? step(frame, sheet)
      : [
          element("h2", "unseen", `${say("hand_n", { n: sheet.hand + shift })} · ${sheet.ending}`),
          ...ledger(frame, sheet),
          ...(sheet.comparison.length ? [comparison(sheet.comparison)] : []),
          ...remarks(),
        ],
  );
  const letters = node.clientWidth / Number.parseFloat(getComputedStyle(node).fontSize);
  node.classList.toggle("narrow", letters < ROOMY);
  if (drawn && now && mayMove()) countUp(node);
  const waiting = interval && deadline !== null && seats.some(({ ready }) => !ready);
  for (const who of node.querySelectorAll("[data-ready]")) {
    const { ready, robot } = seats[Number(who.getAttribute("data-ready"))];
    who.classList.toggle("ready", waiting && ready && robot === null);
  }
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
