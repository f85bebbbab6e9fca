// The cards on screen. Each keeps its element from frame to frame, so it glides from where it was.

/** @import { Card } from "../protocol.js" */
/** @import { Spot } from "./layout.js" */

import { drawFace } from "../deck/faces.js";
import { byId, element, mayMove } from "../dom.js";

const [SHIFT, TRAVEL] = [160, 420]; // ms: within one place, and from one to another
const ALOFT = 500; // a z-index above every card at rest

/** @param {Spot} spot */
function transformOf({ x, y, size, tilt }) {
  return `translate(${x - 50}px, ${y - 70}px) rotate(${tilt}deg) scale(${size / 100})`;
}

export class Sprite {
  /**
   * @param {Card | null} card null for a back
   * @param {Spot} spot
   */
  constructor(card, spot) {
    this.card = card;
    this.spot = spot;
    this.zone = "";
    /** Under a finger, or dropped and waiting for the answer. */
    this.held = false;
    /** @type {Animation | null} */
    this.motion = null;
    /** For a screen reader. */
    this.name = element("span", "unseen");
    this.node = element("button", "card", drawFace(card), this.name);
    this.node.type = "button";
    this.node.tabIndex = -1;
    this.node.style.transform = transformOf(spot);
    byId("cards").append(this.node);
  }

  /** @param {Spot} spot */
  jump(spot) {
    this.motion?.cancel();
    this.spot = spot;
    this.node.style.transform = transformOf(spot);
  }

  /** @param {Spot} spot */
  glide(spot, { delay = 0, travels = false } = {}) {
    const to = transformOf(spot);
    if (to === transformOf(this.spot)) return;
    const moving = this.motion?.playState === "running";
    const from = moving ? getComputedStyle(this.node).transform : transformOf(this.spot);
    this.jump(spot);
    if (!mayMove()) return;
    const duration = travels ? TRAVEL : SHIFT;
    // In the hand it slides in between its neighbours, or it would take the taps meant for them.
    const aloft = travels && this.zone !== "hand";
    const above = aloft && { zIndex: ALOFT + Number(this.node.style.zIndex) };
    this.motion = this.node.animate(
      [
        { transform: from, ...above },
        { transform: to, ...above },
      ],
      { delay, duration, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" },
    );
  }

  /** @param {Spot} spot */
  leave(spot, delay = 0) {
    this.zone = "";
    byId("cards").append(this.node);
    this.glide(spot, { delay, travels: true });
    setTimeout(() => this.node.remove(), mayMove() ? delay + TRAVEL : 0);
  }
}

/** @typedef {{card: Card, zone: string}} Slot */

export class Sprites {
  /** @type {Sprite[]} */
  all = [];

  clear() {
    for (const sprite of this.all.splice(0)) sprite.node.remove();
  }

  /**
   * Gives each slot a sprite: one that is there already, else that card from elsewhere, else none.
   * @param {Slot[]} slots
   * @param {Set<Sprite>} played of two copies in the hand, these are the ones to go
   */
  match(slots, played) {
    const inHand = slots.filter(({ zone }) => zone === "hand").map(({ card }) => card);
    /** @param {Sprite} sprite */
    const goes = (sprite) =>
      played.has(sprite) &&
      inHand.filter((card) => card === sprite.card).length <
        this.all.filter(({ card, zone }) => zone === "hand" && card === sprite.card).length;
    const free = [...this.all].sort((a, b) => Number(goes(a)) - Number(goes(b)));
    /** @param {(sprite: Sprite) => boolean} suits */
    const take = (suits) => {
      const index = free.findIndex(suits);
      return index < 0 ? undefined : free.splice(index, 1)[0];
    };
    const stayed = slots.map(({ card, zone }) => take((s) => s.card === card && s.zone === zone));
    const found = slots.map(({ card }, index) => stayed[index] ?? take((s) => s.card === card));
    return { found, gone: free };
  }
}
