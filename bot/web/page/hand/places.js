// What a tap on the stock, the pile or a meld does.

/** @import { Choice } from "../protocol.js" */
/** @import { Place } from "../table/targets.js" */
/** @import { Turn } from "./turn.js" */

import { spread } from "../deck/faces.js";
import { element } from "../dom.js";
import { choiceButton, show } from "../panels/dialog.js";
import { toast } from "../panels/toast.js";
import { faceOf, say } from "../words.js";

/**
 * @param {Turn} turn
 * @param {Place} place
 * @param {Choice["end"]} end
 */
export function tapPlace(turn, place, end) {
  const { frame, hand } = turn;
  if (place === "stock") tapStock(turn);
  else if (place === "pile") spreadPile(turn);
  else if (hand.picked.size && frame.role === "playing") turn.put([...hand.picked], place, end);
  else if (place !== "new") {
    const meld = frame.melds[place - 1];
    if (meld) show(frame.sides[meld.side].name, [spread(meld.cards, meld.means)]);
  } else if (frame.role === "playing") toast(turn.laying ? say("pick_first") : frame.prompt);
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
  show(say("pile_title"), [content, ...why, ...buttons], { ofTurn: true, high: true });
}
