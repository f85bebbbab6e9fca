// Lists of cards, in which a card can stand twice.

/** @import { Card } from "./protocol.js" */

/**
 * Takes one copy of a card out of a list. False if it held none.
 * @param {Card[]} cards
 * @param {Card} card
 */
export function takeOut(cards, card) {
  const index = cards.indexOf(card);
  if (index >= 0) cards.splice(index, 1);
  return index >= 0;
}
