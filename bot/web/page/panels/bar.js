// The buttons under the hand.

/** @import { Coach } from "./coach.js" */
/** @import { Choice, Line } from "../protocol.js" */
/** @import { Turn } from "../hand/turn.js" */

import { line } from "../deck/faces.js";
import { button, byId, element, refill } from "../dom.js";
import { say } from "../words.js";

// A button that has just taken another's place ignores the second half of a double tap.
const SETTLE = 350; // ms

/** @typedef {{name: string, label: Line | string, look: string, act: () => unknown}} Action */

/** @type {Action[]} */
let current = [];
let lastTap = { name: "", at: -SETTLE };

/**
 * @param {Turn} turn
 * @param {Coach} coach
 */
export function drawBar(turn, coach) {
  const { phase, commands, sheet, role } = turn.frame;
  if (phase === "replay") {
    current = [{ name: "step", label: "»", value: 1 }, ...commands].map((command) => {
      const [{ name, label, value }, act] = [command, () => coach.obey(command)];
      return { name, label, look: value === 1 ? "go" : "plain", act };
    });
  } else {
    current = actionsOf(turn);
    if (sheet && role !== "cutting" && role !== "watching") {
      const act = () => coach.review(sheet.hand);
      current.unshift({ name: "review", label: say("review"), look: "plain", act });
    }
  }
  refill(byId("bar"), current, () =>
    current.map(({ name, label, look }, index) => {
      const node = button(`action ${look}`, () => tap(index), element("span", "", ...line(label)));
      node.dataset.action = name;
      return node;
    }),
  );
}

/** @param {number} index */
function tap(index) {
  const [{ name, look, act }, at] = [current[index], performance.now()];
  const echo = name !== lastTap.name && at - lastTap.at < SETTLE;
  if (echo && look !== "plain") return;
  lastTap = { name, at };
  act();
}

/**
 * @param {Turn} turn
 * @returns {Action[]}
 */
function actionsOf(turn) {
  const { frame } = turn;
  /** @type {(name: string, label: Line | string, act: () => unknown) => Action} */
  const plain = (name, label, act) => ({ name, label, look: "plain", act });
  const sort = frame.cards.length ? [plain("sort", say("sort"), () => turn.sort())] : [];
  const commands = frame.commands.map((command) => {
    const { name, label } = command;
    return { name, label, look: "go", act: () => turn.command(command) };
  });
  if (frame.role !== "playing") return [...sort, ...commands];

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
  const clear = turn.picked.size ? [plain("clear", say("clear"), () => turn.clear())] : sort;
  const undo = one(turn.offered("undo"), "plain");
  const laying = picked("meld", "stage", "split", "take");
  if (frame.taking) {
    const ready = one(turn.offered("ready_take"), "go", say("take_which"));
    const back = one(turn.offered("back"), "plain");
    return [...back, ...clear, ...(laying.length ? one(laying, "go") : [...undo, ...ready])];
  }
  if (!frame.drawn) {
    const take = one(laying.length ? laying : turn.offered("begin_take"), "go");
    return [...clear, ...one(turn.offered("draw"), "main"), ...take];
  }
  if (turn.picked.size) {
    const adding = one(picked("add"), "go", say("add_where"));
    return [...clear, ...one(laying, "go"), ...adding, ...one(picked("discard"), "stop")];
  }
  const ideas = turn.offered("ideas").map(({ label }) => plain("ideas", label, () => turn.ideas()));
  return [...sort, ...undo, ...ideas, ...one(turn.offered("lay_all"), "go")];
}
