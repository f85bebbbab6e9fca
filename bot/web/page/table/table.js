// Draws a scene on the table, and moves each card from where the last scene had it.

/** @import { Card, Frame } from "../protocol.js" */
/** @import { Turn } from "../hand/turn.js" */
/** @import { Gone } from "./flights.js" */
/** @import { Scene } from "./playback.js" */

import { takeOut } from "../cards.js";
import { byId, mayMove } from "../dom.js";
import { sound } from "../sound.js";
import { Felt } from "./felt.js";
import { fly, spotOf, timing } from "./flights.js";
import { drawRitual } from "./ritual.js";
import { drawSeats, seatSpot } from "./seats.js";
import { drawStamp } from "./stamp.js";

const DEALT_IN = 1200; // ms
const ROUNDS = 7; // of cards that are seen to fly to the others, in a deal

/**
 * What the screen is given over to.
 * @param {Frame} frame
 */
export function stageOf({ phase, interval, sheet, melds, pile }) {
  if (phase === "play" || phase === "lobby") return phase;
  if (sheet && (phase !== "cut" || interval)) return "sheet";
  return phase === "over" && (melds.length || pile.length) ? "ended" : "pack";
}

export class Table {
  felt = new Felt();
  large = false;
  #turn;

  /** @param {Turn} turn */
  constructor(turn) {
    this.#turn = turn;
  }

  /**
   * The words round the table are drawn first: the cards get the room that they leave.
   * @param {Scene} scene
   * @param {ReturnType<Turn["hand"]["follow"]>} held what has left the hand, and come to it
   * @param {{resized: boolean, again: boolean}} how `again`: the scene has been played already
   */
  draw(scene, held, { resized, again }) {
    const [{ kind, frame, next }, { hand }] = [scene, this.#turn];
    const stage = stageOf(frame);
    const moving = !again && !["still", "deal", "count", "last_count", "win"].includes(kind);
    drawSeats(frame, stage !== "pack");
    hand.measure(this.large, resized);
    if (stage === "pack") return drawRitual(frame, kind === "cut" ? next.cut : null, moving);
    const ended = kind === "close" ? next : frame.phase !== "replay" && frame.sheet && frame;
    drawStamp(ended || null, kind === "close" && moving);
    const how = { large: this.large, gathered: hand.gathered.size, closing: !!ended, moving };
    const laid = this.felt.draw(frame, how);
    hand.draw(this.#turn.parts);
    if (kind === "deal" && !again) this.#deal(frame);
    if (moving) this.#move(scene, [...held.left, ...laid.left], laid.come, held.come);
  }

  /**
   * @param {Scene} scene
   * @param {Gone[]} left
   * @param {{card: Card, node: Element}[]} laid
   * @param {Turn["hand"]["sprites"]} drawn
   */
  #move({ kind, seat }, left, laid, drawn) {
    const [stock, theirs] = [this.#stock(), seatSpot(seat)];
    /** @param {Card} card */
    const origin = (card) => {
      const index = left.findIndex((gone) => gone.card === card);
      return index < 0 ? null : left.splice(index, 1)[0].spot;
    };
    for (const [n, { card, node }] of laid.entries()) {
      const from = origin(card);
      fly(card, from ?? theirs, node, from ? {} : { delay: Math.min(n, 6) * 45, shown: true });
    }
    for (const [n, sprite] of drawn.entries()) {
      const from = origin(sprite.card);
      this.#turn.hand.bring(sprite, from ?? stock, from ? 0 : Math.min(n, 2) * 110);
    }
    // What is left has been taken, or shuffled under the stock.
    for (const [n, { card, spot }] of left.slice(-12).entries()) {
      fly(card, spot, kind === "take" ? theirs : stock, { delay: n * 25 });
    }
    const backs = kind === "draw" ? [0, 110] : kind === "take" ? [300] : [];
    for (const delay of backs) fly(null, stock, theirs, { delay });
    if (drawn.length || backs.length) sound(drawn.length > 2 || kind === "take" ? "sweep" : "draw");
    else if (laid.length) sound(laid.length > 1 ? "meld" : "card");
  }

  /** @param {Frame} frame */
  #deal({ seats, seat, dealer, cut, role }) {
    const [stock, { hand }] = [this.#stock(), this.#turn];
    for (const step of seats.keys()) {
      const to = ((dealer ?? 0) + 1 + step) % seats.length;
      if (to === seat && role !== "watching") continue;
      for (let round = 0; round < ROUNDS; round++) {
        const delay = ((round + step / seats.length) / ROUNDS) * DEALT_IN;
        fly(null, stock, seatSpot(to), { delay });
      }
      const fan = byId("seats").querySelector(`[data-seat="${to}"] .fan`);
      if (mayMove()) fan?.animate({ opacity: [0, 1] }, timing(DEALT_IN));
    }
    const kept = cut?.seat === seat ? [...cut.kept] : [];
    for (const [n, sprite] of hand.sprites.entries()) {
      const had = takeOut(kept, sprite.card);
      hand.bring(sprite, stock, had ? 0 : ((n + 1) / hand.sprites.length) * DEALT_IN);
    }
    const upcard = byId("pile").querySelector("[data-card]");
    if (upcard) fly(Number(upcard.getAttribute("data-card")), stock, upcard, { delay: DEALT_IN });
    sound("deal");
  }

  #stock() {
    return spotOf(byId("stock").querySelector(".laid"));
  }
}
