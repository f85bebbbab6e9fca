// The order of the cards in the hand. The page keeps it, and tells the bot when it can.

/** @import { Card, Frame, Order } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
/** @import { Sprite } from "./sprite.js" */

import { underWay } from "../dom.js";
import { faceOf } from "../words.js";

/**
 * The chat's `in_order` does the same.
 * @param {Sprite[]} sprites
 * @param {Order} order
 * @returns {Sprite[]}
 */
function inOrder(sprites, order) {
  if (typeof order === "string") {
    /** @param {Card} card */
    const group = (card) => (faceOf(card).wild ? 4 : order === "suit" ? faceOf(card).suit : 0);
    return [...sprites].sort((a, b) => group(a.card) - group(b.card) || a.card - b.card);
  }
  const rest = [...sprites];
  const arranged = order.flatMap((card) => {
    const index = rest.findIndex((sprite) => sprite.card === card);
    return index < 0 ? [] : rest.splice(index, 1);
  });
  return [...arranged, ...inOrder(rest, "suit")];
}

export class Arrangement {
  /**
   * The hand, and in their old places the cards that Undo could bring back.
   * @type {Sprite[]}
   */
  places = [];
  /**
   * The player's own order, while a Sort can be undone.
   * @type {Sprite[] | null}
   */
  unsorted = null;
  /** @type {Order} */
  #order = "suit";
  /** @type {"suit" | "rank"} */
  #lastSort = "rank";
  #stored = "";
  #unsaved = false;
  #saving = 0;
  #socket;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** For a new deal. */
  clear() {
    [this.places, this.unsorted, this.#stored, this.#unsaved] = [[], null, "", false];
  }

  /**
   * Finds places for new cards, and takes up an order that was made in the chat or on another page.
   * @param {Frame} frame
   * @param {Sprite[]} come
   */
  follow({ order }, come) {
    const changed = String(order) !== this.#stored && !this.#unsaved && !this.#saving;
    const foreign = changed && String(order) !== String(this.#order);
    this.#stored = String(order);
    if (foreign) this.#order = order;
    this.places.push(...inOrder(come, "suit"));
    if (foreign || typeof this.#order === "string" || come.length === this.places.length) {
      this.places = inOrder(this.places, this.#order);
    }
    if (this.#unsaved) this.#set(this.#order);
  }

  /** Once a turn is over, its cards are gone for good. */
  endTurn() {
    this.places = this.places.filter(({ gone }) => !gone);
    this.unsorted = null;
    // Of two copies of a card, the stored order cannot tell which has been played.
    const reloaded = inOrder(this.places, this.#order);
    if (reloaded.some(({ card }, n) => card !== this.places[n].card)) this.#keep(this.places);
  }

  sort() {
    const sorted = typeof this.#order === "string" ? this.#order : this.#lastSort;
    this.unsorted = typeof this.#order === "string" ? null : this.places;
    this.#lastSort = sorted === "suit" ? "rank" : "suit";
    this.places = inOrder(this.places, this.#lastSort);
    this.#set(this.#lastSort);
  }

  unsort() {
    const own = this.unsorted ?? [];
    this.#keep([...own, ...this.places.filter((sprite) => !own.includes(sprite))]);
  }

  /**
   * @param {Sprite[]} sprites
   * @param {Sprite | undefined} next the card that they go before; at the end if there is none
   */
  move(sprites, next) {
    const rest = this.places.filter((sprite) => !sprites.includes(sprite));
    const later = next ? this.places.slice(this.places.indexOf(next)) : [];
    const before = later.find((sprite) => rest.includes(sprite));
    rest.splice(before ? rest.indexOf(before) : rest.length, 0, ...sprites);
    if (rest.some((sprite, n) => sprite !== this.places[n])) this.#keep(rest);
  }

  /** @param {Sprite[]} places */
  #keep(places) {
    [this.places, this.unsorted] = [places, null];
    this.#set(places.map(({ card }) => card));
  }

  /** @param {Order} order */
  async #set(order) {
    [this.#order, this.#unsaved] = [order, false];
    this.#saving += 1;
    await underWay(); // the answer is a frame, which redraws the table
    const { refused } = await this.#socket.request(
      typeof order === "string" ? { type: "sort", order } : { type: "arrange", cards: order },
    );
    this.#saving -= 1;
    this.#unsaved ||= Boolean(refused) && !this.#socket.live;
  }
}
