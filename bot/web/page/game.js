// One seat's screen, put together.

/** @import { Frame, Preferences, Reaction } from "./protocol.js" */
/** @import { Socket } from "./socket.js" */
/** @import { Scene } from "./table/playback.js" */

import { byId, mayMove, underWay } from "./dom.js";
import { Gestures } from "./hand/gestures.js";
import { Hand } from "./hand/hand.js";
import { Pointer } from "./hand/pointer.js";
import { Turn } from "./hand/turn.js";
import { drawLobby } from "./lobby/chairs.js";
import { drawBallots, showBallotsAgain } from "./panels/ballots.js";
import { Bar } from "./panels/bar.js";
import { Coach } from "./panels/coach.js";
import { turnHasMovedOn } from "./panels/dialog.js";
import { Menu } from "./panels/menu.js";
import { drawSheet } from "./panels/sheet.js";
import { announce, drawStanding, drawStatus } from "./panels/status.js";
import { toast } from "./panels/toast.js";
import { drawWinners } from "./panels/winners.js";
import { silence, sound } from "./sound.js";
import { Playback } from "./table/playback.js";
import { showReaction } from "./table/seats.js";
import { soundClose } from "./table/stamp.js";
import { stageOf, Table } from "./table/table.js";
import { feel } from "./telegram.js";
import { stayAwake } from "./wake-lock.js";
import { say } from "./words.js";

/** @param {Frame} frame */
export function isAwaited({ role }) {
  return role === "playing" || role === "cutting";
}

/** @type {(before: Frame | null, frame: Frame) => boolean} */
function isCalled(before, frame) {
  return isAwaited(frame) && !(before && isAwaited(before) && before.turn === frame.turn);
}

export class Game {
  #playback = new Playback((scene) => this.#play(scene));
  /** @type {Scene | null} */
  #scene = null;
  #table;
  #bar;
  #gathered = 0;

  /**
   * @param {Frame} frame
   * @param {Socket} socket
   */
  constructor(frame, socket) {
    const redraw = () => this.#redraw();
    /** The table as it is, while the playback or the coach shows it as it was. */
    this.live = frame;
    this.turn = new Turn(frame, new Hand(socket), socket, redraw);
    this.coach = new Coach(socket, () => this.#playback.jump(this.coach.frame ?? this.live));
    this.menu = new Menu(this.turn, socket, this.coach, (chosen) => this.prefer(chosen));
    this.#table = new Table(this.turn);
    this.#bar = new Bar(this.turn, this.coach, (whole) => (whole ? this.#refit() : redraw()));
    const gestures = new Gestures(this.turn, this.#table.felt.targets, redraw);
    new Pointer(
      (node, at) => gestures.targetOf(node, at),
      () => this.#skip(),
    );
    addEventListener("keydown", () => this.#skip(), true);
    addEventListener("resize", () => this.#refit(true));
    // A frame later, since drawing may itself change the felt's size.
    new ResizeObserver(() => requestAnimationFrame(() => this.#refit())).observe(byId("felt"));
  }

  /** @param {Frame} frame */
  show(frame) {
    const before = this.#scene && this.live;
    this.live = frame;
    this.coach.shift = frame.shift;
    /** @param {Frame | null} frame */
    const moment = (frame) => String([frame?.table, frame?.turn, frame?.revision, frame?.role]);
    if (moment(before) !== moment(frame)) {
      turnHasMovedOn();
      toast();
    }
    // The bot counts this frame as seen, so whatever needs the player must come to the front.
    const asked = frame.ballots.some(({ id }) => !before?.ballots.some((b) => b.id === id));
    const moved = before?.table !== frame.table;
    if (isCalled(before, frame)) feel("turn");
    if (isCalled(before, frame) || asked || moved) this.coach.leave();
    if (moved) this.#bar.lastHand = false;
    this.coach.arrived(frame.table);
    stayAwake(frame.phase === "play" && frame.to_act !== null);
    if (!this.coach.frame) this.#playback.add(frame);
    if (this.#scene && this.#controls(this.#scene) !== this.turn.frame) this.#refit();
    if (moved) showBallotsAgain(this.turn);
    announce(moved ? null : before, frame);
  }

  /** @param {Preferences} preferences */
  prefer(preferences) {
    const resized = preferences.large !== this.#table.large;
    this.menu.preferences = preferences;
    [this.#table.large, this.#playback.calm] = [preferences.large, preferences.calm];
    silence(preferences.silent);
    this.menu.draw();
    if (resized) this.#refit(true);
  }

  /** @param {Reaction} reaction */
  react({ seat, reaction }) {
    showReaction(seat, this.live, reaction);
  }

  /** Ends the playback. True if the screen has become another one by that. */
  #skip() {
    const look = () => String([this.turn.frame.phase, byId("game").dataset.stage]);
    const before = look();
    this.#playback.skip();
    return look() !== before;
  }

  /**
   * The frame that the hand and the buttons go by. A turn can begin while the last is still played.
   * @param {Scene} scene
   */
  #controls({ frame }) {
    const { live } = this;
    const sameHand = frame.phase === live.phase && frame.hand === live.hand;
    return sameHand && live.role === "playing" ? live : frame;
  }

  /** @param {Scene} scene */
  #play(scene) {
    const [before, { kind, frame, next }] = [this.#scene, scene];
    this.#scene = scene;
    const byKeys = document.querySelector(":is(#bar, #felt) :focus-visible");
    this.#draw(scene, false);
    if (byKeys && before?.frame.revision !== frame.revision) {
      /** @type {HTMLElement | null} */ (byId("hand").querySelector('[tabindex="0"]'))?.focus();
    }
    if (frame.phase === "replay") announce(before?.frame ?? null, frame);
    if (before?.frame.phase === "replay") return;
    if (isCalled(before?.frame ?? null, frame)) sound("turn");
    const ends = before?.frame.phase === "play" && before.kind !== "close" && next.sheet;
    if (ends && (kind === "close" || !mayMove())) soundClose(next);
    else if (!mayMove() && before && before.frame.played < frame.played) sound("card");
  }

  /** Lays the scene out again, with nothing flying. */
  #refit(resized = false) {
    const scene = this.#scene;
    if (!scene) return;
    this.#draw(scene, resized, true);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} resized
   * @param {boolean} again
   */
  #draw(scene, resized, again = false) {
    const [{ kind, frame }, turn, game] = [scene, this.turn, byId("game")];
    turn.follow(this.#controls(scene));
    const held = turn.hand.follow(turn.frame, turn.played);
    const won = frame.result && !this.#bar.lastHand;
    game.hidden = false;
    Object.assign(game.dataset, {
      role: turn.frame.role,
      phase: frame.phase,
      stage: won ? "winners" : stageOf(frame),
      scene: kind,
    });
    byId("hand").setAttribute("aria-label", say("your_cards"));
    byId("keys").textContent = say("keys");
    game.toggleAttribute("data-called", isAwaited(frame));
    const counting = kind === "count" || kind === "last_count";
    const uncounted = frame.sides.map((side, n) => ({
      ...side,
      total: side.total - (frame.sheet?.gains[n] ?? 0),
    }));
    drawStanding(counting ? { ...frame, sides: uncounted } : frame);
    drawSheet(frame, counting && !again);
    drawWinners(won ? frame : null, !again && kind === "win");
    this.#drawWords();
    drawLobby(turn);
    if (!won && !frame.lobby) this.#table.draw(scene, held, { resized, again });
    // With very large text or a huge hand the page scrolls, and the player's part is its foot.
    if (isAwaited(frame) && (resized || !again)) game.scrollTop = game.scrollHeight;
    this.#gathered = turn.hand.gathered.size;
    this.#light();
  }

  #drawWords() {
    drawBallots(this.turn);
    drawStatus(this.turn, this.#scene?.frame ?? this.live);
    this.#bar.draw();
    this.menu.draw();
  }

  /** After a pick or a drag, which must be quick on a slow phone: the felt stays as it is. */
  async #redraw() {
    const { turn } = this;
    if (this.#gathered !== turn.hand.gathered.size) return this.#refit();
    turn.hand.draw(turn.parts);
    await underWay();
    if (!turn.dragged.length) this.#drawWords();
    this.#light();
  }

  /** Lights the places to which the cards in play can go. */
  #light() {
    const [turn, { hand, dragged }] = [this.turn, this.turn];
    const { choices = [] } = dragged.length ? turn.optionsFor(dragged) : turn.options;
    const first =
      this.#scene?.frame !== turn.frame
        ? []
        : [
            ...turn.offered("draw"),
            ...(turn.chosen.length || dragged.length ? [] : turn.offered("begin_take")),
          ];
    const gathering = turn.laying && (dragged.length > 0 || hand.gathered.size > 0);
    this.#table.felt.targets.light([...(dragged.length ? [] : first), ...choices], gathering);
  }
}
