// The bot may not write first. A newcomer is asked on sitting down, and told what a no costs.

import { button, element, setText } from "../dom.js";
import { row, show } from "../panels/dialog.js";
import { mayWrite, openTelegramLink, requestWriteAccess, startParam } from "../telegram.js";
import { say } from "../words.js";

/** For the lobby. During play it is in the menu, and leaves the room to the cards. */
export const reminder = Object.assign(button("action add", explain), { hidden: true });
let chatLink = "";
// A link that seats its holder has done so before the first frame.
let asks = /^(join|circle)-/.test(startParam);

function explain() {
  const texts = say("no_calls_text").split("\n");
  // If Telegram has said yes already, or is too old to ask, starting the bot does the same.
  const ask = mayWrite() ? [] : [row("go", requestWriteAccess, element("b", "", say("allow")))];
  const chat = row("", () => openTelegramLink(chatLink), say("open_chat"));
  const content = [...texts.map((text) => element("p", "", text)), ...ask, chat];
  show(say("no_calls"), content, { leave: say("play_here") });
}

export function writeAccessRows() {
  return chatLink ? [row("", explain, say("no_calls"))] : [];
}

/** @param {string} link to the private chat, while this player is one whom the bot cannot call */
export async function followWriteAccess(link) {
  const now = asks && link;
  [chatLink, asks] = [link, !link];
  setText(reminder, say("no_calls"));
  reminder.hidden = !link;
  if (now && (mayWrite() || !(await requestWriteAccess()))) explain();
}
