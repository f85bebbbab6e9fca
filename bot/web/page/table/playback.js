// Plays back what has already happened, scene by scene. Nothing waits for it, and a touch skips it.

/** @import { Frame, Played } from "../protocol.js" */

import { byId, mayMove } from "../dom.js";
import { land, setPace } from "./flights.js";

// How long each scene lasts, in ms.
const LENGTHS = {
  still: 0,
  own: 0,
  dealer: 2400,
  cut: 1900,
  deal: 1700,
  draw: 550,
  take: 800,
  meld: 750,
  discard: 600,
  close: 1600,
  count: 3000,
  last_count: 5500,
  win: 0,
};
const CALM = 1.6; // times as long
const BEHIND = 3000; // ms of others' moves, beyond which they are played faster

/**
 * @typedef {object} Scene
 * @property {keyof typeof LENGTHS} kind
 * @property {Frame} frame the table at the scene's end
 * @property {Frame} next the bot's frame, towards which the scene leads
 * @property {number} seat whose cards move
 */

/**
 * Another's move, a step at a time. The melds are taken as they lie in the next frame.
 * @param {Frame} before
 * @param {Played} move
 * @param {Frame} next
 * @returns {Generator<Scene>}
 */
function* stepsOf(before, { seat, kind, melds, cards }, next) {
  let frame = before;
  /** @type {(kind: Scene["kind"], gain: number, changes: Partial<Frame>) => Scene} */
  const step = (kind, gain, changes) => {
    const seats = frame.seats.map((s, n) => (n === seat ? { ...s, held: s.held + gain } : s));
    frame = { ...frame, ...changes, seats, to_act: seat };
    return { kind, frame, next, seat };
  };
  if (kind === "draw") yield step(kind, 2, { stock: frame.stock - 2 });
  if (kind === "take")
    yield step(kind, frame.pile.length + 1, { stock: frame.stock - 1, pile: [] });
  if (kind === "discard") yield step(kind, -1, { pile: [...frame.pile, ...cards] });
  for (const number of melds) {
    const [meld, laid] = [next.melds[number - 1], [...frame.melds]];
    const added = meld.cards.length - (laid[number - 1]?.cards.length ?? 0);
    laid[number - 1] = meld;
    if (added > 0) yield step("meld", -added, { melds: laid });
  }
}

/**
 * The hand is over, and the table is still as it was played on.
 * @param {Frame} before
 * @param {Frame} next
 * @returns {Generator<Scene>}
 */
function* closeOf(before, next) {
  const { sheet, seat } = next;
  if (!sheet) return;
  const { melds, pile, stock, seats, moves, brief_news } = next;
  const sides = before.sides.map((side, n) => ({ ...side, laid: next.sides[n].laid }));
  /** @type {Frame} */
  const frame = {
    ...before,
    ...{
      melds,
      pile,
      stock,
      seats,
      moves,
      brief_news,
      sides,
      to_act: null,
      taking: false,
      marked: [],
    },
    ...{ choices: [], commands: [], prompt: [sheet.ending] },
    role: before.role === "playing" ? "waiting" : before.role,
    cards: before.cards.length ? sheet.scores[seat].left : [],
  };
  yield { kind: "close", frame, next, seat: sheet.closer ?? seat };
  // Who has won is not told until the points are counted.
  const untold = { ...next, result: null, prompt: frame.prompt, commands: [] };
  yield {
    kind: next.result ? "last_count" : "count",
    frame: next.result ? untold : next,
    next,
    seat,
  };
  yield { kind: next.result ? "win" : "still", frame: next, next, seat };
}

/**
 * What happened between two frames. If too much did, the table simply catches up.
 * @param {Frame | null} before
 * @param {Frame} next
 * @returns {Scene[]}
 */
function scenesOf(before, next) {
  /** @type {(kind: Scene["kind"], frame?: Frame) => Scene} */
  const scene = (kind, frame = next) => ({ kind, frame, next, seat: next.seat });
  if (next.dealer_draw.length && !before?.dealer_draw.length) return [scene("dealer")];
  if (before?.table !== next.table) return [scene("still")];
  if (before.phase === "cut" && next.cut && next.phase === "play" && !next.played) {
    const waiting = { ...before, commands: [], interval: false, prompt: next.news[0] ?? [] };
    const role = next.role === "playing" ? "waiting" : next.role;
    const dealing = scene("deal", {
      ...next,
      role,
      to_act: null,
      prompt: waiting.prompt,
      brief_news: [],
    });
    return [scene("cut", waiting), dealing, scene("still")];
  }
  const moves = next.moves.filter(({ index }) => index >= before.played);
  const unbroken = before.phase === "play" && before.hand === next.hand;
  if (!unbroken || moves.length !== next.played - before.played) return [scene("still")];
  /** @type {Scene[]} */
  const scenes = [];
  // The player's own moves need no telling, and a draft that was never played must not be shown.
  const own = before.role === "playing";
  for (const move of own ? [] : moves) {
    scenes.push(...stepsOf(scenes[scenes.length - 1]?.frame ?? before, move, next));
  }
  return [...scenes, ...(next.sheet ? closeOf(before, next) : [scene(own ? "own" : "still")])];
}

export class Playback {
  calm = false;
  /** @type {Scene[]} */
  #queue = [];
  /** @type {Frame | null} */
  #latest = null;
  #timer = 0;
  #show;

  /** @param {(scene: Scene) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {Frame} frame */
  add(frame) {
    const scenes = scenesOf(this.#latest, frame);
    const jumps = scenes[0].kind === "still" && !this.#follows(frame);
    this.#latest = frame;
    if (jumps || document.hidden) return this.jump(frame);
    // With reduced motion the last scene alone is shown, and the words tell the rest.
    this.#queue.push(...(mayMove() ? scenes : scenes.slice(-1)));
    if (!this.#timer) this.#next();
  }

  /**
   * Whether a frame only adds to the latest, and so can wait for the scenes before it.
   * @param {Frame} frame
   */
  #follows({ table, hand, played }) {
    const latest = this.#latest;
    return latest?.table === table && latest.hand === hand && latest.played === played;
  }

  /** @param {Frame} frame shown at once, in place of whatever was still to come */
  jump(frame) {
    clearTimeout(this.#timer);
    [this.#queue, this.#timer, this.#latest] = [[], 0, frame];
    byId("game").toggleAttribute("data-playing", false);
    this.#show({ kind: "still", frame, next: frame, seat: frame.seat });
    land();
  }

  skip() {
    if (this.#timer && this.#latest) this.jump(this.#latest);
    else land();
  }

  #next() {
    const scene = this.#queue.shift();
    this.#timer = 0;
    byId("game").toggleAttribute("data-playing", Boolean(scene));
    if (!scene) return;
    const moves = this.#queue.filter(({ kind }) => /draw|take|meld|discard/.test(kind));
    const backlog = moves.reduce((sum, { kind }) => sum + LENGTHS[kind], 0);
    const pace = (this.calm ? CALM : 1) / Math.max(1, backlog / BEHIND);
    const event = scene.kind === "close" && scene.next.sheet?.in_hand ? 1200 : 0;
    const length = mayMove() ? (LENGTHS[scene.kind] + event) * pace : 0;
    setPace(pace);
    if (length) this.#timer = setTimeout(() => this.#next(), length);
    this.#show(scene);
    if (!length) this.#next();
  }
}
