// Plain text and entities into DOM nodes. Offsets count UTF-16 units, as JavaScript's strings do.

import { element } from "./dom.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};

const TIME_PARTS = {
  w: { weekday: "long" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
};

// Entities arrive sorted, outer before inner.
export function formatted(text, entities) {
  const queue = [...entities];
  function fill(parent, from, to) {
    let at = from;
    while (queue.length && queue[0].offset < to) {
      const entity = queue.shift();
      const start = Math.max(entity.offset, at);
      const end = Math.max(start, Math.min(entity.offset + entity.length, to));
      const node = wrapper(entity, text.slice(start, end));
      parent.append(...withSuits(text.slice(at, start)), fill(node, start, end));
      at = end;
    }
    parent.append(...withSuits(text.slice(at, to)));
    return parent;
  }
  return fill(document.createDocumentFragment(), 0, text.length);
}

// Android draws these four as emoji, even when U+FE0E asks for text.
export function withSuits(text) {
  return text.split(/([♠♣♥♦])[\uFE0E\uFE0F]?/).map((part, index) => {
    if (index % 2 === 0) return part;
    return element("span", { dataset: { suit: "♠♣".includes(part) ? "black" : "red" } }, part);
  });
}

function wrapper(entity, text) {
  switch (entity.type) {
    case "bot_command":
      return element("a", { href: "#", dataset: { command: text } });
    case "url":
    case "text_link":
      return element("a", { href: "#", dataset: { url: entity.url ?? text } });
    case "date_time":
      return element("time", {
        dataset: { unix: entity.unix_time, format: entity.date_time_format ?? "" },
      });
    default:
      return element(TAGS[entity.type] ?? "span", { className: entity.type });
  }
}

// Telegram's apps keep a relative time up to date without any edit.
export function showTimes(root, language) {
  for (const node of root.querySelectorAll('time[data-format="r"]')) {
    const seconds = node.dataset.unix - Date.now() / 1000;
    const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
    const words = new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
    if (node.textContent !== words) node.textContent = words;
  }
  for (const node of root.querySelectorAll('time:not([data-format="r"], [data-format=""])')) {
    if (node.lang === language) continue;
    const date = new Date(node.dataset.unix * 1000);
    const parts = [...node.dataset.format].map((letter) => date.toLocaleString(language, TIME_PARTS[letter]));
    Object.assign(node, { lang: language, textContent: parts.join(", ") });
  }
}
