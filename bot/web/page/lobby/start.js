// With no table on show: a quick hand, the guided hand, the player's tables, and the day's deals.

/** @import { Deal, Listing } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */

import { drawFace, line } from "../deck/faces.js";
import { button, element, refill } from "../dom.js";
import { say } from "../words.js";

/** In place of a table's id. */
export const START = "start";

const note = element("p", "why");
const offers = element("div", "offers");
const screen = Object.assign(element("main"), { id: "start", hidden: true });
note.setAttribute("role", "alert");
document.body.prepend(screen);
let waiting = false;
/** @type {Deal[]} */
let deals = [];

export function atStart() {
  return !screen.hidden;
}

export function leaveStart() {
  screen.hidden = true;
}

/**
 * @param {string} why no table is shown, if one was asked for
 * @param {Deal[]} untried
 */
export function showStart(why, untried) {
  deals = untried;
  const backs = [null, null, null].map((card) => element("span", "", drawFace(card)));
  const title = [element("div", "backs", ...backs), element("h1", "", "Rhum")];
  screen.replaceChildren(
    element("div", "", ...title, element("p", "", say("tagline")), note, offers),
  );
  note.textContent = why;
  screen.hidden = false;
}

/**
 * @param {Socket} socket
 * @param {Listing[]} tables
 */
export function drawStart(socket, tables) {
  /** @type {(look: string, title: string, text: string, request: Parameters<Socket["request"]>[0]) => Node} */
  const offer = (look, title, text, request) => {
    const ask = async () => {
      if (waiting) return;
      waiting = true;
      const reply = await socket.request(request);
      waiting = false;
      note.replaceChildren(...line(reply.text ?? ""));
      note.scrollIntoView({ block: "nearest" });
    };
    return button(`action ${look}`, ask, element("b", "", title), element("small", "", text));
  };
  // A note may be about a game that is not listed, such as an evening that has not begun.
  const idle = !tables.length && !note.textContent;
  refill(offers, [tables, deals, idle], () => [
    offer("main", say("quick_hand"), say("quick_hand_text"), { type: "playalone", guided: false }),
    offer("go", say("guided_hand"), say("guided_hand_text"), { type: "playalone", guided: true }),
    ...(tables.length || idle ? [element("h2", "", say("your_tables"))] : []),
    ...tables.map(({ table, place, awaited }) =>
      offer(awaited ? "main" : "", place, say(awaited ? "your_turn" : "go_there"), {
        type: "watch",
        table,
      }),
    ),
    ...(idle ? [element("p", "", say("no_tables"))] : []),
    ...(deals.length ? [element("h2", "", say("daily"))] : []),
    ...deals.map(({ home, place }) =>
      offer("daily", place, say("daily_text"), { type: "playdaily", home }),
    ),
  ]);
}
