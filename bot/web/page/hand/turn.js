// The player's own doings: picking cards, arranging them, and sending moves. It knows no rules.

/** @import { Card, Button, Choice, Frame, Line, Order, Target } from "../protocol.js" */
/** @import { Answer, Socket } from "../socket.js" */
/** @import { Sprite } from "../table/sprites.js" */

import { choose, confirmed } from "../panels/dialog.js";
import { toast } from "../panels/status.js";
import { feel } from "../telegram.js";
import { say } from "../words.js";
import { inOrder } from "./order.js";

/** @param {Iterable<Sprite>} sprites */
function cardsOf(sprites) {
  return [...sprites].map(({ card }) => /** @type {Card} */ (card));
}

export class Turn {
  /** @type {Set<Sprite>} */
  picked = new Set();
  /** @type {Order} */
  order = "suit";
  /** A move is on its way. */
  busy = false;
  dragging = false;
  /** @type {Map<string, {asked: Promise<Answer>, reply?: Answer}>} */
  #answers = new Map();
  #ordering = 0;
  #socket;
  #redraw;

  /**
   * @param {Frame} frame
   * @param {Socket} socket
   * @param {() => void} redraw
   */
  constructor(frame, socket, redraw) {
    this.frame = frame;
    this.#socket = socket;
    this.#redraw = redraw;
  }

  /** @param {Frame} frame */
  follow(frame) {
    this.frame = frame;
    this.#answers.clear();
    // A frame from before the last rearranging must not undo it.
    if (!this.#ordering && !this.dragging) this.order = frame.order;
  }

  get cards() {
    return inOrder(this.frame.cards, this.order);
  }

  /** @param {Choice["kind"]} kind */
  offered(kind) {
    return this.frame.choices.filter((choice) => choice.kind === kind);
  }

  /** @param {Sprite} sprite */
  toggle(sprite) {
    if (!this.picked.delete(sprite)) this.picked.add(sprite);
    feel("pick");
    this.#redraw();
  }

  clear() {
    this.picked.clear();
    this.#redraw();
  }

  /** What the picked cards can do, as far as is known yet. */
  get options() {
    const { role, drawn, choices } = this.frame;
    const cards = cardsOf(this.picked);
    if (role !== "playing" || !cards.length) return {};
    const { reply } = this.#question(cards);
    // The frame lists where each single card can go, so that needs no wait.
    const listed = choices.filter((choice) => choice.cards[0] === cards[0]);
    return reply ?? /** @type {Answer} */ (drawn && cards.length === 1 ? { choices: listed } : {});
  }

  /** @param {Card[]} cards */
  #question(cards) {
    const key = String([...cards].sort());
    const known = this.#answers.get(key);
    if (known) return known;
    /** @type {{asked: Promise<Answer>, reply?: Answer}} */
    const question = { asked: this.#socket.request({ type: "ask", cards }) };
    this.#answers.set(key, question);
    question.asked.then((reply) => {
      question.reply = reply;
      // The guide has the prompt's line, where this would otherwise be said.
      if (this.frame.guided && cards.length > 2 && !reply.refused) toast(reply.text);
      this.#redraw();
    });
    return question;
  }

  /**
   * Puts the picked cards down. False if they are to go back.
   * @param {Target} target
   * @param {Choice["end"]} end
   */
  async put(target, end = null) {
    const { role, seats, seat, melds, prompt, to_act } = this.frame;
    if (role !== "playing") return refuse(to_act === null ? prompt : say("not_your_turn"));
    const cards = cardsOf(this.picked);
    const all = (await this.#question(cards).asked).choices ?? [];
    let fitting = all.filter((choice) => choice.target === target);
    // On a crowded table a new meld lands on an old one, and an addition beside it.
    const onOwnMeld = melds.some((m) => m.number === target && m.side === seats[seat].side);
    if (!fitting.length && onOwnMeld) fitting = all.filter((choice) => choice.target === "new");
    if (!fitting.length && target === "new") fitting = all.filter(({ kind }) => kind === "add");
    if (!fitting.length) {
      return refuse((await this.#socket.request({ type: "ask", cards, target })).text);
    }
    const atThatEnd = fitting.filter((choice) => choice.target === target && choice.end === end);
    return this.oneOf(end && atThatEnd.length ? atThatEnd : fitting);
  }

  /** @param {Choice[]} choices */
  async oneOf(choices) {
    const choice = choices.length === 1 ? choices[0] : await choose(say("which"), choices);
    return choice ? this.play(choice) : false;
  }

  /** @param {Choice} choice */
  async play({ offer, cards, kind, warning, label }) {
    const { turn, revision } = this.frame;
    if (this.busy || (warning.length && !(await confirmed(warning, label)))) return false;
    this.busy = true;
    // The next cards may be picked before the answer comes.
    const played = kind === "draw" || kind === "begin_take" ? [] : [...this.picked];
    const reply = await this.#socket.request({ type: "move", turn, revision, offer, cards });
    this.busy = false;
    if (!reply.refused) for (const sprite of played) this.picked.delete(sprite);
    this.#redraw();
    if (reply.refused) return refuse(reply.text);
    feel("move");
    return true;
  }

  async ideas() {
    const { choices, text } = await this.#socket.request({ type: "ask", ideas: true });
    const idea = choices ? await choose(this.offered("ideas")[0].label, choices) : toast(text);
    if (idea) await this.play(idea);
  }

  /** @param {Button} command */
  async command({ name, value }) {
    if (this.busy) return false;
    this.busy = true;
    const { text, refused } = await this.#socket.request({
      type: "do",
      name,
      turn: this.frame.turn,
      value,
    });
    this.busy = false;
    toast(text);
    return !refused;
  }

  sort() {
    this.#setOrder(this.order === "suit" ? "rank" : "suit");
  }

  /**
   * @param {Sprite[]} hand
   * @param {boolean} settled false while a finger is still moving it
   */
  arrange(hand, settled) {
    this.order = cardsOf(hand);
    if (settled) this.#setOrder(this.order);
  }

  /** @param {Order} order */
  async #setOrder(order) {
    this.order = order;
    this.#ordering += 1;
    this.#redraw();
    await this.#socket.request(
      typeof order === "string" ? { type: "sort", order } : { type: "arrange", cards: order },
    );
    this.#ordering -= 1;
  }
}

/** @param {Line | string | undefined} why */
function refuse(why) {
  toast(why);
  feel("refusal");
  return false;
}
