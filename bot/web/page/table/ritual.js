// Before a hand: the draw for the dealer, and the pack spread out for the cut.

/** @import { Card, Cut, Frame } from "../protocol.js" */
/** @import { Point } from "../hand/pointer.js" */

import { drawFace } from "../deck/faces.js";
import { byId, element, mayMove, refill } from "../dom.js";
import { faceOf, say } from "../words.js";
import { clamp } from "./fit.js";
import { timing, turnOver } from "./flights.js";

const BACKS = 34; // that stand for the pack
const pack = byId("pack");
let [size, depth] = [104, 52];

pack.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -3, ArrowDown: -3, ArrowRight: 3, ArrowUp: 3 }[event.key];
  if (by) partPack(clamp(1, depth + by, size - 1));
  else if (event.key === "Enter" || event.key === " ") pack.click();
  else return;
  event.preventDefault();
});

/** @param {Point | null} point null for where the keys have left it */
export function depthAt(point) {
  if (!point) return depth;
  const { x, width } = pack.getBoundingClientRect();
  return clamp(1, Math.round(((point.x - x) / width) * size), size - 1);
}

/** @param {number | null} at null closes it up */
export function partPack(at) {
  depth = at ?? Math.round(size / 2);
  pack.setAttribute("aria-valuenow", String(depth));
  for (const [n, back] of [...pack.children].entries()) {
    back.classList.toggle("lifted", at !== null && n < (at / size) * BACKS);
  }
}

/**
 * @param {Card} card
 * @param {string} caption
 * @param {boolean} chosen
 */
function shown(card, caption, chosen) {
  const face = element(
    "span",
    "turned",
    drawFace(card),
    element("span", "unseen", faceOf(card).name),
  );
  return element("li", chosen ? "chosen" : "", face, element("span", "", caption));
}

/**
 * The last round of the draw: those who tied drew again.
 * @param {Frame} frame
 */
function drawForDealer({ dealer_draw, dealer, seats }) {
  const again = dealer_draw.length > 1;
  const rivals = dealer_draw[dealer_draw.length - 1];
  const items = rivals.map(([seat, card]) => shown(card, seats[seat].name, seat === dealer));
  const name = seats[dealer ?? 0].name;
  return [
    element("p", "", again ? say("deals_after_tie", { name }) : say("deals", { name })),
    element("ul", "", ...items),
  ];
}

/**
 * @param {Frame} frame
 * @param {Cut} cut
 */
function drawCut({ seats, seat }, { kept, shown: last, seat: cutter }) {
  const name = seats[cutter].name;
  const keeps = cutter === seat ? say("you_keep") : say("keeps", { name });
  const items = [
    ...kept.map((card) => shown(card, say("kept"), true)),
    ...(last ? [shown(last, say("under_stock"), false)] : []),
  ];
  return [element("p", "", kept.length ? keeps : say("keeps_none")), element("ul", "", ...items)];
}

/**
 * @param {Frame} frame
 * @param {Cut | null} cut once it is made
 * @param {boolean} moving
 */
export function drawRitual(frame, cut, moving) {
  const { role, dealer_draw, table, turn } = frame;
  const cutting = role === "cutting" && !cut;
  size = frame.pack;
  refill(pack, [table, turn], () =>
    Array.from({ length: BACKS }, (_, n) => {
      const back = element("span", "", drawFace(null));
      back.style.setProperty("--along", String(n / (BACKS - 1)));
      return back;
    }),
  );
  if (cut || !cutting || pack.tabIndex) partPack(cut?.depth ?? null);
  pack.tabIndex = cutting ? 0 : -1;
  pack.classList.toggle("lit", cutting);
  pack.setAttribute("aria-label", say("pack"));
  pack.setAttribute("aria-valuemax", String(size - 1));
  pack.setAttribute("aria-disabled", String(!cutting));
  const turned = byId("turned");
  const drawn = refill(turned, [table, cut, dealer_draw], () =>
    cut ? drawCut(frame, cut) : dealer_draw.length ? drawForDealer(frame) : [],
  );
  if (!drawn || !moving || !mayMove()) return;
  const cards = [...turned.querySelectorAll(".turned")];
  for (const [n, card] of cards.entries()) turnOver(card, 150 + n * 220);
  // The outcome is told once the cards are seen.
  const later = timing(200, 300 + cards.length * 220);
  turned.querySelector("p")?.animate({ opacity: [0, 1] }, later);
  for (const card of cards) card.animate([{ boxShadow: "none", offset: 0 }], later);
}
