// A card in the player's hand, and its element.

/** @import { Card } from "../protocol.js" */
/** @import { Spot } from "../table/flights.js" */

import { drawFace } from "../deck/faces.js";
import { button, element, setText } from "../dom.js";
import { transformOf } from "../table/flights.js";
import { faceOf } from "../words.js";

export class Sprite {
  /** Laid in this turn, or discarded. */
  gone = false;
  /** Under a finger, or dropped and waiting for the answer. */
  held = false;
  /** @type {Spot} */
  spot = { x: 0, y: 0, size: 0, tilt: 0 };
  /** For a screen reader. */
  name = element("span", "unseen");
  node = button("card", () => {});
  /** @type {boolean | null} */
  #compact = null;
  #transform = "";
  #look = "";

  /** @param {Card} card */
  constructor(card) {
    this.card = card;
    this.node.tabIndex = -1;
    this.node.dataset.card = String(card);
  }

  /**
   * @param {Spot} spot
   * @param {boolean | null} compact
   */
  put(spot, compact = this.#compact) {
    if (compact !== this.#compact) {
      this.node.replaceChildren(drawFace(this.card, { compact: Boolean(compact) }), this.name);
    }
    [this.spot, this.#compact] = [spot, compact];
    const transform = transformOf(spot);
    if (transform !== this.#transform) this.node.style.transform = this.#transform = transform;
  }

  /**
   * All that shows but its spot. A pick changes one card of forty, and the rest are left alone.
   * @param {{layer: number, pressed: boolean, part: number, mark: string, needed: boolean}} look
   */
  dress({ layer, pressed, part, mark, needed }) {
    const [{ node }, { name }] = [this, faceOf(this.card)];
    const look = String([layer, pressed, part, mark, needed, name]);
    if (look === this.#look) return;
    this.#look = look;
    node.style.zIndex = String(layer);
    node.classList.toggle("needed", needed);
    node.classList.toggle("marked", mark !== "");
    node.setAttribute("aria-pressed", String(pressed));
    node.dataset.part = String(part % 4);
    setText(this.name, mark ? `${name}, ${mark}` : name);
  }

  /** @param {boolean} held */
  hold(held) {
    this.held = held;
    this.node.classList.toggle("held", held);
  }
}
