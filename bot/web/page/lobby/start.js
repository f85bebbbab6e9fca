// With no table on show: a quick hand, the guided hand, and the player's tables.

/** @import { Listing } from "../protocol.js" */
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

export function atStart() {
  return !screen.hidden;
}

export function leaveStart() {
  screen.hidden = true;
}

/** @param {string} why no table is shown, if one was asked for */
export function showStart(why) {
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
  refill(offers, tables, () => [
    offer("main", say("quick_hand"), say("quick_hand_text"), { type: "playalone", guided: false }),
    offer("go", say("guided_hand"), say("guided_hand_text"), { type: "playalone", guided: true }),
    element("h2", "", say("your_tables")),
    ...tables.map(({ table, place, awaited }) =>
      offer(awaited ? "main" : "", place, say(awaited ? "your_turn" : "go_there"), {
        type: "watch",
        table,
      }),
    ),
    ...(tables.length ? [] : [element("p", "", say("no_tables"))]),
  ]);
}
