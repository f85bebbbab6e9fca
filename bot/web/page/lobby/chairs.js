// The lobby: the table from above, with its four chairs. The bot says what a touch on each does.

/** @import { Turn } from "../hand/turn.js" */
/** @import { Button, Chair } from "../protocol.js" */

import { button, byId, element, refill } from "../dom.js";
import { row, show } from "../panels/dialog.js";
import { drawAvatar } from "../table/seats.js";
import { openTelegramLink } from "../telegram.js";
import { say } from "../words.js";
import { reminder } from "./write-access.js";

const PLACES = ["near", "left", "across", "right"];
const lobby = Object.assign(element("section"), { id: "lobby" });
byId("table").append(lobby);

/** @type {(turn: Turn, options: Button[]) => HTMLElement[]} */
function rowsOf(turn, options) {
  return options.map((option) => row("", () => turn.command(option), option.label));
}

/**
 * @param {Turn} turn
 * @param {Chair} chair
 * @param {number} index
 */
function drawChair(turn, { seat, own, ours, note, touch, add, options }, index) {
  const sitter = seat === null ? null : turn.frame.seats[seat];
  const name = sitter?.name ?? touch?.label ?? "";
  const act = () => (touch ? turn.command(touch) : show(name, rowsOf(turn, options)));
  const cushion = element("span", "cushion", ...(sitter ? [drawAvatar(sitter, ours)] : []));
  const plate = element("span", "plate", element("b", "", name), element("small", "", note));
  const sit = button("", act, cushion, plate);
  sit.disabled = !touch && !options.length;
  sit.dataset.chair = String(index);
  const node = element("div", `chair ${PLACES[index]}`, sit);
  node.classList.toggle("own", own);
  node.classList.toggle("empty", !sitter);
  if (add) {
    const adder = button("action add", () => turn.command(add), `+ ${say("add_computer")}`);
    adder.setAttribute("aria-label", add.label);
    node.append(adder);
  }
  return node;
}

/** @param {Turn} turn */
export function drawLobby(turn) {
  const { lobby: shown, seats } = turn.frame;
  lobby.setAttribute("aria-label", say("chairs"));
  refill(lobby, shown && [shown, seats], () => {
    if (!shown) return [];
    const { chairs, sides, terms, invite } = shown;
    const lines = terms.map((term) => element("small", "", term));
    const share = invite && button("action go", () => openTelegramLink(invite), say("invite"));
    const below = element("div", "terms", element("p", "", ...lines), share, reminder);
    const drawn = chairs.map((chair, index) => drawChair(turn, chair, index));
    return [...drawn, element("p", "middle", sides), below];
  });
}

/**
 * A seat in a match cannot be changed for another, so a watcher is asked which, even if one is free.
 * @param {Turn} turn
 */
export function chooseSeat(turn) {
  const content = [element("p", "", say("seat_terms")), ...rowsOf(turn, turn.frame.seats_to_take)];
  show(say("choose_seat"), content, { leave: say("cancel") });
}
