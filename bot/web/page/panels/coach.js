// Looking back on a finished hand: its review, and its turns one by one with all cards open.

/** @import { CardRow, Frame, ReviewPage, Source } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */

import { drawFace, line, spread } from "../deck/faces.js";
import { byId, element } from "../dom.js";
import { say } from "../words.js";
import { confirmed, row, show } from "./dialog.js";
import { toast } from "./toast.js";

const AGAIN = 400; // ms
const BETWEEN_STEPS = 100; // ms, to stay within the bot's limit on messages
const slider = /** @type {HTMLInputElement} */ (byId("steps"));

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {CardRow} row */
function drawRow({ title, look, groups }) {
  const drawn = groups.map(({ label, cards, means, marked = [], backs = 0 }) => {
    const fan = spread(cards, means);
    for (let n = 0; n < backs; n++) fan.append(element("li", "", drawFace(null)));
    for (const [n, item] of [...fan.children].entries())
      item.classList.toggle("named", !!marked[n]);
    return element("div", "", fan, label);
  });
  return element("section", `card-row ${look}`, element("h4", "", title), ...drawn);
}

/** @param {ReviewPage} page */
function drawPage({ title, text, rows, note }) {
  /** @type {(tag: "h3" | "p", words: ReviewPage["text"] | string) => HTMLElement[]} */
  const some = (tag, words) => (words.length ? [element(tag, "", ...line(words))] : []);
  const given = rows.filter(({ look }) => look === "given");
  const moves = element("div", "pair", ...rows.slice(given.length).map(drawRow));
  return [
    ...some("h3", title),
    ...some("p", text),
    ...given.map(drawRow),
    moves,
    ...some("p", note),
  ];
}

export class Coach {
  /**
   * The step that is on show in place of the live frame.
   * @type {Frame | null}
   */
  frame = null;
  shift = 0;
  #asked = 0;
  #page = 0;
  #table = "";
  /** @type {Source | null} */
  #awaited = null;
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
  async review(hand, at = 0) {
    const asked = ++this.#asked;
    const { pages, text } = await this.#worked(hand, asked);
    if (asked !== this.#asked) return;
    toast();
    const title = say("review_of", { n: hand + this.shift });
    /** @param {number} turn */
    const steps = (turn) => row("", () => this.#step(hand, turn), say("step_through"));
    if (!pages) return show(title, [element("p", "", ...line(text ?? say("offline"))), steps(0)]);
    /** @param {number} n */
    const open = (n) => {
      const page = pages[n];
      this.#page = n;
      /** @type {(to: number, look: string, label: string) => HTMLElement[]} */
      const turnTo = (to, look, label) => (pages[to] ? [row(look, () => open(to), label)] : []);
      const again = row(
        n ? "go" : "",
        () => this.#rerun(hand, n),
        n ? say("try_it") : say("rerun"),
      );
      const next = turnTo(n + 1, n ? "" : "go", say("next"));
      show(n ? `${title} · ${n + 1}/${pages.length}` : title, [
        ...drawPage(page),
        element(
          "div",
          "pair pager",
          ...turnTo(n - 1, "", say("back")),
          ...(n ? [again] : []),
          ...next,
        ),
        element("div", "pair", steps(page.turn), ...(n ? [] : [again])),
      ]);
    };
    open(pages[at] ? at : 0);
  }

  /**
   * Goes from a move that is being tried to the review that it came from.
   * @param {Source} source
   */
  async backTo({ table, hand, page }) {
    const { refused, text } = await this.#socket.request({ type: "watch", table });
    if (refused) toast(text);
    else this.#awaited = { table, hand, page };
    this.arrived(this.#table);
  }

  /**
   * Told of each frame's table, which may come before the reply to `watch` or after it.
   * @param {string} table
   */
  arrived(table) {
    this.#table = table;
    const source = this.#awaited;
    if (source?.table !== table) return;
    this.#awaited = null;
    this.review(source.hand, source.page);
  }

  /**
   * @param {number} hand
   * @param {number} page of the review, to try that moment. 0 plays the whole deal again
   */
  async #rerun(hand, page, sure = false) {
    const { text, yes } = await this.#socket.request({ type: "rerun", hand, page, sure });
    if (!text || !yes) toast(text);
    else if (await confirmed(text, yes)) await this.#rerun(hand, page, true);
  }

  /**
   * Asks until the review is ready, or refused, or no longer wanted.
   * @param {number} hand
   * @param {number} asked
   */
  async #worked(hand, asked) {
    while (true) {
      const reply = await this.#socket.request({ type: "review", hand });
      if (reply.pages || reply.refused || asked !== this.#asked) return reply;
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
    if (hand) this.review(hand, this.#page);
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
