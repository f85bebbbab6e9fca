// One state machine for fingers and the mouse, over the whole page.
//
//   idle ──down──▶ pressed ──moves past the slop──▶ dragging ──up──▶ idle, with a drop
//                     └──up──▶ idle, with a tap
//
// Several fingers can be pressed at once, but only one drags. Anything else that happens meanwhile
// interrupts: the machine goes back to idle, and no tap or drop is made.

const SLOP = 16; // px that a tap may slip
// A second tap this soon after a tap or a drop, and this near, is the rest of a double tap.
const DOUBLE = { ms: 400, px: 40 };
const CLICK = 500; // ms after a pointer lifts, in which the browser may add a click of its own

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Drag
 * @property {(at: Point) => void} move
 * @property {(at: Point) => void} drop
 * @property {() => void} cancel
 */
/**
 * What a pointer has come down on.
 * @typedef {object} Target
 * @property {(at: Point | null) => void} tap null from a keyboard or a screen reader
 * @property {() => Drag | null} [drag]
 * @property {(down: boolean) => void} [press]
 * @property {boolean} [harmless] its taps count even if they overlap others, or come quickly
 */

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Pointer {
  /** @type {Map<number, {target: Target, from: Point, alone: boolean}>} */
  #pressed = new Map();
  /** @type {{id: number, drag: Drag} | null} */
  #dragging = null;
  #acted = { x: 0, y: 0, at: -DOUBLE.ms };
  #liftedAt = -CLICK;
  /** The last pointer was dealt with here, so its click is not for whatever lies there now. */
  #dealtWith = false;
  #targetOf;
  #skip;

  /**
   * @param {(node: Element, at: Point | null) => Target | null} targetOf
   * @param {() => boolean} skip ends the animations; true if that has changed what is under a finger
   */
  constructor(targetOf, skip) {
    this.#targetOf = targetOf;
    this.#skip = skip;
    const interrupt = () => this.interrupt();
    addEventListener("pointerdown", (event) => this.#down(event), true);
    addEventListener("pointermove", (event) => this.#move(event), true);
    addEventListener("pointerup", (event) => this.#up(event), true);
    addEventListener("click", (event) => this.#click(event), true);
    for (const type of ["pointercancel", "blur", "resize", "keydown"]) {
      addEventListener(type, interrupt);
    }
    document.addEventListener("visibilitychange", interrupt);
    addEventListener("contextmenu", (event) => {
      // Android takes a slow tap for a call for the menu.
      if (this.#pressed.size && event.button !== 2) event.preventDefault();
      else interrupt();
    });
    // `touch-action` alone leaves a quick drag to count as a swipe, which swallows the next tap.
    addEventListener("touchmove", (event) => this.#dragging && event.preventDefault(), {
      passive: false,
    });
    // Or the browser would act the tap out again as a mouse, before it draws the next frame.
    addEventListener("touchend", (event) => {
      if (this.#dealtWith && event.cancelable) event.preventDefault();
    });
  }

  interrupt() {
    const dragging = this.#dragging;
    this.#release();
    dragging?.drag.cancel();
  }

  #release() {
    for (const { target } of this.#pressed.values()) target.press?.(false);
    this.#pressed.clear();
    this.#dragging = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { x, y, pointerId, timeStamp, button } = event;
    const target = this.#targetOf(/** @type {Element} */ (event.target), { x, y });
    const doubled = timeStamp - this.#acted.at < DOUBLE.ms && apart(event, this.#acted) < DOUBLE.px;
    const intrudes = this.#dragging !== null || button !== 0;
    const spent = this.#skip() || doubled || intrudes;
    // A first pointer with others still on record means that their lifting was lost.
    if (intrudes || event.isPrimary) this.interrupt();
    this.#dealtWith = spent || target !== null || this.#pressed.size > 0;
    for (const press of this.#pressed.values()) press.alone = false;
    if (spent || !target) return;
    this.#pressed.set(pointerId, { target, from: { x, y }, alone: event.isPrimary });
    target.press?.(true);
  }

  /** @param {PointerEvent} event */
  #move({ x, y, pointerId, buttons }) {
    const press = this.#pressed.get(pointerId);
    if (!press && this.#dragging?.id !== pointerId) return;
    if (buttons !== 1) return this.interrupt(); // the mouse was let go outside the window
    if (press && apart(press.from, { x, y }) > SLOP) {
      this.#release();
      const drag = press.target.drag?.();
      this.#dragging = drag ? { id: pointerId, drag } : null;
    }
    this.#dragging?.drag.move({ x, y });
  }

  /** @param {PointerEvent} event */
  #up({ x, y, pointerId, timeStamp }) {
    const [press, dragging] = [this.#pressed.get(pointerId), this.#dragging];
    this.#liftedAt = timeStamp;
    if (dragging?.id === pointerId) {
      this.#release();
      this.#acted = { x, y, at: timeStamp };
      dragging.drag.drop({ x, y });
    } else if (press) {
      const { target, from, alone } = press;
      this.#pressed.delete(pointerId);
      target.press?.(false);
      if (!target.harmless) this.#acted = { x, y, at: timeStamp };
      if ((alone || target.harmless) && apart(from, { x, y }) <= SLOP) target.tap(from);
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const node = /** @type {Element} */ (event.target);
    if (!event.detail || event.timeStamp - this.#liftedAt > CLICK) {
      this.#targetOf(node, null)?.tap(null);
    } else if (this.#dealtWith) {
      event.stopPropagation();
      event.preventDefault();
    } else if (node.closest("button, dialog") && !node.closest("[data-repeats]")) {
      this.#acted = { x: event.x, y: event.y, at: event.timeStamp };
    }
  }
}
