// The words round the table: the totals, the last turn, the prompt, the clock, and passing remarks.

/** @import { Frame, Line } from "../protocol.js" */
/** @import { Turn } from "../hand/turn.js" */

import { line } from "../deck/faces.js";
import { byId, element, refill } from "../dom.js";
import { figure, say, spoken } from "../words.js";

const HURRY = 20; // seconds
let toastTimer = 0;

/** @param {Line | string} text */
export function toast(text = "") {
  const node = byId("toast");
  node.replaceChildren(...(text.length ? line(text) : []));
  clearTimeout(toastTimer);
  if (text.length) toastTimer = setTimeout(toast, 2500 + node.textContent.length * 40);
}

/** @param {Frame} frame */
function totals({ sides, seats, seat, role }) {
  const own = seats[seat].side;
  return sides.map((_, step) => {
    const { name, total } = sides[(own + step) % sides.length];
    const pair = step ? say("them") : say("us");
    const alone = step ? name : say("you");
    const who = role === "watching" ? name : seats.length === 4 ? pair : alone;
    return element("span", "total", element("span", "who", who), element("b", "", figure(total)));
  });
}

/** @param {Turn} turn */
export function drawStatus(turn) {
  const { frame } = turn;
  const { place, hand, sides, brief_news, role, drawn, taking, guided, against } = frame;
  refill(byId("standing"), [place, hand, sides, frame.seat, role === "watching"], () => [
    element(
      "small",
      "where",
      hand ? `${say("hand_n", { n: hand + frame.shift })} · ${place}` : place,
    ),
    element("span", "totals", ...(hand ? totals(frame) : [])),
  ]);
  // The player's own draw is no news to them.
  const turns = brief_news.slice(0, role === "playing" && drawn ? -1 : undefined).slice(-3);
  refill(byId("news"), turns, () => turns.map((text) => element("span", "turn", ...line(text))));
  byId("news").toggleAttribute("disabled", !turns.length);
  byId("news").setAttribute("aria-hidden", String(!turns.length));
  const hint = (drawn || taking) && !guided && !turn.options.refused && turn.options.text;
  refill(byId("prompt"), hint || frame.prompt, () => line(hint || frame.prompt));
  refill(byId("against"), against, () => [
    against ? say("against", { points: figure(-against) }) : "",
  ]);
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
  const said = [
    ...frame.news.map(spoken).filter((text) => !heard.includes(text)),
    ...frame.ballots
      .filter(({ id }) => !before?.ballots.some((b) => b.id === id))
      .map((b) => b.text),
    ...(frame.sheet && !known?.sheet ? [frame.sheet.ending] : []),
    ...(frame.phase === "replay" && frame.sheet ? [spoken(frame.sheet.note)] : []),
    ...(before && prompt === spoken(before.prompt) ? [] : [prompt]),
  ];
  for (const { id } of before?.ballots ?? []) if (frame.verdicts[id]) toast(frame.verdicts[id]);
  if (said.length) byId("spoken").textContent = said.join("\n");
}

/**
 * @param {Frame} frame
 * @param {number} now game time
 */
export function drawClock({ deadline, allowed }, now) {
  const [clock, left] = [byId("clock"), Math.max(0, Math.ceil((deadline ?? 0) - now))];
  /** @param {number} n */
  const two = (n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(left / 60);
  const coarse = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  const text = deadline === null ? "" : `${coarse}:${two(left)}`;
  clock.hidden = !text;
  if (clock.textContent === text) return;
  clock.textContent = text;
  clock.title = say("time_left");
  clock.classList.toggle("hurry", left <= HURRY && allowed > HURRY);
  const share = deadline === null || !allowed ? 1 : Math.min(1, left / allowed);
  byId("seats").style.setProperty("--left", `${share}turn`);
}
