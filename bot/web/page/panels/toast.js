// A passing remark, such as a refusal. It stands by the finger, and goes at the next touch.

/** @import { Line } from "../protocol.js" */

import { line } from "../deck/faces.js";
import { byId } from "../dom.js";
import { clamp } from "../table/fit.js";

const RECENT = 3000; // ms for which a remark answers the last touch
const CLEAR = 34; // px between the finger and the remark
let timer = 0;
let finger = { x: 0, y: 0, at: -RECENT };

for (const type of ["pointerdown", "keydown", "resize"])
  addEventListener(type, () => toast(), true);
addEventListener("pointerup", ({ x, y }) => touched(x, y), true);

/** @type {(x: number, y: number) => void} */
function touched(x, y) {
  finger = { x, y, at: performance.now() };
}

/** @param {Line | string} text */
export function toast(text = "") {
  const node = byId("toast");
  if (!text.length && !node.firstChild) return;
  node.replaceChildren(...(text.length ? line(text) : []));
  clearTimeout(timer);
  if (!text.length) return;
  timer = setTimeout(toast, 3000 + node.textContent.length * 50);
  const { offsetWidth: width, offsetHeight: height } = node;
  const { x, y } =
    performance.now() - finger.at < RECENT
      ? finger
      : { x: innerWidth / 2, y: byId("status").getBoundingClientRect().y + CLEAR - 6 };
  const scores = byId("top").getBoundingClientRect().bottom;
  const top = y - CLEAR - height < scores ? Math.max(scores, y + CLEAR) : y - CLEAR - height;
  const left = clamp(8, x - width / 2, innerWidth - width - 8);
  node.style.transform = `translate(${left}px, ${clamp(0, top, innerHeight - height)}px)`;
}
