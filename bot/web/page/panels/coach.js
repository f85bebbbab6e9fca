// Looking back on a finished hand: its review, and its turns one by one with all cards open.

/** @import { Frame } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */

import { line } from "../deck/faces.js";
import { byId, element } from "../dom.js";
import { say } from "../words.js";
import { confirmed, row, show } from "./dialog.js";
import { toast } from "./toast.js";

const AGAIN = 400; // ms
const BETWEEN_STEPS = 100; // ms, to stay within the bot's limit on messages
const slider = /** @type {HTMLInputElement} */ (byId("steps"));

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Coach {
  /**
   * The step that is on show in place of the live frame.
   * @type {Frame | null}
   */
  frame = null;
  shift = 0;
  #asked = 0;
  /** The turn to show next. A finger on the slider is quicker than the bot's answers. */
  #wanted = 0;
  #stepping = false;
  #socket;
  #changed;

  /**
   * @param {Socket} socket
   * @param {() => void} changed
   */
  constructor(socket, changed) {
    this.#socket = socket;
    this.#changed = changed;
    slider.addEventListener("input", () => this.#stepTo(slider.valueAsNumber));
  }

  /** @param {number} hand */
  async review(hand) {
    const asked = ++this.#asked;
    const { sections, text } = await this.#worked(hand, asked);
    if (asked !== this.#asked) return;
    toast();
    const parts = (sections ?? []).flatMap(({ title, text, turn }) => {
      if (turn === null) return [element("p", "", ...line(text))];
      return [
        element("h3", "", title),
        element("p", "", ...line(text)),
        row("", () => this.#step(hand, turn), say("show_position")),
      ];
    });
    const again = () => this.#rerun(hand, false);
    show(say("review_of", { n: hand + this.shift }), [
      ...(sections ? parts : [element("p", "", ...line(text ?? say("offline")))]),
      row("", () => this.#step(hand, 0), say("step_through")),
      ...(sections ? [row("", again, say("rerun"))] : []),
    ]);
  }

  /**
   * @param {number} hand
   * @param {boolean} sure
   */
  async #rerun(hand, sure) {
    const { text, yes } = await this.#socket.request({ type: "rerun", hand, sure });
    if (!text || !yes) toast(text);
    else if (await confirmed(text, yes)) await this.#rerun(hand, true);
  }

  /**
   * Asks until the review is ready, or refused, or no longer wanted.
   * @param {number} hand
   * @param {number} asked
   */
  async #worked(hand, asked) {
    while (true) {
      const reply = await this.#socket.request({ type: "review", hand });
      if (reply.sections || reply.refused || asked !== this.#asked) return reply;
      toast(say("reviewing"));
      await pause(AGAIN);
    }
  }

  /** @param {number} turns */
  stepBy(turns) {
    this.#stepTo(Math.max(0, Math.min(this.#wanted + turns, this.frame?.last_turn ?? 0)));
  }

  /** @param {number} turn */
  async #stepTo(turn) {
    this.#wanted = turn;
    if (this.#stepping) return;
    this.#stepping = true;
    for (let asked = -1; this.frame && asked !== this.#wanted; ) {
      asked = this.#wanted;
      await Promise.all([this.#step(this.frame.hand, asked), pause(BETWEEN_STEPS)]);
    }
    this.#stepping = false;
  }

  /** Goes back to the review, from which the player came. */
  close() {
    const hand = this.frame?.hand;
    this.leave();
    if (hand) this.review(hand);
  }

  leave() {
    this.#asked += 1;
    if (!this.frame) return;
    this.frame = null;
    this.#changed();
  }

  /**
   * @param {number} hand
   * @param {number} turn
   */
  async #step(hand, turn) {
    const asked = ++this.#asked;
    const { step, text } = await this.#socket.request({ type: "replay", hand, turn });
    if (asked !== this.#asked) return;
    if (!step) return toast(text);
    this.frame = step;
    if (!this.#stepping) this.#wanted = step.turn;
    Object.assign(slider, { max: step.last_turn, value: this.#wanted });
    slider.setAttribute("aria-label", say("step_through"));
    this.#changed();
  }
}
