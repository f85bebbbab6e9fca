// One seat's screen, put together.

/** @import { Frame } from "./protocol.js" */
/** @import { Socket } from "./socket.js" */

import { byId } from "./dom.js";
import { Gestures } from "./hand/gestures.js";
import { tapPlace } from "./hand/places.js";
import { Turn } from "./hand/turn.js";
import { drawBallots, showBallotsAgain } from "./panels/ballots.js";
import { drawBar } from "./panels/bar.js";
import { Coach } from "./panels/coach.js";
import { turnHasMovedOn } from "./panels/dialog.js";
import { Menu } from "./panels/menu.js";
import { drawSheet } from "./panels/sheet.js";
import { announce, drawStatus } from "./panels/status.js";
import { drawSeats } from "./table/seats.js";
import { Table } from "./table/table.js";
import { feel } from "./telegram.js";
import { say } from "./words.js";

/** @param {Frame} frame */
export function isAwaited({ role }) {
  return role === "playing" || role === "cutting";
}

export class Game {
  #table = new Table();
  /** @type {Frame | null} */
  #before = null;

  /**
   * @param {Frame} frame
   * @param {Socket} socket
   */
  constructor(frame, socket) {
    const redraw = () => this.draw();
    /** The table as it is, even while the coach shows an earlier hand. */
    this.live = frame;
    this.turn = new Turn(frame, socket, redraw);
    this.coach = new Coach(socket, () => this.#put(this.coach.frame ?? this.live));
    this.menu = new Menu(this.turn, socket, this.coach);
    new Gestures(this.#table, this.turn, redraw, (place, x) =>
      tapPlace(this.#table, this.turn, place, x),
    );
    const resized = () => {
      this.#table.resized = true;
      this.draw();
    };
    // A frame later, since drawing may itself change the felt's size.
    new ResizeObserver(() => requestAnimationFrame(resized)).observe(byId("felt"));
    addEventListener("resize", resized);
  }

  /** @param {Frame} frame */
  show(frame) {
    const before = this.#before && this.live;
    this.live = frame;
    this.coach.shift = frame.shift;
    /** @param {Frame | null} frame */
    const moment = (frame) => String([frame?.table, frame?.turn, frame?.revision, frame?.role]);
    if (moment(before) !== moment(frame)) turnHasMovedOn();
    const called = isAwaited(frame) && !(before && isAwaited(before) && before.turn === frame.turn);
    if (called) feel("turn");
    // The bot counts this frame as seen, so whatever needs the player must come to the front.
    const asked = frame.ballots.some(({ id }) => !before?.ballots.some((b) => b.id === id));
    if (called || asked || before?.table !== frame.table) this.coach.leave();
    if (!this.coach.frame) this.#put(frame);
  }

  /** @param {Frame} frame */
  #put(frame) {
    const before = this.#before;
    this.#before = frame;
    this.turn.follow(frame);
    if (before?.table !== frame.table) showBallotsAgain(this.turn);
    byId("game").hidden = false;
    Object.assign(byId("game").dataset, { role: frame.role, phase: frame.phase });
    byId("hand").setAttribute("aria-label", say("your_cards"));
    byId("keys").textContent = say("keys");
    const byKeys = document.querySelector(":is(#bar, #felt) :focus-visible");
    this.draw();
    if (byKeys && before?.revision !== frame.revision) {
      /** @type {HTMLElement | null} */ (byId("hand").querySelector('[tabindex="0"]'))?.focus();
    }
    announce(before?.table === frame.table ? before : null, frame);
  }

  draw() {
    const [table, turn] = [this.#table, this.turn];
    const { frame } = turn;
    // The cards are laid out in the room that the words leave.
    const drawWords = () => {
      drawStatus(turn);
      drawBar(turn, this.coach);
    };
    drawSeats(frame);
    drawSheet(frame);
    drawBallots(turn);
    if (!turn.picked.size) drawWords();
    table.draw(frame, turn.cards, turn.picked);
    for (const sprite of turn.picked) if (!table.hand.includes(sprite)) turn.picked.delete(sprite);
    drawWords();
    const first = [
      ...turn.offered("draw"),
      ...(turn.picked.size ? [] : turn.offered("begin_take")),
    ];
    table.zones.light([...first, ...(turn.options.choices ?? [])]);
    this.menu.draw();
  }
}
