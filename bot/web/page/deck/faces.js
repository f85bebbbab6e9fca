// The cards' faces. Each is 100 by 140, and says all that matters in its top left corner.

/** @import { Card, Face, Line } from "../protocol.js" */

import { element, svg } from "../dom.js";
import { faceOf } from "../words.js";

// Spades, hearts, diamonds, clubs and a wild's star, each 20 by 20.
const PIPS = [
  "M10 0C7 4 1 7.5 1 12c0 4.3 5.4 5.4 8 2.2C8.8 17 7.8 18.8 6.3 20h7.4c-1.5-1.2-2.5-3-2.7-5.8 2.6 3.2 8 2.1 8-2.2C19 7.5 13 4 10 0z",
  "M10 19.5C7 15 .5 11.5.5 6 .5 .3 8-1 10 4.6 12-1 19.5.3 19.5 6c0 5.5-6.5 9-9.5 13.5z",
  "M10 0q3.5 5.6 8 10-4.5 4.4-8 10-3.5-5.6-8-10 4.5-4.4 8-10z",
  "M10 0a4.6 4.6 0 0 0-3.4 7.7 4.6 4.6 0 1 0 2.5 6.2c-.1 2.8-1.2 4.8-2.8 6.1h7.4c-1.6-1.3-2.7-3.3-2.8-6.1a4.6 4.6 0 1 0 2.5-6.2A4.6 4.6 0 0 0 10 0z",
  "M10 0l2.9 6.7 7.1.6-5.4 4.8 1.6 7.1-6.2-3.8-6.2 3.8 1.6-7.1L0 7.3l7.1-.6z",
];
const STAR = 4;

/** @type {Record<string, [paint: string, outline: string][]>} */
const PORTRAITS = {
  K: [
    ["hair", "M53 58q0 30 15 34 15-4 15-34z"],
    ["skin", "M57 54h22v14q-4 8-11 5-7 3-11-5z"],
    ["gold", "M53 57l-4-26 11 10 8-16 8 16 11-10-4 26z"],
  ],
  Q: [
    ["hair", "M68 47c-22 0-15 26-21 42h42c-6-16 1-42-21-42z"],
    ["skin", "M58 60q10-1 10-6 0 5 10 6c0 28-20 28-20 0z"],
    ["gold", "M56 52l-4-14 10 6 6-13 6 13 10-6-4 14q-12-5-24 0z"],
  ],
  J: [
    ["hair", "M54 54h28l3 25H51z"],
    ["skin", "M58 56h20v12c0 18-20 18-20 0z"],
    ["gold", "M72 46q2-18 20-20-2 16-14 24z"],
    ["ink", "M49 57c0-17 36-19 38-2z"],
  ],
  "": [
    ["skin", "M56 58h24v10c0 20-24 20-24 0z"],
    ["ink", "M55 60q0-12-11-8 4-14 18-6 0-14 6-20 6 6 6 20 14-8 18 6-11-4-11 8z"],
    ["gold", "M44 51a4 4 0 1 0 .1 0zM68 19a4 4 0 1 0 .1 0zM92 51a4 4 0 1 0 .1 0z"],
  ],
};

/**
 * @param {number} shape
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(shape, x, y, size, paint = "ink") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("path", { class: paint, d: PIPS[shape], transform });
}

/** @param {Face} face */
function picture({ rank, suit }) {
  const portrait = PORTRAITS[rank];
  if (!portrait) return [rank === "A" ? pip(suit, 32, 66, 62) : pip(suit, 42, 78, 50)];
  return [
    svg("path", { class: "ink", d: "M42 132v-22q0-24 26-26 26 2 26 26v17q0 5-5 5z" }),
    ...portrait.map(([paint, d]) => svg("path", { class: paint, d })),
    svg("path", { class: "eyes", d: "M63.5 64v1.5M72.5 64v1.5" }),
    pip(rank ? suit : STAR, 55, 99, 26, "paper"),
  ];
}

/** @param {Face} face */
function corner({ rank, suit, wild, hundred }) {
  if (!rank) return [pip(STAR, 5, 8, 34), pip(STAR, 10, 46, 24, "gold")];
  const narrow = rank === "10" && { textLength: 38, lengthAdjust: "spacingAndGlyphs" };
  const parts = [
    svg("text", { class: "rank ink", x: 22, y: 38, ...narrow }, rank),
    pip(wild ? STAR : suit, 7, 44, 30),
  ];
  if (hundred) {
    parts.push(svg("rect", { class: "ink", x: 4, y: 77, width: 36, height: 19, rx: 6 }));
    parts.push(svg("text", { class: "hundred paper", x: 22, y: 93 }, "100"));
  }
  return parts;
}

/** @param {Face} face */
function colourOf({ rank, suit }) {
  if (!rank) return "joker";
  return suit === 1 || suit === 2 ? "red" : "black";
}

/** @param {Card | null} card null for a back */
export function drawFace(card) {
  const box = { viewBox: "0 0 100 140", "aria-hidden": "true" };
  const blank = svg("rect", { class: "blank", x: 1, y: 1, width: 98, height: 138, rx: 10 });
  if (card === null) {
    const lattice = "M50 18l32 52-32 52-32-52zM50 38l20 32-20 32-20-32z";
    return svg(
      "svg",
      { ...box, class: "face back" },
      blank,
      svg("rect", { class: "ink", x: 7, y: 7, width: 86, height: 126, rx: 6 }),
      svg("path", { class: "lattice", d: lattice }),
      pip(STAR, 40, 60, 20, "gold"),
    );
  }
  const face = faceOf(card);
  const kind = `face ${colourOf(face)}${face.wild ? " wild" : ""}`;
  const means = svg("text", { class: "means", x: 22, y: 124 });
  return svg("svg", { ...box, class: kind }, blank, ...picture(face), ...corner(face), means);
}

/**
 * A row of cards that do not move.
 * @param {Card[]} cards
 */
export function spread(cards) {
  const items = cards.map((card) => {
    const item = element("li", "", drawFace(card));
    item.append(element("span", "unseen", faceOf(card).name));
    return item;
  });
  return element("ul", "spread", ...items);
}

/**
 * A line of the bot's, with its cards drawn small: phones make emoji of the suits' own signs.
 * @param {Line | string} text
 */
export function line(text) {
  if (typeof text === "string") return [text];
  return text.map((part) => {
    if (typeof part === "string") return part;
    const face = faceOf(part);
    const sign = svg("svg", { viewBox: "0 0 20 20" }, pip(face.rank ? face.suit : STAR, 0, 0, 20));
    const chip = element("span", `chip ${colourOf(face)}`, face.rank, sign);
    chip.setAttribute("role", "img");
    chip.setAttribute("aria-label", face.name);
    return chip;
  });
}
