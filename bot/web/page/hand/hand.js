// The cards in the player's hand. Each keeps its element, so only the one that was touched moves.

/** @import { Card, Frame } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
/** @import { Gone, Spot } from "../table/flights.js" */
/** @import { Point } from "./pointer.js" */

import { takeOut } from "../cards.js";
import { byId } from "../dom.js";
import { CORNER } from "../table/fit.js";
import { arrive, transformOf } from "../table/flights.js";
import { say } from "../words.js";
import { fanFor, gapAt, spotsOf } from "./fan.js";
import { Arrangement } from "./order.js";
import { Sprite } from "./sprite.js";

export class Hand {
  /** @type {Set<Sprite>} */
  picked = new Set();
  /**
   * Cards that lie on the table's "+" until they make a meld.
   * @type {Set<Sprite>}
   */
  gathered = new Set();
  /** @type {Spot[]} */
  #spots = [];
  #lift = 0;
  #height = 0;
  #measured = "";
  #compact = false;
  /** @type {Frame | null} */
  #frame = null;
  #box = byId("hand");

  /** @param {Socket} socket */
  constructor(socket) {
    this.arrangement = new Arrangement(socket);
  }

  get sprites() {
    return this.arrangement.places.filter(({ gone }) => !gone);
  }

  /**
   * Holds the frame's cards, and says which have left and which have come.
   * @param {Frame} frame
   * @param {Sprite[]} played of two copies of a card, these are the ones to go
   */
  follow(frame, played) {
    const [before, { arrangement }] = [this.#frame, this];
    if (before?.table !== frame.table || before.hand !== frame.hand || !frame.cards.length) {
      if (frame.cards.length || frame.phase !== "play") this.#clear();
    }
    const wanted = [...frame.cards];
    /** @param {Sprite} sprite */
    const isWanted = ({ card }) => takeOut(wanted, card);
    /** @param {Sprite} sprite */
    const likelyToGo = (sprite) => Number(played.includes(sprite));
    const staying = this.sprites.sort((a, b) => likelyToGo(a) - likelyToGo(b));
    const gone = staying.filter((sprite) => !isWanted(sprite));
    const back = arrangement.places.filter((sprite) => sprite.gone && isWanted(sprite));
    const fresh = wanted.map((card) => new Sprite(card));
    /** @type {Gone[]} */
    const left = gone.map(({ card, spot }) => ({ card, spot: this.#inWindow(spot) }));
    for (const sprite of gone) this.#remove(sprite);
    for (const sprite of back) sprite.gone = false;
    arrangement.follow(frame, fresh);
    if (before?.role === "playing" && frame.role !== "playing") {
      arrangement.endTurn();
      this.gathered.clear();
    }
    this.#frame = frame;
    return { left, come: [...back, ...fresh] };
  }

  #clear() {
    for (const sprite of this.sprites) this.#remove(sprite);
    this.arrangement.clear();
  }

  /** @param {Sprite} sprite */
  #remove(sprite) {
    sprite.gone = true;
    sprite.hold(false);
    sprite.node.remove();
    this.picked.delete(sprite);
    this.gathered.delete(sprite);
  }

  /**
   * Claims the room that the cards need. Within a turn none is given back, so that the
   * table stays still under a finger.
   * @param {boolean} large
   * @param {boolean} resized
   */
  measure(large, resized) {
    const fan = fanFor(this.sprites.length, this.#box.clientWidth, innerHeight, large);
    const turn = String([this.#frame?.table, this.#frame?.turn]);
    const steady = turn === this.#measured && !resized;
    [this.#measured, this.#compact] = [turn, fan.compact];
    this.#height = Math.max(fan.height, steady ? this.#height : 0);
    this.#box.style.height = `${this.#height}px`;
    [this.#spots, this.#lift] = [spotsOf(fan, this.#height), fan.lift];
  }

  /** @param {Card[][]} parts the melds that the picked cards would make, if there are several */
  draw(parts) {
    const [frame, sprites] = [/** @type {Frame} */ (this.#frame), this.sprites];
    const [marked, unsplit] = [[...frame.marked], parts.map((part) => [...part])];
    const [gathering, top] = [this.#gatheringSpots(), marked[marked.length - 1]];
    const mark = frame.taking ? say("from_pile") : say("just_drawn");
    for (const [n, sprite] of [...sprites.entries()].reverse()) {
      const { card } = sprite;
      const [picked, laid] = [this.picked.has(sprite), gathering.get(sprite)];
      const spot = this.#spots[n];
      if (!sprite.held) {
        sprite.put(
          laid ?? { ...spot, y: spot.y - (picked ? this.#lift : 0) },
          this.#compact || !!laid,
        );
      }
      const needed = frame.taking && card === top && marked.includes(top);
      sprite.dress({
        layer: n + 1,
        pressed: picked || !!laid,
        part: picked ? unsplit.findIndex((cards) => takeOut(cards, card)) : -1,
        mark: takeOut(marked, card) ? mark : "",
        needed,
      });
    }
    this.#putInOrder(sprites);
  }

  #gatheringSpots() {
    const sprites = this.sprites.filter((sprite) => this.gathered.has(sprite));
    const slot = sprites.length ? document.querySelector(".new .slot") : null;
    if (!slot) return new Map();
    const [box, origin] = [slot.getBoundingClientRect(), this.#box.getBoundingClientRect()];
    const size = Number.parseFloat(getComputedStyle(slot).getPropertyValue("--card"));
    const step = Math.min(size * CORNER, (box.width - size) / (sprites.length - 1 || 1));
    const [x, y] = [box.x - origin.x + size / 2, box.y - origin.y + box.height / 2];
    return new Map(sprites.map((sprite, n) => [sprite, { x: x + n * step, y, size, tilt: 0 }]));
  }

  /**
   * A screen reader goes by the elements' order.
   * @param {Sprite[]} sprites
   */
  #putInOrder(sprites) {
    const nodes = sprites.map(({ node }) => node);
    const focused = nodes.find((node) => node === document.activeElement);
    // Moving an element would end its glide, or a drag of it, so that waits until all is still.
    for (const [n, node] of nodes.entries()) {
      if (!node.isConnected)
        this.#box.insertBefore(node, nodes[n - 1]?.nextSibling ?? this.#box.firstChild);
    }
    const stop = focused ?? nodes.find((node) => node.tabIndex === 0) ?? nodes[0];
    for (const node of nodes) {
      if ((node.tabIndex === 0) !== (node === stop)) node.tabIndex = node === stop ? 0 : -1;
    }
    if (nodes.every((node, n) => this.#box.children[n] === node)) return;
    if (sprites.some(({ held }) => held)) return;
    const glides = this.#box.getAnimations({ subtree: true });
    if (glides.length) {
      Promise.allSettled(glides.map(({ finished }) => finished)).then(() =>
        this.#putInOrder(this.sprites),
      );
    } else {
      this.#box.prepend(...nodes);
      focused?.focus();
    }
  }

  /**
   * @param {Sprite} sprite
   * @param {Spot} from in the window
   * @param {number} delay
   */
  bring(sprite, from, delay) {
    arrive(sprite.node, { ...from, ...this.local(from) }, delay);
  }

  /**
   * A point of the window, as the hand's cards count it.
   * @param {Point} point
   */
  local({ x, y }) {
    const origin = this.#box.getBoundingClientRect();
    return { x: x - origin.x, y: y - origin.y };
  }

  /** @param {Spot} spot */
  #inWindow(spot) {
    const origin = this.#box.getBoundingClientRect();
    return { ...spot, x: spot.x + origin.x, y: spot.y + origin.y };
  }

  /**
   * The gap that a point of the window is over, or null if it is above the hand.
   * @param {Point} point
   */
  gapAt(point) {
    const { x, y } = this.local(point);
    return y < -12 ? null : (gapAt(this.#spots, x, y) ?? null);
  }

  /** @param {Spot | null} gap where a dragged card would go */
  markGap(gap) {
    byId("gap").classList.toggle("shown", gap !== null);
    if (gap) byId("gap").style.transform = transformOf(gap);
  }
}
