// The words round the table: the totals, the last turns, the prompt and the clock.

/** @import { Turn } from "../hand/turn.js" */
/** @import { Frame, Line } from "../protocol.js" */

import { line } from "../deck/faces.js";
import { byId, element, mayMove, refill } from "../dom.js";
import { sound } from "../sound.js";
import { drawAvatar, sideName } from "../table/seats.js";
import { figure, say, spoken } from "../words.js";
import { toast } from "./toast.js";

const [HURRY, TICKING] = [20, 5]; // seconds

/** @param {Frame} frame */
function totals(frame) {
  const { sides, seats, seat, role } = frame;
  const own = seats[seat].side;
  return sides.map((_, step) => {
    const side = (own + step) % sides.length;
    const name = sideName(frame, side);
    // Names are too long for this row, so people go by their faces.
    const named = role === "watching" || (step && seats.length < 4);
    const faces = seats.filter((s) => s.side === side).map((s) => drawAvatar(s, !step));
    const who = named ? [...faces, element("span", "unseen", name)] : [name];
    return element("span", "total", ...who, element("b", "", figure(sides[side].total)));
  });
}

/** @param {Frame} frame */
export function drawStanding(frame) {
  const { place, hand, shift, sides, seats, seat, role, brief_news, drawn } = frame;
  const standing = [sides.map(({ total }) => total), seats.map(({ name }) => name)];
  refill(byId("standing"), [place, hand, standing, seat, role === "watching"], () => [
    element("span", "totals", ...(hand ? totals(frame) : [])),
    element("small", "", hand ? `${say("hand_n", { n: hand + shift })} · ${place}` : place),
  ]);
  // The player's own draw is no news to them. Without motion, words must tell the whole round.
  const news = brief_news.slice(0, role === "playing" && drawn ? -1 : undefined);
  const turns = news.slice(mayMove() || innerHeight < 780 ? -1 : -3);
  refill(byId("news"), turns, () => turns.map((text) => element("span", "", ...line(text))));
  byId("news").toggleAttribute("disabled", !turns.length);
  byId("news").setAttribute("aria-hidden", String(!turns.length));
}

/**
 * What the picked cards would make, or what they lack.
 * @param {Turn} turn
 * @returns {Line | undefined}
 */
function hintOf({ options: { choices, text, refused }, frame, laying, hand }) {
  if (!laying || refused || (frame.guided && !hand.gathered.size)) return;
  return choices?.[0].parts.length && choices[0].detail.length ? choices[0].detail : text;
}

/**
 * @param {Turn} turn
 * @param {Frame} shown which may be behind the turn's
 */
export function drawStatus(turn, shown) {
  const text = hintOf(turn) || shown.prompt;
  refill(byId("prompt"), text, () => line(text));
}

/** @param {Frame} frame */
function sheetAloud({ sheet, result }) {
  if (!sheet) return [];
  const scores = sheet.scores.map(({ name, score }) => `${name}: ${figure(score)}`);
  return [sheet.ending, ...scores, ...(result?.story.map(spoken) ?? [])];
}

/**
 * Tells a screen reader what has happened since the last frame, and everyone how a vote ended.
 * @param {Frame | null} before
 * @param {Frame} frame
 */
export function announce(before, frame) {
  const known = before?.hand === frame.hand ? before : null;
  const heard = known?.news.map(spoken) ?? [];
  const prompt = spoken(frame.prompt);
  const drawn = frame.dealer_draw.length && !before?.dealer_draw.length;
  const said = [
    ...(drawn ? [say("deals", { name: frame.seats[frame.dealer ?? 0].name })] : []),
    ...frame.news.map(spoken).filter((text) => !heard.includes(text)),
    ...frame.ballots
      .filter(({ id }) => !before?.ballots.some((b) => b.id === id))
      .map((b) => b.text),
    ...(frame.phase === "replay" && frame.sheet
      ? [frame.sheet.ending, spoken(frame.sheet.note)]
      : known?.sheet
        ? []
        : sheetAloud(frame)),
    ...(before && prompt === spoken(before.prompt) ? [] : [prompt]),
  ];
  for (const { id } of before?.ballots ?? []) if (frame.verdicts[id]) toast(frame.verdicts[id]);
  if (said.length) byId("spoken").textContent = said.join("\n");
}

/**
 * @param {Frame} frame
 * @param {number} now game time
 */
export function drawClock({ deadline, allowed, role, interval }, now) {
  const [clock, left] = [byId("clock"), Math.max(0, Math.ceil((deadline ?? 0) - now))];
  /** @param {number} n */
  const two = (n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(left / 60);
  const coarse = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  const text = deadline === null ? "" : `${coarse}:${two(left)}`;
  if (clock.textContent === text) return;
  clock.textContent = text;
  clock.title = say("time_left");
  clock.classList.toggle("hurry", left <= HURRY && allowed > HURRY && !interval);
  const own = role === "playing" || role === "cutting";
  if (text && own && (left === HURRY || (left && left <= TICKING))) sound("tick");
  const share = deadline === null || !allowed ? 1 : Math.min(1, left / allowed);
  byId("seats").style.setProperty("--left", `${share}turn`);
}
