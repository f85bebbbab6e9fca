// The buttons under the hand.

/** @import { Turn } from "../hand/turn.js" */
/** @import { Choice, Line } from "../protocol.js" */
/** @import { Coach } from "./coach.js" */

import { line } from "../deck/faces.js";
import { button, byId, element, refill } from "../dom.js";
import { chooseSeat } from "../lobby/chairs.js";
import { depthAt } from "../table/ritual.js";
import { say } from "../words.js";

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {Line | string} label
 * @property {string} look
 * @property {() => unknown} act
 * @property {string} [sign] shown in place of the label. Such a button can be tapped on and on
 */

/** @type {(name: string, label: Line | string, act: () => unknown) => Action} */
const plain = (name, label, act) => ({ name, label, look: "plain", act });

export class Bar {
  /** At a match's end: whether the player has gone back from the winners to the last hand. */
  lastHand = false;
  /** @type {Action[]} */
  #actions = [];
  #turn;
  #coach;
  #redraw;

  /**
   * @param {Turn} turn
   * @param {Coach} coach
   * @param {(whole: boolean) => void} redraw
   */
  constructor(turn, coach, redraw) {
    this.#turn = turn;
    this.#coach = coach;
    this.#redraw = redraw;
  }

  draw() {
    const { phase, role } = this.#turn.frame;
    this.#actions =
      phase === "replay" ? this.#steps() : role === "playing" ? this.#moves() : this.#commands();
    refill(byId("bar"), this.#actions, () =>
      this.#actions.map(({ name, label, look, sign }, index) => {
        const words = element("span", sign ? "unseen" : "", ...line(label));
        const node = button(`action ${look}`, () => this.#actions[index].act(), words);
        node.dataset.action = name;
        if (sign) Object.assign(node.dataset, { sign, repeats: "" });
        return node;
      }),
    );
  }

  /** @returns {Action[]} */
  #steps() {
    const coach = this.#coach;
    /** @type {(name: string, label: string, sign: string, by: number) => Action} */
    const step = (name, label, sign, by) => {
      const look = by === 1 ? "go" : "plain";
      return { name, label, sign, look, act: () => coach.stepBy(by) };
    };
    return [
      step("first", say("first_turn"), "«", -Infinity),
      step("previous", say("previous_turn"), "‹", -1),
      step("next", say("next_turn"), "›", 1),
      step("last", say("last_turn"), "»", Infinity),
      plain("close", say("close"), () => coach.close()),
    ];
  }

  /** Sort, or the way back from it. */
  #sorting() {
    const { arrangement } = this.#turn.hand;
    const undo = arrangement.unsorted !== null;
    const act = () => {
      if (undo) arrangement.unsort();
      else arrangement.sort();
      this.#redraw(false);
    };
    const action = undo ? plain("unsort", say("unsort"), act) : plain("sort", say("sort"), act);
    return this.#turn.frame.cards.length ? [action] : [];
  }

  /** The way back from a move that is being tried. */
  #toReview() {
    const { source } = this.#turn.frame;
    return source ? [plain("review", say("review"), () => this.#coach.backTo(source))] : [];
  }

  /** @returns {Action[]} */
  #commands() {
    const turn = this.#turn;
    const { commands, sheet, role, result } = turn.frame;
    const turnOver = () => {
      this.lastHand = !this.lastHand;
      this.#redraw(true);
    };
    const reviewable = sheet && role !== "watching";
    return [
      ...this.#sorting(),
      ...(result
        ? [plain("result", this.lastHand ? say("winners") : say("last_hand"), turnOver)]
        : []),
      ...(reviewable ? [plain("review", say("review"), () => this.#coach.review(sheet.hand))] : []),
      ...this.#toReview(),
      ...commands.map((command) => {
        const { name, label } = command;
        const value = () => (name === "cut" ? depthAt(null) : command.value);
        return {
          name,
          label,
          look: "main",
          act: () =>
            name === "choose_seat"
              ? chooseSeat(turn)
              : turn.command({ ...command, value: value() }),
        };
      }),
    ];
  }

  /** @returns {Action[]} */
  #moves() {
    const [turn, { frame }] = [this.#turn, this.#turn];
    /**
     * One button for these choices: it asks which, if there are several.
     * @type {(choices: Choice[], look: string, several?: string) => Action[]}
     */
    const one = (choices, look, several) =>
      choices.slice(0, 1).map(({ kind, label }) => ({
        name: kind,
        label: choices.length > 1 ? (several ?? [...label, " …"]) : label,
        look,
        act: () => turn.oneOf(choices),
      }));
    const options = turn.options.choices ?? [];
    /** @param {Choice["kind"][]} kinds */
    const picked = (...kinds) => options.filter(({ kind }) => kinds.includes(kind));
    const chosen = turn.chosen.length > 0;
    const clear = chosen ? [plain("clear", say("clear"), () => turn.clear())] : this.#sorting();
    const undo = one(turn.offered("undo"), "plain");
    const laying = picked("meld", "stage", "split", "take");
    if (frame.taking) {
      const ready = one(turn.offered("ready_take"), "go", say("take_which"));
      const back = one(turn.offered("back"), "plain");
      return [...back, ...clear, ...(laying.length ? one(laying, "go") : [...undo, ...ready])];
    }
    if (!frame.drawn) {
      const take = one(laying.length ? laying : turn.offered("begin_take"), "go");
      return [
        ...(chosen || !frame.source ? clear : this.#toReview()),
        ...one(turn.offered("draw"), "main"),
        ...take,
      ];
    }
    if (chosen) {
      const adding = one(picked("add"), "go", say("add_where"));
      const moves = [...one(laying, "go"), ...adding, ...one(picked("discard"), "stop")];
      return [...clear, ...(moves.length ? moves : undo)];
    }
    const ideas = turn
      .offered("ideas")
      .map(({ label }) => plain("ideas", label, () => turn.ideas()));
    const [all, discards] = [turn.offered("lay_all"), turn.offered("discard")];
    // The last card needs no picking.
    if (frame.cards.length === 1 && !all.length) return [...undo, ...one(discards, "main")];
    return [...clear, ...undo, ...this.#toReview(), ...ideas, ...one(all, "go")];
  }
}
