// Lays out the sprites that deck.py asks for, in the browser.

import { drawFace } from "../bot/web/page/deck/faces.js";
import { around, dots, paint, pair, placed, stamped, whole } from "../bot/web/page/deck/paths.js";
import { drawPortrait } from "../bot/web/page/deck/portraits.js";
import { GOLD, LINE, RED, STAR, WHITE } from "../bot/web/page/deck/signs.js";
import { element, svg } from "../bot/web/page/dom.js";
import { speak } from "../bot/web/page/words.js";

/** The head of the winners' picture, 720 by 250: a cup before a fan of cards. */
function crest(cards = [0], rays = "") {
  const fan = cards.map((card, n) => {
    const face = drawFace(card);
    for (const [name, value] of Object.entries({ x: -62, y: -88, width: 124, height: 174 })) {
      face.setAttribute(name, String(value));
    }
    face.style.width = "124px";
    const [side, step] = n < cards.length / 2 ? [-1, n] : [1, cards.length - 1 - n];
    const transform = `translate(${side * (252 - step * 72)} ${164 - step * 20}) rotate(${side * (24 - step * 8)})`;
    return { step, node: svg("g", { transform }, face) };
  });
  const cup = "M0 62L66 62Q70 150 14 176L12 204Q16 218 42 222L42 236L0 236";
  return svg(
    "svg",
    { class: "face", viewBox: "-360 0 720 250" },
    paint([placed(around("M0 0L-34 -500L34 -500Z", 24), 0, 190), rays]),
    ...fan.map(({ node }) => node),
    paint([pair("M62 80C112 66 104 142 42 152"), "none", LINE, 15]),
    paint([pair("M62 80C112 66 104 142 42 152"), "none", GOLD, 10]),
    paint([whole(cup), GOLD, LINE, 2.5]),
    paint(["M40 66L64 66Q66 148 8 174Q44 138 40 66Z", "#cf9222"]),
    paint(["M-52 78Q-50 118 -34 142", "none", WHITE, 6]),
    paint([
      whole("M0 52L70 52Q76 59 70 66L0 66") + whole("M0 180L20 180Q25 186 20 192L0 192"),
      GOLD,
      LINE,
      2.5,
    ]),
    paint([placed(STAR, 0, 112, 2.6), RED]),
    paint([
      placed(STAR, 0, 25, 1.5) + pair(placed(STAR, 38, 31) + placed(STAR, 300, 34, 1.2)),
      GOLD,
    ]),
    paint([pair(dots(3, "220 26, 336 74, 262 52, 150 14")), WHITE]),
  );
}

/** The chequered flag of a finish line. */
function flag(ink = "") {
  const squares = stamped("M0 0L6 0L6 6L0 6Z", "3 1, 15 1, 9 7, 21 7, 3 13, 15 13");
  const outline = paint(["M2.5 27L2.5 1L27 1L27 19L2.5 19", "none", ink, 1.6]);
  return svg("svg", { class: "face", viewBox: "0 0 28 28" }, paint([squares, ink]), outline);
}

const DRAWN = { drawFace, drawPortrait, crest, flag };

/**
 * Returns each sprite's box. A drawing that is larger than its sprite shows its bottom left.
 * @param {{name: string, size: number[], wide: number, ground: string, look?: string, call: [string, ...any[]]}[]} sprites
 */
export async function layOut(sprites) {
  await speak("en");
  const cells = sprites.map(
    ({ size: [width, height], wide, ground, look = "", call: [name, ...given] }) => {
      const draw = /** @type {Record<string, Function>} */ (DRAWN)[name];
      const [drawing, cell] = [element("div", "", draw(...given)), element("li")];
      drawing.style.width = `${wide}px`;
      Object.assign(cell.style, { width: `${width}px`, height: `${height}px`, background: ground });
      cell.className = look;
      cell.append(drawing);
      return cell;
    },
  );
  document.body.append(...cells);
  return cells.map(({ offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight }) => [
    x,
    y,
    x + offsetWidth,
    y + offsetHeight,
  ]);
}
