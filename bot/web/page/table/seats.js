// The others, round the table.

/** @import { Frame } from "../protocol.js" */

import { byId, element, refill } from "../dom.js";
import { reactions, say } from "../words.js";

const REACTION_SHOWN = 2500; // ms

/** @param {number} seat */
function nodeOf(seat) {
  return byId("seats").querySelector(`[data-seat="${seat}"]`);
}

/**
 * Null for the player's own.
 * @param {number} seat
 */
export function seatBox(seat) {
  return nodeOf(seat)?.getBoundingClientRect() ?? null;
}

/** @param {Frame} frame */
export function drawSeats({ seats, seat: own, to_act, phase, role }) {
  const watching = role === "watching";
  refill(byId("seats"), [seats, own, to_act, phase, watching], () => {
    const places = seats.length === 4 ? ["left", "across", "right"] : ["left", "right"];
    // A watcher has no cards, so the player whose side they see it from sits in their place.
    return seats.slice(watching && phase === "play" ? 0 : 1).map((_, step) => {
      const index = (own + step + 1) % seats.length;
      const { name, held, note, side } = seats[index];
      const [initial, ...rest] = name.replace(/^\p{Cf}/u, "");
      const avatar = element(
        "span",
        side === seats[own].side ? "avatar ours" : "avatar",
        initial.toUpperCase(),
      );
      avatar.setAttribute("aria-hidden", "true");
      const count = element("span", "count", String(held));
      count.setAttribute("role", "img");
      count.setAttribute("aria-label", say("cards_held", { n: held }));
      const onTurn = index === to_act && phase !== "replay";
      const partner = side === seats[own].side && !watching ? say("partner") : "";
      const node = element(
        "div",
        `seat ${places[step] ?? "near"}${onTurn ? " on-turn" : ""}`,
        avatar,
        element("b", "", initial === "🤖" ? rest.join("").trim() : name),
        element("small", "", note && partner ? `🤝 ${note}` : note || partner),
        ...(held ? [count] : []),
        element("span", "unseen", onTurn ? say("on_turn") : ""),
      );
      node.dataset.seat = String(index);
      return node;
    });
  });
}

/**
 * @param {number} seat
 * @param {string} name
 * @param {number} reaction
 */
export function showReaction(seat, name, reaction) {
  const { x, y, width, height } = seatBox(seat) ?? byId("status").getBoundingClientRect();
  const bubble = element(
    "span",
    "reaction",
    element("span", "unseen", name),
    reactions()[reaction],
  );
  bubble.setAttribute("role", "status");
  const top = seatBox(seat) ? y + height : y - 56;
  Object.assign(bubble.style, { left: `${x + width / 2}px`, top: `${top}px` });
  byId("game").append(bubble);
  setTimeout(() => bubble.remove(), REACTION_SHOWN);
}
