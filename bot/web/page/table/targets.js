// The felt's places as targets: which are lit for the cards in play, and which is under the finger.

/** @import { Point } from "../hand/pointer.js" */
/** @import { Choice, Target } from "../protocol.js" */
/** @import { Side } from "./side.js" */

import { byId } from "../dom.js";
import { spotOf } from "./flights.js";

/** @typedef {Target | "stock"} Place */

/**
 * The bare felt of the player's own side is the place for a new meld.
 * @param {Element} node
 * @returns {Place}
 */
export function placeOf(node) {
  const name = node.getAttribute("data-place") ?? "new";
  return Number(name) || /** @type {Place} */ (name);
}

export class Targets {
  /** @type {Side[]} */
  #sides = [];
  /** @type {Element | null} */
  #hovered = null;
  #lit = "";

  /** @param {Side[]} sides as the felt has just drawn them */
  follow(sides) {
    [this.#sides, this.#lit] = [sides, ""];
  }

  /**
   * Lights the places to which these choices lead.
   * @param {Choice[]} choices
   * @param {boolean} gathering whether any card can be put on "+"
   */
  light(choices, gathering) {
    const ends = choices.map(({ kind, target, end }) => {
      const place = kind === "draw" ? "stock" : kind === "begin_take" ? "pile" : target;
      return { place, end, kind };
    });
    if (this.#lit === JSON.stringify([ends, gathering])) return;
    this.#lit = JSON.stringify([ends, gathering]);
    const places = [...byId("felt").querySelectorAll(".place")];
    for (const node of places) {
      const here = ends.filter(({ place }) => place === placeOf(node));
      node.classList.toggle("lit", here.length > 0 || (gathering && placeOf(node) === "new"));
      for (const end of ["low", "high"]) {
        node.classList.toggle(
          end,
          here.some((choice) => choice.end === end),
        );
      }
      node.classList.toggle(
        "final",
        here.some(({ kind }) => kind === "discard"),
      );
    }
    for (const side of this.#sides) side.reveal(places.filter((node) => node.matches(".lit")));
  }

  /**
   * What is under the finger, and nothing that is merely near it.
   * @param {Point} point
   */
  placeAt({ x, y }) {
    const under = document.elementsFromPoint(x, y).filter((node) => !node.closest("#hand"))[0];
    const node = under?.closest(".more") ? null : under?.closest("[data-place], [data-ours]");
    return node ? placeOf(node) : null;
  }

  /**
   * @param {Place | null} place the one under a dragged card
   * @param {Point} [point]
   */
  hover(place, point) {
    const node = place && byId("felt").querySelector(`[data-place="${place}"]`);
    this.#sides[this.#sides.length - 1]?.scrollTowards(point);
    if (node === this.#hovered) return;
    this.#hovered?.classList.remove("over");
    this.#hovered = node || null;
    this.#hovered?.classList.add("over");
  }

  /**
   * @param {Place} place
   * @param {Point} point
   * @returns {Choice["end"]}
   */
  endAt(place, { x }) {
    const node = byId("felt").querySelector(`[data-place="${place}"]`);
    return node && x < spotOf(node).x ? "low" : "high";
  }
}
