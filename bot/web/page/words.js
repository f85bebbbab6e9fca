// The page's words, which come from the bot's own catalogues.

/** @import { Card, Line, Words } from "./protocol.js" */

/** @type {Words} */
let words = { texts: {}, faces: {}, reactions: [], phrases: [] };
let loaded = "";
const PATIENCE = 8000; // ms

/** @param {string} language */
export async function speak(language) {
  if (language === loaded) return;
  // Frames wait for their words, so a request that hangs must not hold them up for ever.
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  const asked = fetch(new URL(`words-${language}.json`, import.meta.url));
  words = await Promise.race([asked.then((answer) => answer.json()), late]);
  document.documentElement.lang = loaded = language;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return (words.texts[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {Card} card */
export function faceOf(card) {
  return words.faces[card];
}

/** @param {Card[]} cards */
export function aloud(cards) {
  return cards.map((card) => faceOf(card).name).join(", ");
}

/** The emoji, and then the phrases. The bot knows each by its place here. */
export function reactions() {
  return [
    ...words.reactions.map((text) => ({ text, emoji: true })),
    ...words.phrases.map((text) => ({ text, emoji: false })),
  ];
}

/** @param {number} points */
export function figure(points) {
  return String(points).replace("-", "−");
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : figure(points);
}

/** @param {Line} text */
export function spoken(text) {
  return text.map((part) => (typeof part === "string" ? part : faceOf(part).name)).join("");
}
