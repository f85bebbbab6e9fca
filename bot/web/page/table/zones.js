// The places on the felt: each side's area, the melds, the stock and the pile. Cards lie over them.

/** @import { Choice, Frame, Meld, Target } from "../protocol.js" */
/** @import { Placed } from "./felt.js" */
/** @import { Box } from "./layout.js" */

import { byId, element } from "../dom.js";
import { aloud, faceOf, say } from "../words.js";
import { distance } from "./layout.js";

const NEAR = 22; // px within which a drop counts for a place that is lit

/** @typedef {Target | "stock"} Place */

/** @param {Meld} meld */
function meldAloud({ cards, means }) {
  const named = cards.map((card, index) => {
    const { name, wild } = faceOf(card);
    const meant = wild && means[index];
    return meant ? say("stands_for", { card: name, other: faceOf(meant).name }) : name;
  });
  return named.join(", ");
}

export class Zones {
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {Map<Place, Box>} */
  #boxes = new Map();
  /** @type {Set<Place>} */
  #lit = new Set();
  /** @type {Box | null} */
  #ownSide = null;
  /** @type {Set<string>} */
  #drawn = new Set();

  /**
   * @param {Frame} frame
   * @param {Placed[]} sections the player's own is the last
   * @param {Box} stock
   * @param {Box} pile
   */
  draw(frame, sections, stock, pile) {
    this.#boxes.clear();
    this.#drawn.clear();
    const last = frame.shown ? ` ${say("last_card", { card: faceOf(frame.shown).name })}` : "";
    this.#place("stock", stock, say("stock", { n: frame.stock }) + last, String(frame.stock));
    const top = aloud(frame.pile.slice(-1));
    const label = top ? `${say("pile", { cards: top })} (${frame.pile.length})` : say("pile_empty");
    if (sections.length) this.#place("pile", pile, label, String(frame.pile.length));
    for (const section of sections) this.#section(frame, section);
    this.#ownSide = sections[sections.length - 1]?.box ?? null;
    for (const [key, node] of this.#nodes) {
      if (this.#drawn.has(key)) continue;
      node.remove();
      this.#nodes.delete(key);
    }
  }

  /**
   * @param {Frame} frame
   * @param {Placed} section
   */
  #section(frame, { side, box, melds, beside }) {
    const { name, laid } = frame.sides[side];
    const own = side === frame.seats[frame.seat].side;
    const area = this.#node(`side ${side}`, "div", box);
    area.className = own ? "side own" : "side";
    area.classList.toggle("beside", beside);
    area.replaceChildren(element("span", "who", name), element("b", "", say("laid", { n: laid })));
    const shown = frame.melds.filter((meld) => meld.side === side);
    for (const [index, meld] of shown.entries()) {
      const label = say("meld_of", { n: meld.number, name, cards: meldAloud(meld) });
      const node = this.#place(meld.number, melds[index], label, `#${meld.number}`);
      node.dataset.state = meld.state;
      node.classList.toggle("tiny", melds[index].height < 44);
    }
    const spare = melds[shown.length];
    if (spare && frame.role === "playing") this.#place("new", spare, say("new_meld"), "+");
  }

  /**
   * @param {Place} place
   * @param {Box} box
   * @param {string} label
   * @param {string} tag
   */
  #place(place, box, label, tag) {
    const node = this.#node(String(place), "button", box);
    this.#boxes.set(place, box);
    node.classList.add("place", typeof place === "number" ? "meld" : place);
    node.dataset.place = String(place);
    node.dataset.tag = tag;
    node.setAttribute("aria-label", label);
    return node;
  }

  /**
   * @param {string} key
   * @param {"div" | "button"} tag
   * @param {Box} box
   */
  #node(key, tag, { x, y, width, height }) {
    const node = this.#nodes.get(key) ?? byId("felt").appendChild(element(tag));
    this.#nodes.set(key, node);
    this.#drawn.add(key);
    const [left, top] = [`${x}px`, `${y}px`];
    Object.assign(node.style, { left, top, width: `${width}px`, height: `${height}px` });
    return node;
  }

  /**
   * Lights the places to which these choices lead.
   * @param {Choice[]} choices
   */
  light(choices) {
    /** @param {Choice} choice @returns {Place | null} */
    const placeOf = ({ kind, target }) =>
      kind === "draw" ? "stock" : kind === "begin_take" ? "pile" : target;
    this.#lit = new Set(choices.flatMap((choice) => placeOf(choice) ?? []));
    for (const place of this.#boxes.keys()) {
      const node = /** @type {HTMLElement} */ (this.#nodes.get(String(place)));
      const ends = choices.filter(({ target }) => target === place).map(({ end }) => end);
      node.classList.toggle("lit", this.#lit.has(place));
      node.classList.toggle("low", ends.includes("low"));
      node.classList.toggle("high", ends.includes("high"));
    }
  }

  /** @param {Place | null} place the one under the finger */
  hover(place) {
    for (const [key, node] of this.#nodes) node.classList.toggle("over", key === String(place));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place | null}
   */
  at(x, y) {
    const near = [...this.#boxes]
      .map(([place, box]) => ({ place, away: distance(box, x, y) }))
      .filter(({ place, away }) => away <= (this.#lit.has(place) ? NEAR : 2))
      .sort((a, b) => a.away - b.away);
    const found = near.find(({ place }) => this.#lit.has(place)) ?? near[0];
    if (found) return found.place;
    return this.#ownSide && distance(this.#ownSide, x, y) === 0 ? "new" : null;
  }

  /**
   * @param {Place} place
   * @param {number} x
   * @returns {Choice["end"]}
   */
  endAt(place, x) {
    const box = this.#boxes.get(place);
    return box && x < box.x + box.width / 2 ? "low" : "high";
  }
}

/**
 * The place whose button an event was on.
 * @param {Event} event
 * @returns {Place | null}
 */
export function placeOfEvent({ target }) {
  const place = target instanceof HTMLElement ? target.dataset.place : undefined;
  return place ? Number(place) || /** @type {Place} */ (place) : null;
}
