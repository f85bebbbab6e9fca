// The player's own doings: picking cards, putting them down, and commands. It knows no rules.

/** @import { Button, Choice, Frame, Line, Target } from "../protocol.js" */
/** @import { Answer, Socket } from "../socket.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Sprite } from "./sprite.js" */

import { choose, confirmed } from "../panels/dialog.js";
import { toast } from "../panels/toast.js";
import { sound } from "../sound.js";
import { feel } from "../telegram.js";
import { say } from "../words.js";

/** @param {Sprite[]} sprites */
function cardsOf(sprites) {
  return sprites.map(({ card }) => card);
}

export class Turn {
  /**
   * The cards under the finger.
   * @type {Sprite[]}
   */
  dragged = [];
  /**
   * The cards of the move that is on its way.
   * @type {Sprite[]}
   */
  played = [];
  /** @type {Promise<Answer> | null} */
  #pending = null;
  /** @type {Map<string, {asked: Promise<Answer>, reply?: Answer}>} */
  #answers = new Map();
  #socket;
  #redraw;

  /**
   * @param {Frame} frame
   * @param {Hand} hand
   * @param {Socket} socket
   * @param {() => void} redraw
   */
  constructor(frame, hand, socket, redraw) {
    this.frame = frame;
    this.hand = hand;
    this.#socket = socket;
    this.#redraw = redraw;
  }

  /** @param {Frame} frame */
  follow(frame) {
    if (frame !== this.frame) this.#answers.clear();
    this.frame = frame;
  }

  /** The picked cards, with those that are gathered on the table. */
  get chosen() {
    return [...this.hand.gathered, ...this.hand.picked];
  }

  /** Whether cards can be laid now. */
  get laying() {
    const { role, drawn, taking } = this.frame;
    return role === "playing" && (drawn || taking);
  }

  /** @param {Choice["kind"]} kind */
  offered(kind) {
    return this.frame.choices.filter((choice) => choice.kind === kind);
  }

  /** @param {Sprite} sprite */
  toggle(sprite) {
    const { picked, gathered } = this.hand;
    if (!gathered.delete(sprite) && !picked.delete(sprite) && !sprite.gone) picked.add(sprite);
    feel("pick");
    sound("pick");
    this.#redraw();
  }

  clear() {
    this.hand.picked.clear();
    this.hand.gathered.clear();
    this.#redraw();
  }

  /**
   * What some cards can do, as far as is known yet.
   * @param {Sprite[]} sprites
   * @returns {Answer}
   */
  optionsFor(sprites) {
    const { role, drawn, choices } = this.frame;
    if (role !== "playing" || !sprites.length) return {};
    // The frame lists where each single card can go, so that needs no wait.
    const listed = choices.filter((choice) => choice.cards[0] === sprites[0].card);
    const known = drawn && sprites.length === 1 ? { choices: listed } : {};
    return this.#question(sprites).reply ?? known;
  }

  /** What the chosen cards can do. Those that are gathered are meant for a new meld. */
  get options() {
    const answer = this.optionsFor(this.chosen);
    if (!this.hand.gathered.size) return answer;
    const choices = answer.choices?.filter(({ target }) => target === "new") ?? [];
    return choices.length ? { choices } : { text: this.#question(this.chosen, "new").reply?.text };
  }

  /** The melds that the chosen cards would make, if there are several. */
  get parts() {
    return this.options.choices?.[0]?.parts ?? [];
  }

  /**
   * @param {Sprite[]} sprites
   * @param {Target | null} target to hear why they cannot go there
   */
  #question(sprites, target = null) {
    const cards = cardsOf(sprites);
    const key = String([target, ...[...cards].sort()]);
    const known = this.#answers.get(key);
    if (known) return known;
    /** @type {{asked: Promise<Answer>, reply?: Answer}} */
    const question = { asked: this.#socket.request({ type: "ask", cards, target }) };
    this.#answers.set(key, question);
    question.asked.then((reply) => {
      question.reply = reply;
      if (!this.#socket.live) this.#answers.delete(key);
      else this.#redraw();
      // The guide has the prompt's line, where this would otherwise be said.
      const offScript = this.frame.guided && cards.length > 2 && !reply.choices && !reply.refused;
      if (offScript && !target) toast(reply.text);
    });
    return question;
  }

  /**
   * Puts cards down, and resolves when they have gone or are to go back.
   * @param {Sprite[]} sprites
   * @param {Target} target
   * @param {Choice["end"]} end
   */
  async put(sprites, target, end = null) {
    const { role, prompt, to_act, turn } = this.frame;
    if (role !== "playing") return refuse(to_act === null ? prompt : say("not_your_turn"));
    await this.#pending;
    const { gathered, picked } = this.hand;
    const cards = target === "new" ? [...new Set([...gathered, ...sprites])] : sprites;
    const all = (await this.#question(cards).asked).choices ?? [];
    if (this.frame.turn !== turn || cards.some(({ gone }) => gone)) return;
    let fitting = all.filter((choice) => choice.target === target);
    if (!fitting.length && this.#isOurs(target)) {
      // On a crowded table a new meld lands on an old one.
      fitting = all.filter((choice) => choice.target === "new" && !choice.final);
    }
    // A meld that is too little to open with waits too, since more cards may be coming.
    const unfinished = fitting.every(({ kind }) => kind === "stage");
    const oneByOne = sprites.length < 3 || gathered.size > 0;
    if (target === "new" && this.laying && unfinished && oneByOne) {
      for (const sprite of sprites) [picked.delete(sprite), gathered.add(sprite)];
      sound("card");
      return this.#redraw();
    }
    if (!fitting.length) return refuse((await this.#question(cards, target).asked).text);
    const atThatEnd = fitting.filter((choice) => choice.target === target && choice.end === end);
    await this.oneOf(end && atThatEnd.length ? atThatEnd : fitting, cards);
  }

  /** @param {Target} target */
  #isOurs(target) {
    const { melds, seats, seat } = this.frame;
    return melds.some(({ number, side }) => number === target && side === seats[seat].side);
  }

  /**
   * @param {Choice[]} choices
   * @param {Sprite[]} sprites
   */
  async oneOf(choices, sprites = this.chosen) {
    const choice = choices.length === 1 ? choices[0] : await choose(say("which"), choices);
    if (choice) await this.play(choice, sprites);
  }

  /**
   * @param {Choice} choice
   * @param {Sprite[]} sprites
   */
  async play({ offer, cards, warning, label }, sprites = this.chosen) {
    const { turn, revision } = this.frame;
    if (this.#pending || (warning.length && !(await confirmed(warning, label)))) return;
    this.played = sprites;
    const reply = await this.#send({ type: "move", turn, revision, offer, cards });
    this.played = [];
    if (reply.refused) refuse(reply.text);
    else feel("move");
  }

  async ideas() {
    const { choices, text } = await this.#socket.request({ type: "ask", ideas: true });
    const idea = choices ? await choose(this.offered("ideas")[0].label, choices) : toast(text);
    if (idea) await this.play(idea);
  }

  /** @param {Button} command */
  async command({ name, value }) {
    if (this.#pending) return false;
    const { text, refused } = await this.#send({ type: "do", name, turn: this.frame.turn, value });
    toast(text);
    return !refused;
  }

  /** @param {Parameters<Socket["request"]>[0]} request */
  async #send(request) {
    this.#pending = this.#socket.request(request);
    const reply = await this.#pending;
    this.#pending = null;
    return reply;
  }
}

/** @param {Line | string | undefined} why */
function refuse(why) {
  toast(why);
  feel("refusal");
}
