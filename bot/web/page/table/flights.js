// Cards in the air. A flight is only a picture: its card already lies where it will land.

/** @import { Card } from "../protocol.js" */

import { drawFace } from "../deck/faces.js";
import { byId, element, mayMove } from "../dom.js";

const FLIGHT = 420; // ms
const EASING = "cubic-bezier(.3,.5,.25,1)";
let pace = 1;

/**
 * A card's centre, its width, and its tilt in degrees.
 * @typedef {{x: number, y: number, size: number, tilt: number}} Spot
 */
/** @typedef {{card: Card, spot: Spot}} Gone a card that has just left a place */

/** @param {number} times as long as usual */
export function setPace(times) {
  pace = times;
}

/** @type {(duration: number, delay?: number) => KeyframeAnimationOptions} */
export const timing = (duration, delay = 0) => ({
  duration: duration * pace,
  delay: delay * pace,
  easing: EASING,
  fill: "backwards",
});

/**
 * For an element of 100 by 140 at its parent's top left.
 * @param {Spot} spot
 */
export function transformOf({ x, y, size, tilt }) {
  return `translate(${x - 50}px, ${y - 70}px) rotate(${tilt}deg) scale(${size / 100})`;
}

/**
 * @param {Element | null} node
 * @param {number} [size] by default its width
 * @returns {Spot}
 */
export function spotOf(node, size) {
  const { x, y, width, height } = (node ?? byId("felt")).getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, size: size ?? (node ? width : 40), tilt: 0 };
}

/** @param {Card | null} card null for a back */
export function ghostOf(card) {
  return byId("flights").appendChild(element("div", "card", drawFace(card, { compact: true })));
}

/**
 * @param {Card | null} card
 * @param {Spot} from
 * @param {Spot | Element} to an element stays out of sight until the card lands on it
 * @param {{delay?: number, shown?: boolean}} how `shown`: held up on the way, for all to read
 */
export function fly(card, from, to, { delay = 0, shown = false } = {}) {
  if (!mayMove()) return;
  const [ghost, end] = [ghostOf(card), to instanceof Element ? spotOf(to) : to];
  const raised = { ...end, y: end.y - end.size * 0.25, size: end.size * 1.4, tilt: -4 };
  const duration = shown ? FLIGHT * 1.4 : FLIGHT;
  const spots = shown ? [from, raised, end] : [from, end];
  const frames = spots.map((spot) => ({ transform: transformOf(spot), easing: EASING }));
  const flight = ghost.animate(frames, { ...timing(duration, delay), easing: "linear" });
  flight.onfinish = flight.oncancel = () => ghost.remove();
  ghost.style.opacity = "0"; // before its turn, and once it has landed
  ghost.animate({ opacity: [1, 1] }, { ...timing(duration, delay), fill: "none" });
  if (to instanceof Element) to.animate({ opacity: [0, 0] }, timing(duration, delay));
}

/**
 * Brings one of the hand's cards to where it already is.
 * @param {Element} node
 * @param {Spot} from
 * @param {number} delay
 */
export function arrive(node, from, delay) {
  if (!mayMove()) return;
  node.animate([{ transform: transformOf(from), offset: 0 }], timing(FLIGHT, delay));
  if (delay) node.animate({ opacity: [0, 0] }, timing(delay));
}

/**
 * Turns a card face up.
 * @param {Element} node
 * @param {number} delay
 */
export function turnOver(node, delay) {
  if (!mayMove()) return;
  const back = element("span", "reverse", drawFace(null));
  node.append(back);
  node.animate(
    { transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] },
    {
      ...timing(360, delay),
      easing: "linear",
    },
  );
  const hiding = back.animate({ opacity: [1, 1] }, timing(180, delay));
  hiding.onfinish = hiding.oncancel = () => back.remove();
}

/** Ends every animation, but for the hand's short glides. */
export function land() {
  for (const animation of document.getAnimations()) {
    const endless = animation.effect?.getComputedTiming().endTime === Infinity;
    if (!endless && !(animation instanceof CSSTransition)) animation.finish();
  }
}
