// The order of the cards in the hand. The chat's `in_order` does the same.

/** @import { Card, Order } from "../protocol.js" */

import { faceOf } from "../words.js";

/**
 * @param {Card[]} cards
 * @param {Order} order
 * @returns {Card[]}
 */
export function inOrder(cards, order) {
  if (typeof order === "string") {
    /** @param {Card} card */
    const group = (card) => (faceOf(card).wild ? 4 : order === "suit" ? faceOf(card).suit : 0);
    return [...cards].sort((a, b) => group(a) - group(b) || a - b);
  }
  const rest = [...cards];
  const arranged = order.filter((card) => {
    const index = rest.indexOf(card);
    return index >= 0 && rest.splice(index, 1);
  });
  return [...arranged, ...inOrder(rest, "suit")];
}
