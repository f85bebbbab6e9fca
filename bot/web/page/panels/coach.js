// Looking back on a finished hand: its review, and its turns one by one with all cards open.

/** @import { Button, Frame } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */

import { line } from "../deck/faces.js";
import { element } from "../dom.js";
import { say } from "../words.js";
import { confirmed, row, show } from "./dialog.js";
import { toast } from "./status.js";

const AGAIN = 400; // ms

export class Coach {
  /**
   * The step that is on show in place of the live frame.
   * @type {Frame | null}
   */
  frame = null;
  shift = 0;
  #asked = 0;
  #socket;
  #changed;

  /**
   * @param {Socket} socket
   * @param {() => void} changed
   */
  constructor(socket, changed) {
    this.#socket = socket;
    this.#changed = changed;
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
      await new Promise((resolve) => setTimeout(resolve, AGAIN));
    }
  }

  /** @param {Button} command one of the step's own */
  obey({ name, value }) {
    if (!this.frame) return;
    const { hand, turn } = this.frame;
    if (name === "close") {
      this.leave();
      this.review(hand); // from which they came
    } else {
      this.#step(hand, Math.max(0, turn + value));
    }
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
    this.#changed();
  }
}
