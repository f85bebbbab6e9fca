// Open votes. They lie over the felt, so each goes away once it is answered or put aside.

/** @import { Button } from "../protocol.js" */
/** @import { Turn } from "../hand/turn.js" */

import { button, byId, element, refill } from "../dom.js";
import { say } from "../words.js";

/** @type {Set<number>} */
const aside = new Set();

/** @param {Turn} turn */
export function drawBallots(turn) {
  const open = turn.frame.ballots.filter(({ id }) => !aside.has(id));
  refill(byId("ballots"), open, () =>
    open.map(({ id, text, answers }) => {
      const putAside = () => {
        aside.add(id);
        drawBallots(turn);
      };
      const buttons = answers.map((answer) => {
        const vote = async () => (await turn.command(answer)) && putAside();
        const node = button("action", vote, answer.label);
        node.dataset.action = answer.name;
        return node;
      });
      const later = button("later", putAside, "✕");
      later.setAttribute("aria-label", say("close"));
      return element("div", "ballot", element("p", "", text), later, ...buttons);
    }),
  );
}

/** @param {Turn} turn */
export function showBallotsAgain(turn) {
  aside.clear();
  drawBallots(turn);
}

/**
 * To propose is to vote, but for ending the match, which asks first.
 * @param {Turn} turn
 * @param {Button} command
 */
export async function propose(turn, command) {
  const before = turn.frame.ballots.map(({ id }) => id);
  await turn.command(command);
  if (command.name === "end") return showBallotsAgain(turn);
  for (const { id } of turn.frame.ballots) if (!before.includes(id)) aside.add(id);
  drawBallots(turn);
}
