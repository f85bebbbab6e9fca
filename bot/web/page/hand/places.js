// What a tap on the stock, the pile or a meld does.

/** @import { Table } from "../table/table.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Place } from "../table/zones.js" */

import { spread } from "../deck/faces.js";
import { element } from "../dom.js";
import { choiceButton, show } from "../panels/dialog.js";
import { toast } from "../panels/status.js";
import { faceOf, say } from "../words.js";

/**
 * @param {Table} table
 * @param {Turn} turn
 * @param {Place} place
 * @param {number | null} x null from a keyboard
 */
export function tapPlace(table, turn, place, x) {
  const { frame } = turn;
  if (place === "stock") tapStock(turn);
  else if (place === "pile") spreadPile(turn);
  else if (turn.picked.size && frame.role === "playing") {
    turn.put(place, x === null ? null : table.zones.endAt(place, x));
  } else if (place !== "new") {
    const { cards, side } = frame.melds[place - 1];
    show(`${place} · ${frame.sides[side].name}`, [spread(cards)]);
  } else if (frame.role === "playing") toast(frame.drawn ? say("pick_first") : frame.prompt);
}

/** @param {Turn} turn */
function tapStock(turn) {
  const [[draw], { stock, shown }] = [turn.offered("draw"), turn.frame];
  const last = shown ? `. ${say("last_card", { card: faceOf(shown).name })}` : "";
  if (draw) turn.play(draw);
  else toast(say("stock", { n: stock }) + last);
}

/**
 * A tap only ever opens it: someone who wants to read the pile must not discard by that.
 * @param {Turn} turn
 */
function spreadPile(turn) {
  const { pile, taking, marked, no_take } = turn.frame;
  const cards = taking ? marked : pile;
  const withPicked = (turn.options.choices ?? []).filter(({ target }) => target === "pile");
  const choices = withPicked.length ? withPicked : turn.offered("begin_take");
  const buttons = choices.map((choice) => choiceButton(choice, () => turn.play(choice)));
  const why = no_take ? [element("p", "", no_take)] : [];
  const content = cards.length ? spread(cards) : element("p", "", say("pile_empty"));
  show(say("pile_title"), [content, ...why, ...buttons], { ofTurn: true });
}
