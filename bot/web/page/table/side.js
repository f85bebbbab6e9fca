// One side's part of the felt. Its melds scroll sideways when there is no room for them all.

/** @import { Point } from "../hand/pointer.js" */
/** @import { Frame } from "../protocol.js" */

import { button, element, mayMove, setText } from "../dom.js";
import { say, signed } from "../words.js";
import { sideName } from "./seats.js";

const ARROW = 26; // px at either end that an arrow may cover

export class Side {
  /** The room for a new meld, in cards. */
  spare = 0;
  #name = element("span", "who");
  #laid = element("span");
  #label = element("p", "label", this.#name, this.#laid);
  #rows = element("div", "melds");
  #scroller = element("div", "scroller", this.#rows);
  #new = element("button", "place new", element("span", "slot"));
  #arrows = [-1, 1].map((way) => {
    const behavior = mayMove() ? "smooth" : "auto";
    const scroll = () =>
      this.#scroller.scrollBy({ left: way * this.#scroller.clientWidth * 0.7, behavior });
    const arrow = button(way < 0 ? "more back" : "more on", scroll);
    // Keys and screen readers go from meld to meld, which scrolls by itself.
    Object.assign(arrow, { tabIndex: -1, hidden: true });
    arrow.setAttribute("aria-hidden", "true");
    arrow.dataset.repeats = "";
    return arrow;
  });
  #scrolling = 0;

  /**
   * @param {number} index
   * @param {boolean} own
   */
  constructor(index, own) {
    this.index = index;
    this.own = own;
    const view = element("div", "view", this.#scroller, ...this.#arrows);
    this.node = element("div", "side", this.#label, element("div", "ground", view, this.#new));
    this.node.toggleAttribute("data-ours", own);
    if (own) this.#new.dataset.place = "new";
    else this.#new.remove();
    this.#scroller.addEventListener("scroll", () => this.#showArrows());
  }

  get labelHeight() {
    return this.#label.parentNode === this.node ? this.#label.offsetHeight : 0;
  }

  get width() {
    return this.node.clientWidth - 1;
  }

  /**
   * @param {Frame} frame
   * @param {number} spare
   * @param {HTMLElement | null} elsewhere the label's place, if not above the melds
   */
  label(frame, spare, elsewhere) {
    if (this.#label.parentNode !== (elsewhere ?? this.node)) {
      if (elsewhere) elsewhere.append(this.#label);
      else this.node.prepend(this.#label);
    }
    this.#label.classList.toggle("own", this.own);
    this.spare = spare;
    setText(this.#name, sideName(frame, this.index));
    setText(this.#laid, signed(frame.sides[this.index].laid));
    this.#label.title = say("laid", { n: frame.sides[this.index].laid });
    this.#new.hidden = !spare;
    this.#new.style.setProperty("--wide", String(spare));
    this.#new.setAttribute("aria-label", say("new_meld"));
    this.#new.toggleAttribute("disabled", frame.role !== "playing");
  }

  /**
   * @param {HTMLElement[]} melds
   * @param {number} width
   */
  lay(melds, width) {
    this.#rows.style.width = `${width}px`;
    for (const [n, meld] of melds.entries()) {
      if (this.#rows.children[n] !== meld) this.#rows.insertBefore(meld, this.#rows.children[n]);
    }
    this.#rows.classList.toggle(
      "rows",
      melds.some((meld) => meld.offsetTop > melds[0].offsetTop),
    );
    this.#showArrows();
  }

  #showArrows() {
    const { scrollLeft, scrollWidth, clientWidth } = this.#scroller;
    this.#arrows[0].hidden = scrollLeft < 6;
    this.#arrows[1].hidden = scrollLeft > scrollWidth - clientWidth - 6;
    this.#rows.classList.toggle("long", scrollWidth > clientWidth + 1);
  }

  /**
   * Scrolls to the first of these that lies here, unless one is in view already.
   * @param {Element[]} nodes
   */
  reveal(nodes) {
    const here = nodes.filter((node) => this.#rows.contains(node));
    if (!here.length || !this.#rows.classList.contains("long")) return;
    const view = this.#scroller.getBoundingClientRect();
    const boxes = here.map((node) => node.getBoundingClientRect());
    if (boxes.some(({ left, right }) => left >= view.left + ARROW && right <= view.right - ARROW))
      return;
    this.#scroller.scrollLeft += (boxes[0].left + boxes[0].right - view.left - view.right) / 2;
    this.#showArrows();
  }

  /** @param {Point} [point] of a dragged card, which scrolls the melds while it is on an arrow */
  scrollTowards(point) {
    cancelAnimationFrame(this.#scrolling);
    if (!point || !this.#rows.classList.contains("long")) return;
    const under = document.elementsFromPoint(point.x, point.y);
    const way = [-1, 1][this.#arrows.findIndex((arrow) => under.includes(arrow))];
    if (!way) return;
    const step = () => {
      this.#scroller.scrollLeft += way * 4;
      this.#scrolling = requestAnimationFrame(step);
    };
    this.#scrolling = requestAnimationFrame(step);
  }
}
