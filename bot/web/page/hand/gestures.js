// Fingers, the mouse and the keyboard, on the hand and on the felt.

/** @import { Table } from "../table/table.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Place } from "../table/zones.js" */

import { byId } from "../dom.js";
import { toast } from "../panels/status.js";
import { CORNER } from "../table/layout.js";
import { Sprite } from "../table/sprites.js";
import { placeOfEvent } from "../table/zones.js";

const SLOP = 8; // px that a finger may wander in a tap
const ECHO = 500; // ms within which a click is that of a tap or a drag already dealt with

/**
 * @typedef {object} Drag
 * @property {(x: number, y: number) => void} move
 * @property {(x: number, y: number) => void} drop
 * @property {() => void} cancel
 */

export class Gestures {
  #table;
  #turn;
  #redraw;
  #handledAt = -ECHO;
  #pressed = false;
  #dragging = false;

  /**
   * @param {Table} table
   * @param {Turn} turn
   * @param {() => void} redraw
   * @param {(place: Place, x: number | null) => void} tapPlace
   */
  constructor(table, turn, redraw, tapPlace) {
    this.#table = table;
    this.#turn = turn;
    this.#redraw = redraw;
    const [hand, felt] = [byId("hand"), byId("felt")];
    hand.addEventListener("pointerdown", (event) => this.#pressCard(event));
    hand.addEventListener("keydown", (event) => this.#key(event));
    felt.addEventListener("pointerdown", (event) => this.#pressPlace(event));
    // `touch-action` alone leaves a quick drag to count as a swipe, which swallows the next tap.
    for (const area of [hand, felt]) {
      area.addEventListener("touchmove", (event) => this.#dragging && event.preventDefault());
    }
    // Keys and screen readers make a click with no pointer.
    hand.addEventListener("click", (event) => {
      const sprite = this.#spriteOf(event);
      if (sprite && event.timeStamp - this.#handledAt > ECHO) turn.toggle(sprite);
    });
    felt.addEventListener("click", (event) => {
      const place = event.detail ? table.zones.at(event.x, event.y) : placeOfEvent(event);
      const dragged = this.#pressed || event.timeStamp - this.#handledAt < 50;
      if (place !== null && !dragged) tapPlace(place, event.detail ? event.x : null);
    });
  }

  /** @param {Event} event */
  #spriteOf({ target }) {
    return this.#table.hand.find(({ node }) => node.contains(/** @type {Node} */ (target)));
  }

  /**
   * Follows one pointer until it lifts.
   * @param {PointerEvent} down
   * @param {() => Drag} begin
   * @param {(() => void) | null} tap
   */
  #follow(down, begin, tap) {
    const ended = new AbortController();
    /** @type {Drag | null} */
    let drag = null;
    /** @param {PointerEvent} event */
    const handle = ({ type, pointerId, x, y, timeStamp }) => {
      if (pointerId !== down.pointerId) return;
      if (type === "pointermove") {
        if (Math.hypot(x - down.x, y - down.y) > SLOP) drag ??= begin();
        this.#dragging = drag !== null;
        drag?.move(x, y);
        return;
      }
      ended.abort();
      this.#pressed = this.#dragging = false;
      if (drag || tap) this.#handledAt = timeStamp;
      this.#table.zones.hover(null);
      if (type === "pointercancel") (drag?.cancel ?? this.#redraw)();
      else if (drag) drag.drop(x, y);
      else tap?.();
    };
    this.#pressed = true;
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, handle, { signal: ended.signal });
    }
  }

  /** @param {PointerEvent} down */
  #pressCard(down) {
    const sprite = this.#spriteOf(down);
    if (!sprite || sprite.held || this.#pressed || down.button !== 0) return;
    sprite.jump({ ...sprite.spot, y: sprite.spot.y - 5 });
    this.#follow(
      down,
      () => this.#dragCards(sprite),
      () => this.#turn.toggle(sprite),
    );
  }

  /**
   * A picked card takes the other picked ones along.
   * @param {Sprite} sprite
   * @returns {Drag}
   */
  #dragCards(sprite) {
    const [table, turn] = [this.#table, this.#turn];
    const [picked, order, before] = [new Set(turn.picked), turn.order, table.hand];
    const cards = picked.has(sprite) ? before.filter((other) => picked.has(other)) : [sprite];
    const { size } = sprite.spot;
    let place = before.indexOf(sprite);
    let moved = false;
    for (const card of cards) card.held = true;
    [turn.picked, turn.dragging] = [new Set(cards), true];
    this.#redraw();

    /** @param {boolean} played */
    const release = (played) => {
      for (const card of cards) card.held = false;
      turn.dragging = false;
      if (!played) turn.picked = picked;
      this.#redraw();
    };
    const putBack = () => {
      turn.order = order;
      table.rearrange(before);
    };
    return {
      move: (x, y) => {
        for (const [n, card] of cards.entries()) {
          const aside = (n - (cards.length - 1) / 2) * size * CORNER;
          card.jump({ x: x + aside, y: y - size * 0.45, size, tilt: 0 });
        }
        const now = table.placeInHand(x, y);
        table.zones.hover(now < 0 ? table.zones.at(x, y) : null);
        if (now < 0 || now === place) return;
        [place, moved] = [now, true];
        const hand = table.hand.filter((other) => !cards.includes(other));
        hand.splice(Math.min(place, hand.length), 0, ...cards);
        table.rearrange(hand);
        turn.arrange(hand, false);
        this.#redraw();
      },
      drop: async (x, y) => {
        if (table.placeInHand(x, y) >= 0) {
          const changed = moved && table.hand.some((other, n) => other !== before[n]);
          if (changed) turn.arrange(table.hand, true);
          else putBack();
          return release(false);
        }
        putBack();
        this.#redraw();
        const target = table.zones.at(x, y);
        const aimed = target !== null && target !== "stock";
        release(aimed && (await turn.put(target, table.zones.endAt(target, x))));
      },
      cancel: () => {
        putBack();
        release(false);
      },
    };
  }

  /**
   * The stock or the pile can be pulled into the hand.
   * @param {PointerEvent} down
   */
  #pressPlace(down) {
    const [place, turn, table] = [placeOfEvent(down), this.#turn, this.#table];
    if (this.#pressed || (place !== "stock" && place !== "pile")) return;
    const [choice] = turn.offered(place === "stock" ? "draw" : "begin_take");
    if (!choice && !(place === "pile" && turn.frame.no_take)) return;
    const begin = () => {
      const { pile } = turn.frame;
      const home = { ...table.stockSpot, x: down.x };
      const ghost = new Sprite(place === "stock" ? null : pile[pile.length - 1], home);
      ghost.node.classList.add("held");
      /** @type {Drag} */
      const drag = {
        move: (x, y) => ghost.jump({ ...home, x, y }),
        drop: (x, y) => {
          if (table.placeInHand(x, y) < 0) return drag.cancel();
          if (!choice) {
            toast(turn.frame.no_take);
            return drag.cancel();
          }
          ghost.node.remove();
          turn.play(choice);
        },
        cancel: () => ghost.leave(home),
      };
      return drag;
    };
    this.#follow(down, begin, null);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [sprite, hand] = [this.#spriteOf(event), [...this.#table.hand]];
    if (!sprite) return;
    if (event.key === "Escape") this.#turn.clear();
    const from = hand.indexOf(sprite);
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: hand.length - 1 }[
      event.key
    ];
    if (to === undefined || !hand[to]) return;
    event.preventDefault();
    if (event.shiftKey) {
      hand.splice(to, 0, ...hand.splice(from, 1));
      this.#table.rearrange(hand);
      this.#turn.arrange(hand, true);
    } else {
      sprite.node.tabIndex = -1;
      hand[to].node.tabIndex = 0;
      hand[to].node.focus();
    }
  }
}
