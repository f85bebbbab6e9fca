// The places on the felt: each side's melds, the stock and the pile.

/** @import { Card, Frame, Meld } from "../protocol.js" */
/** @import { Gone } from "./flights.js" */
/** @import { Laid } from "./melds.js" */

import { takeOut } from "../cards.js";
import { byId, element, mayMove, refill } from "../dom.js";
import { aloud, faceOf, say } from "../words.js";
import { CORNER, clamp, fit, GAP, rowHeight, SHORT } from "./fit.js";
import { spotOf, timing } from "./flights.js";
import { byRank, drawLaid, layOut, meldAloud, SLIVER, widthOf } from "./melds.js";
import { Side } from "./side.js";
import { Targets } from "./targets.js";

// The narrowest cards, in px: at these a rank is just over 11 px high, and with Large cards 14.
const LEAST = { usual: 34, large: 44 };

/** @typedef {{left: Gone[], come: {card: Card, node: Element}[]}} Changes */

/** @param {Element} node */
function cardsIn(node) {
  return [...node.querySelectorAll("[data-card]")].map((node) => ({
    card: Number(node.getAttribute("data-card")),
    node,
  }));
}

/**
 * @template {{card: Card}} Item
 * @param {Item[]} items
 * @param {Card[]} cards
 */
function beyond(items, cards) {
  const rest = [...cards];
  return items.filter(({ card }) => !takeOut(rest, card));
}

export class Felt {
  /** @type {Map<number, HTMLElement>} */
  #melds = new Map();
  /** @type {Side[]} */
  #sides = [];
  #seating = "";
  targets = new Targets();
  #fitted = { same: "", height: 0, tried: 0 };

  /**
   * @param {Frame} frame
   * @param {{large: boolean, gathered: number, closing: boolean, moving: boolean}} how
   * @returns {Changes} the cards that have left the felt and come to it, if it is `moving`
   */
  draw(frame, { large, gathered, closing, moving }) {
    const before = moving && mayMove() ? this.#survey(frame) : null;
    this.#seat(frame);
    const spare = frame.phase === "play" && frame.role !== "watching";
    const room = spare ? 0.8 + (gathered && 0.2 + Math.min(gathered - 1, 4) * CORNER) : 0;
    const sideways = getComputedStyle(byId("felt")).flexDirection === "row";
    for (const side of this.#sides) {
      // A brief label is printed beside the stock, where it costs the melds no room.
      const brief = frame.role !== "watching" && (side.own || frame.seats.length === 4);
      side.label(frame, side.own ? room : 0, brief && !sideways ? byId("labels") : null);
    }
    const layout = this.#fit(frame, large, closing, sideways);
    const { size, centre, folded, short, rows, widths } = layout;
    byId("felt").classList.toggle("short", short);
    byId("felt").style.setProperty("--card", `${size}px`);
    byId("centre").style.setProperty("--card", `${centre}px`);
    for (const [band, id] of ["theirs", "ours"].entries()) {
      byId(id).style.setProperty("--rows", String(rows[band]));
    }
    for (const [number, node] of this.#melds) {
      if (frame.melds[number - 1]) continue;
      node.remove();
      this.#melds.delete(number);
    }
    for (const [n, side] of this.#sides.entries()) {
      const melds = byRank(frame.melds.filter((meld) => meld.side === side.index));
      const nodes = melds.map((meld) => {
        const cards = layOut(meld, folded, closing).map((laid) => ({ ...laid, short }));
        return this.#meld(frame, meld, cards);
      });
      side.lay(nodes, widths.flat()[n]);
    }
    this.#centre(frame, centre, closing);
    this.targets.follow(this.#sides);
    return before ? this.#changes(before) : { left: [], come: [] };
  }

  /** @param {Frame} frame */
  #seat({ table, sides, seats, seat }) {
    const own = seats[seat].side;
    if (this.#seating === String([table, sides.length, own])) return;
    this.#seating = String([table, sides.length, own]);
    this.#melds.clear();
    byId("labels").replaceChildren();
    // Clockwise from the left, so the player's own is the last.
    this.#sides = sides.map(
      (_, n) => new Side((own + n + 1) % sides.length, n === sides.length - 1),
    );
    const nodes = this.#sides.map(({ node }) => node);
    byId("ours").replaceChildren(...nodes.splice(-1));
    byId("theirs").replaceChildren(...nodes);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} large
   * @param {boolean} closing
   * @param {boolean} sideways
   */
  #fit(frame, large, closing, sideways) {
    const [felt, least] = [byId("felt"), large ? LEAST.large : LEAST.usual];
    const labels = this.#sides.map(({ labelHeight }) => labelHeight);
    const [ours, theirs] = [labels.pop() ?? 0, Math.max(0, ...labels)];
    const printed = [...byId("labels").children, byId("stamp")].reduce(
      (sum, node) => sum + /** @type {HTMLElement} */ (node).offsetHeight,
      0,
    );
    const stamp = Math.max(0, printed - rowHeight(least));
    const words = sideways ? Math.max(ours, theirs) : ours + theirs + stamp + GAP;
    // With less than a row for each, the whole page scrolls.
    felt.style.minHeight = `${Math.ceil(words + rowHeight(least) + (sideways ? 0 : 2 * (least * SHORT + GAP)))}px`;
    const sides = this.#sides.map(({ index, width, spare }) => {
      const melds = byRank(frame.melds.filter(({ side }) => side === index));
      /** @param {boolean} folded */
      const widths = (folded) => melds.map((meld) => widthOf(layOut(meld, folded, closing)));
      return { loose: widths(false), tight: widths(true), width, spare };
    });
    const roomy = Math.min(felt.clientWidth / 7, innerHeight / 10.5) * (large ? 1.15 : 1);
    const most = clamp(least + 10, roomy, 84);
    const height = felt.clientHeight - words;
    // The layout starts afresh with each hand, and when the felt gains real room.
    const { table, hand, phase } = frame;
    const same = String([table, hand, phase, least, most, felt.clientWidth]);
    const last = this.#fitted;
    const steady = phase === "play" && last.same === same && height < last.height + least;
    const room = { height, sideways, least, most, from: steady ? last.tried : 0 };
    const layout = fit([sides.slice(0, -1), sides.slice(-1)], room);
    const changed = !steady || layout.tried !== last.tried;
    if (changed) this.#fitted = { same, height, tried: layout.tried };
    return layout;
  }

  /**
   * @param {Frame} frame
   * @param {Meld} meld
   * @param {Laid[]} cards
   */
  #meld({ sides }, meld, cards) {
    const node = this.#melds.get(meld.number) ?? element("button", "place meld");
    this.#melds.set(meld.number, node);
    Object.assign(node.dataset, { place: meld.number, state: meld.state });
    const name = sides[meld.side].name;
    node.style.setProperty("--wide", String(widthOf(cards)));
    const folded = cards.some(({ step }) => step < CORNER);
    const label = say("meld_of", { name, cards: meldAloud(meld) });
    node.setAttribute("aria-label", folded ? `${label} ×${cards.length}` : label);
    refill(node, cards, () => [
      element("span", "cards", ...cards.map(drawLaid)),
      ...(folded ? [element("b", "count", `×${cards.length}`)] : []),
    ]);
    return node;
  }

  /**
   * The pile lies spread beside the stock. Where room is short its oldest cards close up.
   * @param {Frame} frame
   * @param {number} size
   * @param {boolean} closing
   */
  #centre({ stock, shown, pile, moves }, size, closing) {
    const last = shown ? ` ${say("last_card", { card: faceOf(shown).name })}` : "";
    byId("stock").setAttribute("aria-label", say("stock", { n: stock }) + last);
    refill(byId("stock"), stock, () => [
      ...(stock ? [drawLaid({ card: null, step: 1 })] : []),
      element("b", "count", String(stock)),
    ]);
    const under = Math.max(0, pile.length - 1);
    const room = closing ? 0.3 : Math.max(0, (byId("discards").clientWidth - 2 * GAP) / size - 1);
    const sliver = Math.min(SLIVER, (room * 0.3) / (under || 1));
    const open = clamp(0, Math.floor((room - under * sliver) / (CORNER - sliver)), under);
    const discarded = moves[moves.length - 1]?.kind === "discard";
    const cards = pile.map((card, n) => {
      const step = n === under ? 1 : n < under - open ? sliver : CORNER;
      return { card, step, recent: closing && n === under && discarded };
    });
    const top = aloud(pile.slice(-1));
    const label = top ? `${say("pile", { cards: top })}, ${pile.length}` : say("pile_empty");
    byId("pile").setAttribute("aria-label", label);
    refill(byId("pile"), cards, () => [
      ...cards.map(drawLaid),
      ...(pile.length > open + 1 ? [element("b", "count", String(pile.length))] : []),
    ]);
  }

  /**
   * Where things lie, before a frame moves them.
   * @param {Frame} frame
   */
  #survey({ melds, pile }) {
    const places = [...this.#melds].map(([n, node]) => ({ node, next: melds[n - 1]?.cards ?? [] }));
    const all = [...places, { node: byId("pile"), next: pile }];
    return {
      boxes: new Map(places.map(({ node }) => [node, node.getBoundingClientRect()])),
      cards: new Map(all.map(({ node }) => [node, cardsIn(node).map(({ card }) => card)])),
      left: all
        .flatMap(({ node, next }) => beyond(cardsIn(node), next))
        .map(({ card, node }) => ({ card, spot: spotOf(node) })),
    };
  }

  /**
   * @param {{boxes: Map<HTMLElement, DOMRect>, cards: Map<HTMLElement, Card[]>, left: Gone[]}} before
   * @returns {Changes}
   */
  #changes({ boxes, cards, left }) {
    const places = [...this.#melds.values(), byId("pile")];
    const come = places.flatMap((node) => beyond(cardsIn(node), cards.get(node) ?? []));
    for (const side of this.#sides) side.reveal(come.map(({ node }) => node));
    const shifts = [...boxes].map(([node, { x, y }]) => {
      const now = node.getBoundingClientRect();
      return { node, x: x - now.x, y: y - now.y };
    });
    // Melds make room by gliding. One that cards are flying to must be there already.
    for (const { node, x, y } of shifts) {
      if (!node.isConnected || (!x && !y) || come.some((card) => node.contains(card.node)))
        continue;
      node.animate([{ transform: `translate(${x}px, ${y}px)`, offset: 0 }], timing(260));
    }
    return { left, come };
  }
}
