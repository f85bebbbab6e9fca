// Strings only ever become text nodes, so no name can be read as markup.

/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} className
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills a node again only if its data has changed: replacing a button between press and release
 * would swallow the tap.
 * @param {HTMLElement} node
 * @param {unknown} data
 * @param {() => Child[]} children
 * @returns {boolean} whether it was filled
 */
export function refill(node, data, children) {
  const key = document.documentElement.lang + JSON.stringify(data);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement);
  node.replaceChildren(...children());
  if (focused) node.querySelector("button")?.focus();
  return true;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function mayMove() {
  return !stillness.matches;
}

/** Waits for cards that were just moved to set off. From then on, other work cannot hold them up. */
export async function underWay() {
  if (!mayMove() || document.hidden) return;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
