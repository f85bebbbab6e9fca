// What taps, drags and keys mean, on the hand, the felt and the pack.

/** @import { Place, Targets } from "../table/targets.js" */
/** @import { Drag, Point, Target } from "./pointer.js" */
/** @import { Sprite } from "./sprite.js" */
/** @import { Turn } from "./turn.js" */

import { byId } from "../dom.js";
import { toast } from "../panels/toast.js";
import { sound } from "../sound.js";
import { CORNER } from "../table/fit.js";
import { fly, ghostOf, spotOf, transformOf } from "../table/flights.js";
import { depthAt, partPack } from "../table/ritual.js";
import { placeOf } from "../table/targets.js";
import { tapPlace } from "./places.js";

// Over the felt cards shrink, so that they do not hide their target; but not below this many px.
const [SHRUNK, SMALLEST] = [0.7, 36];

/** @type {(node: Element, at: Point, margin?: number) => boolean} */
function isOver(node, { x, y }, margin = 0) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return Math.min(x - left, right - x, y - top, bottom - y) >= -margin;
}

export class Gestures {
  #turn;
  #targets;
  #redraw;

  /**
   * @param {Turn} turn
   * @param {Targets} targets
   * @param {() => void} redraw
   */
  constructor(turn, targets, redraw) {
    this.#turn = turn;
    this.#targets = targets;
    this.#redraw = redraw;
    byId("hand").addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {Element} node
   * @param {Point | null} at
   * @returns {Target | null}
   */
  targetOf(node, at) {
    const sprite = this.#spriteOf(node);
    if (sprite) return this.#card(sprite);
    if (node.closest("#pack")) return this.#pack(at);
    const found = node.closest("[data-place], [data-ours]");
    // A phone's browser moves a touch to the nearest button. Only what is under it counts.
    if (!found || node.closest(".more") || (at && !isOver(found, at))) return null;
    return this.#place(placeOf(found));
  }

  /** @param {EventTarget | null} target */
  #spriteOf(target) {
    return this.#turn.hand.sprites.find(({ node }) => node.contains(/** @type {Node} */ (target)));
  }

  /** A gesture that began in one turn makes no move in another. */
  #sameTurn() {
    const moment = () => {
      const { table, turn, role } = this.#turn.frame;
      return String([table, turn, role]);
    };
    const began = moment();
    return () => moment() === began;
  }

  /**
   * @param {Sprite} sprite
   * @returns {Target}
   */
  #card(sprite) {
    const sameTurn = this.#sameTurn();
    return {
      harmless: true,
      press: (down) => sprite.node.classList.toggle("pressed", down),
      tap: () => sprite.held || this.#turn.toggle(sprite),
      drag: () => (sprite.held || sprite.gone ? null : this.#dragCards(sprite, sameTurn)),
    };
  }

  /**
   * A picked card takes the other picked ones along.
   * @param {Sprite} sprite
   * @param {() => boolean} sameTurn
   * @returns {Drag}
   */
  #dragCards(sprite, sameTurn) {
    const [turn, targets, { hand }] = [this.#turn, this.#targets, this.#turn];
    const along = hand.picked.has(sprite) ? hand.picked : new Set([sprite]);
    const cards = hand.sprites.filter((other) => along.has(other) && !other.held);
    const { size } = sprite.spot;
    /** @type {Place | null} */
    let lit = null;
    for (const card of cards) card.hold(true);
    turn.dragged = cards;
    sound("pick");
    this.#redraw();

    const lift = () => {
      turn.dragged = [];
      hand.markGap(null);
      targets.hover(null);
    };
    const release = () => {
      for (const card of cards) card.hold(false);
      this.#redraw();
    };
    return {
      move: (at) => {
        const [gap, { x, y }] = [hand.gapAt(at), hand.local(at)];
        lit = gap ? null : targets.placeAt(at);
        targets.hover(lit, at);
        hand.markGap(gap);
        const held = gap ? size : Math.max(SMALLEST, size * SHRUNK);
        const step = Math.min(held * CORNER, 120 / cards.length);
        for (const [n, card] of cards.entries()) {
          const aside = (n - (cards.length - 1) / 2) * step;
          card.put(
            { x: x + aside, y: y - held * (gap ? 0.9 : 0.3), size: held, tilt: 4 },
            gap ? undefined : true,
          );
        }
      },
      drop: async (at) => {
        const [gap, place] = [hand.gapAt(at), targets.placeAt(at)];
        lift();
        if (gap && !hand.gathered.delete(sprite)) {
          hand.arrangement.move(cards, hand.sprites[gap.index]);
        }
        // If the table has shifted since the finger last moved, the player never saw this place lit.
        if (!gap && place && place === lit && place !== "stock" && sameTurn()) {
          await turn.put(cards, place, targets.endAt(place, at));
        }
        release();
      },
      cancel: () => [lift(), release()],
    };
  }

  /**
   * @param {Place} place
   * @returns {Target}
   */
  #place(place) {
    const [turn, targets, sameTurn] = [this.#turn, this.#targets, this.#sameTurn()];
    return {
      tap: (at) => sameTurn() && tapPlace(turn, place, at && targets.endAt(place, at)),
      drag: () => (place === "stock" || place === "pile" ? this.#pull(place, sameTurn) : null),
    };
  }

  /**
   * The stock or the pile can be pulled into the hand.
   * @param {"stock" | "pile"} place
   * @param {() => boolean} sameTurn
   * @returns {Drag | null}
   */
  #pull(place, sameTurn) {
    const turn = this.#turn;
    const { pile, no_take } = turn.frame;
    const [choice] = turn.offered(place === "stock" ? "draw" : "begin_take");
    if (!choice && !(place === "pile" && no_take)) return null;
    const card = place === "stock" ? null : pile[pile.length - 1];
    const [ghost, home] = [ghostOf(card), spotOf(byId(place).querySelector(".laid:last-of-type"))];
    let spot = home;
    const cancel = () => {
      ghost.remove();
      fly(card, spot, home);
    };
    return {
      move: (at) => {
        spot = { ...home, ...at };
        ghost.style.transform = transformOf(spot);
      },
      drop: (at) => {
        const meant = sameTurn() && turn.hand.gapAt(at);
        if (meant && !choice) toast(no_take);
        if (!meant || !choice) return cancel();
        ghost.remove();
        turn.play(choice);
      },
      cancel,
    };
  }

  /**
   * The pack parts under the finger, and is cut where that lifts.
   * @param {Point | null} from
   * @returns {Target | null}
   */
  #pack(from) {
    const [turn, sameTurn] = [this.#turn, this.#sameTurn()];
    const command = turn.frame.commands.find(({ name }) => name === "cut");
    if (!command || (from && !isOver(byId("pack"), from))) return null;
    /** @param {Point | null} at */
    const cut = (at) => sameTurn() && turn.command({ ...command, value: depthAt(at) });
    const cancel = () => partPack(null);
    return {
      press: (down) => partPack(down ? depthAt(from) : null),
      tap: cut,
      drag: () => ({
        move: (at) => partPack(isOver(byId("pack"), at, 20) ? depthAt(at) : null),
        drop: (at) => (isOver(byId("pack"), at, 20) ? cut(at) : cancel()),
        cancel,
      }),
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [sprite, { sprites, arrangement }] = [this.#spriteOf(event.target), this.#turn.hand];
    if (!sprite) return;
    if (event.key === "Escape") this.#turn.clear();
    const from = sprites.indexOf(sprite);
    const keys = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: sprites.length - 1 };
    const to = keys[/** @type {keyof typeof keys} */ (event.key)];
    if (!sprites[to]) return;
    event.preventDefault();
    if (event.shiftKey) arrangement.move([sprite], sprites[to > from ? to + 1 : to]);
    else sprites[to].node.focus();
    this.#redraw();
  }
}
