// The others, round the table.

/** @import { Frame, Seat } from "../protocol.js" */

import { drawFace } from "../deck/faces.js";
import { drawPortrait } from "../deck/portraits.js";
import { byId, element, refill } from "../dom.js";
import { reactions, say } from "../words.js";
import { clamp } from "./fit.js";
import { spotOf } from "./flights.js";

const REACTION_SHOWN = 2800; // ms
const MOST_BACKS = 12;
/** @type {Record<number, string[]>} */
const CHAIRS = { 2: ["across"], 3: ["left", "right"], 4: ["left", "across", "right"] };

/** @param {number} seat */
function nodeOf(seat) {
  const node = byId("seats").querySelector(`[data-seat="${seat}"]`);
  return node?.clientWidth ? node : null;
}

/**
 * Where a seat's cards are. The player's own are in their hand.
 * @param {number} seat
 */
export function seatSpot(seat) {
  return spotOf(nodeOf(seat)?.querySelector(".fan") ?? byId("hand"), 20);
}

/**
 * @param {Frame} frame
 * @param {number} side
 */
export function sideName({ seats, seat, sides, role }, side) {
  const own = side === seats[seat].side;
  if (role === "watching") return sides[side].name;
  if (seats.length === 4) return own ? say("us") : say("them");
  return own ? say("you") : seats[side].name;
}

/**
 * @param {Seat} seat
 * @param {boolean} ours
 */
export function drawAvatar({ name, robot }, ours) {
  const [initial] = name.replace(/^\p{Cf}/u, "");
  const face = robot === null ? initial.toUpperCase() : drawPortrait(/** @type {0} */ (robot));
  const node = element("span", ours ? "avatar ours" : "avatar", face);
  node.setAttribute("aria-hidden", "true");
  return node;
}

/** @param {number} held */
function drawFan(held) {
  const count = Math.min(held, MOST_BACKS);
  const backs = Array.from({ length: count }, (_, n) => {
    const back = element("span", "", drawFace(null));
    back.style.setProperty("--out", String(n - (count - 1) / 2));
    return back;
  });
  const node = element(
    "span",
    "fan",
    ...backs,
    ...(held ? [element("b", "count", `${held}`)] : []),
  );
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", say("cards_held", { n: held }));
  node.classList.toggle("few", held <= 3);
  return node;
}

/**
 * @param {Frame} frame
 * @param {boolean} dealt false before the deal, when nobody holds a card
 */
export function drawSeats({ seats, seat: own, to_act, phase, role, table }, dealt) {
  const watching = role === "watching";
  // A watcher has no cards, so the player whose side they see it from sits in their place.
  const shown = seats.length - (watching && phase === "play" ? 0 : 1);
  const box = byId("seats");
  refill(box, [table, seats.length, own, shown], () =>
    Array.from({ length: shown }, (_, step) => {
      const node = element("div", `seat ${CHAIRS[seats.length]?.[step] ?? "near"}`);
      node.dataset.seat = String((own + step + 1) % seats.length);
      return node;
    }),
  );
  for (const node of /** @type {HTMLCollectionOf<HTMLElement>} */ (box.children)) {
    const index = Number(node.dataset.seat);
    const [seat, onTurn] = [seats[index], index === to_act && phase !== "replay"];
    const ours = seat.side === seats[own].side;
    const partner = ours && !watching ? say("partner") : "";
    node.classList.toggle("on-turn", onTurn);
    refill(node, [seat, onTurn, dealt, partner], () => [
      drawAvatar(seat, ours),
      drawFan(dealt ? seat.held : 0),
      element(
        "span",
        "plate",
        element("b", "", seat.name),
        element("small", "", (dealt && seat.note) || partner),
        element("span", "unseen", `${seat.note && partner} ${onTurn ? say("on_turn") : ""}`),
      ),
    ]);
  }
}

/**
 * A bubble under the seat. Where the seats are out of sight, it carries the name.
 * @param {number} seat
 * @param {Frame} frame
 * @param {number} reaction
 */
export function showReaction(seat, frame, reaction) {
  const [node, { text, emoji }] = [nodeOf(seat), reactions()[reaction]];
  const name = element("small", node ? "unseen" : "", frame.seats[seat].name);
  const bubble = element("span", emoji ? "reaction emoji" : "reaction", name, text);
  bubble.setAttribute("role", "status");
  byId("game").append(bubble);
  const { x, width, bottom } = (node ?? byId("table")).getBoundingClientRect();
  const { offsetWidth, offsetHeight } = bubble;
  const left = clamp(6, x + (width - offsetWidth) / 2, innerWidth - offsetWidth - 6);
  const top = node ? bottom + 2 : Math.max(50, bottom - offsetHeight - 12);
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  setTimeout(() => bubble.remove(), REACTION_SHOWN);
}
