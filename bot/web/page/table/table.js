// Lays a frame's cards out, and moves each from where the last frame had it.

/** @import { Card, Frame } from "../protocol.js" */
/** @import { Section } from "./felt.js" */
/** @import { Box, Spot } from "./layout.js" */

import { drawFace } from "../deck/faces.js";
import { byId } from "../dom.js";
import { faceOf, say } from "../words.js";
import { shareFelt } from "./felt.js";
import { alongMeld, fanFor, fanned, lifted, middleOf, stockAndPile, TALL } from "./layout.js";
import { seatBox } from "./seats.js";
import { Sprite, Sprites } from "./sprites.js";
import { Zones } from "./zones.js";

/** @typedef {{card: Card, zone: string, spot: Spot, recent?: boolean, means?: Card}} Slot */

const IN_HAND = 310; // a z-index above the table's cards and places
const SEAT = 52; // px
const NOWHERE = { x: 0, y: 0, size: 0, tilt: 0 };

/**
 * @param {string} id
 * @returns {Box}
 */
function boxOf(id) {
  const { x, y, width, height } = byId(id).getBoundingClientRect();
  return { x, y, width, height };
}

export class Table {
  zones = new Zones();
  /** @type {Sprite[]} */
  hand = [];
  /** @type {Spot[]} */
  handSpots = [];
  /** @type {Spot} */
  stockSpot = NOWHERE;
  resized = false;
  #sprites = new Sprites();
  #stock = new Sprite(null, NOWHERE);
  /** @type {Frame | null} */
  #before = null;

  /**
   * @param {Frame} frame
   * @param {Card[]} cards those held, in order
   * @param {Set<Sprite>} picked
   */
  draw(frame, cards, picked) {
    const hand = this.#sprites.all.filter(({ zone }) => zone === "hand");
    const sameTable = frame === this.#before && !this.resized;
    // A pick or a drag is only the hand's business, and must be quick on a slow phone.
    if (!sameTable || String(hand.map(({ card }) => card)) !== String(cards)) {
      this.#layOut(frame, cards, picked);
    } else {
      this.hand = hand;
      for (const [n, sprite] of hand.entries()) {
        const spot = picked.has(sprite) ? lifted(this.handSpots[n]) : this.handSpots[n];
        sprite.node.style.zIndex = String(IN_HAND + n);
        if (!sprite.held) sprite.glide(spot);
      }
    }
    this.#markHand(frame, picked);
  }

  /**
   * @param {Frame} frame
   * @param {Card[]} cards
   * @param {Set<Sprite>} picked
   */
  #layOut(frame, cards, picked) {
    const before = this.#before?.table === frame.table ? this.#before : null;
    const dealt = before?.hand !== frame.hand || (before.phase !== "play" && cards.length > 0);
    if (dealt) this.#sprites.clear();
    const slots = this.#slots(frame, cards);
    const { found, gone } = this.#sprites.match(slots, picked);
    const actor = before?.to_act ?? frame.seat;
    const seat = middleOf(seatBox(actor) ?? boxOf("hand"), 24);
    const drew = before && !dealt && actor !== frame.seat ? before.stock - frame.stock : 0;
    for (let n = 0; n < Math.min(drew, 2); n++)
      new Sprite(null, this.stockSpot).leave(seat, n * 90);
    const reshuffled = frame.stock > (before?.stock ?? 0) + 2;
    for (const sprite of gone) sprite.leave(reshuffled ? this.stockSpot : seat);

    // A rival's turn can come in one frame. It is shown in its order: draw, melds, discard.
    let wait = drew > 0 ? 350 : 0;
    this.#sprites.all = slots.map((slot, index) => {
      const inHand = slot.zone === "hand";
      const origin = !before ? slot.spot : dealt || inHand ? this.stockSpot : seat;
      const sprite = found[index] ?? new Sprite(slot.card, origin);
      const travels = sprite.zone !== slot.zone;
      const delay = found[index] ? 0 : wait + (slot.zone === "pile" && wait > 350 ? 250 : 0);
      if (!found[index]) wait += dealt ? 35 : 70;
      sprite.held &&= !travels;
      sprite.zone = slot.zone;
      this.#dress(
        sprite,
        slot,
        inHand ? IN_HAND + index - (slots.length - cards.length) : index + 10,
      );
      const spot = inHand && picked.has(sprite) ? lifted(slot.spot) : slot.spot;
      if (!sprite.held) sprite.glide(spot, { delay, travels });
      return sprite;
    });
    this.hand = this.#sprites.all.filter((sprite) => sprite.zone === "hand");
    [this.#before, this.resized] = [frame, false];
  }

  /**
   * @param {Frame} frame
   * @param {Card[]} cards
   * @returns {Slot[]}
   */
  #slots(frame, cards) {
    const { width } = boxOf("hand");
    const height =
      frame.role === "watching" ? SEAT : fanFor(cards.length, width, innerHeight).height;
    byId("hand").style.height = `${cards.length || frame.phase === "play" ? height : 0}px`;
    const own = frame.seats[frame.seat].side;
    /** @type {(step: number) => Section} */
    const section = (step) => {
      const side = (own + step) % frame.sides.length;
      const melds = frame.melds.filter((meld) => meld.side === side);
      return { side, melds, spare: side === own && frame.phase === "play" };
    };
    const rivals = frame.sides.slice(1).map((_, index) => section(index + 1));
    const felt = boxOf("felt");
    const largest = fanFor(0, width, innerHeight).size * 0.85;
    const layout = shareFelt(rivals, section(0), felt, largest);
    const centre = stockAndPile(layout.centre, layout.centreSize, frame.pile.length);
    // Before the first deal there is only the pack.
    const bare = frame.phase !== "play" && !frame.sheet;
    const size = Math.min(largest * 1.6, felt.height / 2);
    const pack = {
      x: felt.x + (felt.width - size) / 2,
      y: felt.y + felt.height / 2 - (size * TALL) / 2,
    };
    const stock = bare ? { ...pack, width: size, height: size * TALL } : centre.stock;
    this.zones.draw(frame, bare ? [] : layout.sections, stock, centre.pile);
    this.stockSpot = middleOf(stock);
    this.#stock.jump(this.stockSpot);
    this.#stock.node.classList.add("pack");
    this.#stock.node.hidden = frame.stock === 0;
    this.handSpots = fanned(cards.length, boxOf("hand"), innerHeight);
    return [
      ...layout.sections.flatMap(({ side, melds }) =>
        frame.melds
          .filter((meld) => meld.side === side)
          .flatMap(({ number, cards, means, recent }, place) =>
            alongMeld(melds[place], cards.length).map((spot, n) => {
              const [card, zone] = [cards[n], `meld ${number}`];
              return { card, zone, spot, recent: recent[n], means: means[n] };
            }),
          ),
      ),
      ...frame.pile.map((card, n) => ({ card, zone: "pile", spot: centre.cards[n] })),
      ...cards.map((card, n) => ({ card, zone: "hand", spot: this.handSpots[n] })),
    ];
  }

  /**
   * @param {Sprite} sprite
   * @param {Slot} slot
   * @param {number} height
   */
  #dress({ node }, { card, zone, recent, means }, height) {
    node.style.zIndex = String(height);
    node.dataset.card = String(card);
    node.classList.toggle("recent", Boolean(recent));
    const face = drawFace(card, { compact: zone !== "hand", means });
    if (!face.isEqualNode(node.firstChild)) node.firstChild?.replaceWith(face);
    if (zone === "hand" || node.parentNode === byId("cards")) return;
    node.tabIndex = -1;
    node.classList.remove("marked", "held");
    node.removeAttribute("aria-pressed");
    byId("cards").append(node);
  }

  /**
   * @param {Frame} frame
   * @param {Set<Sprite>} picked
   */
  #markHand(frame, picked) {
    const [group, marked] = [byId("hand"), [...frame.marked]];
    for (const sprite of [...this.hand].reverse()) {
      const [card, { node }] = [/** @type {Card} */ (sprite.card), sprite];
      const isNew = marked.includes(card) && marked.splice(marked.indexOf(card), 1).length > 0;
      const mark = isNew ? `, ${frame.taking ? say("from_pile") : say("just_drawn")}` : "";
      node.classList.toggle("marked", isNew);
      node.classList.toggle("held", sprite.held);
      const name = faceOf(card).name + mark;
      if (sprite.name.textContent !== name) sprite.name.textContent = name;
      const pressed = String(picked.has(sprite));
      if (node.getAttribute("aria-pressed") !== pressed) node.setAttribute("aria-pressed", pressed);
    }
    // A screen reader goes by the elements' order. Moving one would end a drag of it.
    const nodes = this.hand.map(({ node }) => node);
    const focused = nodes.find((node) => node === document.activeElement);
    const dragging = this.hand.some(({ held }) => held);
    if (!dragging && nodes.some((node, index) => group.children[index] !== node)) {
      group.append(...nodes);
      focused?.focus();
    }
    const stop = focused ?? nodes.find((node) => node.tabIndex === 0) ?? nodes[0];
    for (const node of nodes) {
      if ((node.tabIndex === 0) !== (node === stop)) node.tabIndex = node === stop ? 0 : -1;
    }
  }

  /**
   * Puts the hand's sprites in this order, so that two copies of a card do not change places.
   * @param {Sprite[]} hand
   */
  rearrange(hand) {
    this.#sprites.all.sort((a, b) => hand.indexOf(a) - hand.indexOf(b));
  }

  /**
   * The place in the hand that is nearest to a point, or -1 if the point is above the hand.
   * @param {number} x
   * @param {number} y
   */
  placeInHand(x, y) {
    if (y < boxOf("hand").y - 8) return -1;
    const away = this.handSpots.map((spot) =>
      Math.hypot(spot.x - spot.size * 0.2 - x, (spot.y - spot.size * 0.2 - y) * 2),
    );
    return away.indexOf(Math.min(...away));
  }
}
