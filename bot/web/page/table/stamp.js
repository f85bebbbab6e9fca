// How a hand ended, stamped on the table. Closing in hand takes the whole table for a moment.

/** @import { Frame } from "../protocol.js" */

import { byId, element, mayMove, refill } from "../dom.js";
import { sound } from "../sound.js";
import { feel } from "../telegram.js";
import { say, signed } from "../words.js";
import { timing } from "./flights.js";
import { drawAvatar } from "./seats.js";

const PIECES = 46;
const COLOURS = ["#ffd75e", "#fff", "#e8493f", "#59b8ff", "#8fe388"];

/**
 * Whose close it was, to this reader. A watcher is glad of any.
 * @param {Frame} frame
 */
export function moodOf({ sheet, seats, seat, role }) {
  const closer = sheet?.closer ?? null;
  if (closer === null) return "nobodys";
  return role === "watching" || seats[closer].side === seats[seat].side ? "ours" : "theirs";
}

/**
 * @param {Frame | null} frame of a hand that is over
 * @param {boolean} now it has only just ended
 */
export function drawStamp(frame, now) {
  const [stamp, sheet] = [byId("stamp"), frame?.sheet];
  stamp.hidden = !sheet;
  byId("felt").classList.toggle("closed", Boolean(sheet));
  if (!frame || !sheet) return;
  const { closer, in_hand, scores } = sheet;
  const title = closer === null ? say("stock_out") : in_hand ? say("in_hand") : say("closed");
  const by = closer === null ? "" : `${frame.seats[closer].name} ${signed(scores[closer].bonus)}`;
  const face = () =>
    closer === null ? [] : [drawAvatar(frame.seats[closer], moodOf(frame) === "ours")];
  const words = () => [element("b", "", title), element("span", "", ...face(), by)];
  stamp.className = `stamp ${moodOf(frame)}${in_hand ? " in-hand" : ""}`;
  refill(stamp, [title, by], words);
  if (!now) return;
  const slam = [
    { transform: "scale(3) rotate(-18deg)", opacity: 0, offset: 0, easing: "ease-in" },
    { transform: "scale(0.94) rotate(-4deg)", opacity: 1, offset: 0.7 },
  ];
  stamp.animate(slam, { ...timing(420, in_hand ? 2100 : 350), easing: "linear" });
  if (in_hand) celebrate(element("div", stamp.className, ...words()), moodOf(frame) === "ours");
}

/**
 * @param {HTMLElement} stamp
 * @param {boolean} ours
 */
function celebrate(stamp, ours) {
  const veil = element("div", ours ? "fanfare ours" : "fanfare", element("i"), stamp);
  veil.setAttribute("aria-hidden", "true");
  byId("table").append(veil);
  const how = { ...timing(2000, 300), easing: "linear" };
  const shown = veil.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.1, 0.88, 1] }, how);
  shown.onfinish = shown.oncancel = () => veil.remove();
  veil.firstElementChild?.animate({ transform: ["none", "rotate(40deg)"] }, how);
  stamp.animate([{ transform: "scale(4) rotate(-20deg)", offset: 0 }], timing(450, 300));
  if (ours) confetti();
}

/** @param {Frame} frame of a hand that has just ended */
export function soundClose(frame) {
  const ours = moodOf(frame) === "ours";
  sound(!ours ? "caught" : frame.sheet?.in_hand ? "in_hand" : "close");
  feel(ours ? "turn" : "move");
}

export function confetti() {
  for (let n = 0; mayMove() && n < PIECES; n++) {
    const piece = byId("flights").appendChild(element("i", "confetti"));
    const [x, drift] = [Math.random() * innerWidth, (Math.random() - 0.5) * 160];
    piece.style.background = COLOURS[n % COLOURS.length];
    const transform = [
      `translate(${x}px, -20px) rotate3d(1, 1, 1, 0deg)`,
      `translate(${x + drift}px, ${innerHeight + 20}px) rotate3d(1, 1, 1, ${400 + n * 20}deg)`,
    ];
    const how = timing(1700 + Math.random() * 1300, Math.random() * 700);
    const fall = piece.animate({ transform }, { ...how, easing: "ease-in", fill: "both" });
    fall.onfinish = fall.oncancel = () => piece.remove();
  }
}
