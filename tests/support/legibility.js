// What cannot be read on the live table as it stands: one line for each fault.
(() => {
  const LEAST = 11; // px, of a rank's height and of a text's size
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const inSight = (node) => node.checkVisibility({ visibilityProperty: true });
  const name = (node) => `${node.closest("[id]").id} ${node.closest("[class]")?.className ?? ""}`;
  const layerOf = (node) => node.closest("dialog, #toast, #ballots, #notice, .reaction");
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;

  // The part of a box that is in view. What scrolling cannot bring into view is cut.
  function visible(node, rect, what = null) {
    const seen = { left: rect.left, right: rect.right, top: rect.top, bottom: rect.bottom };
    const scrolls = { X: false, Y: false };
    for (let parent = node; parent; parent = parent.parentElement) {
      const [style, frame] = [getComputedStyle(parent), box(parent)];
      const framed = parent.matches(".action, .row, .stamp, .count, #status, #toast, #table");
      for (const [axis, from, to, gone] of [
        ["X", "left", "right", parent.scrollLeft],
        ["Y", "top", "bottom", parent.scrollTop],
      ]) {
        const overflow = style[`overflow${axis}`];
        if (overflow === "visible" && !framed) continue;
        const before = frame[from] - gone - seen[from] > 1.5;
        const after = seen[to] - frame[to] > 1.5 && overflow !== "auto";
        if (what && !scrolls[axis] && (before || after))
          faults.push(`cut: ${what}, by ${name(parent)}`);
        scrolls[axis] ||= overflow === "auto";
        [seen[from], seen[to]] = [Math.max(seen[from], frame[from]), Math.min(seen[to], frame[to])];
      }
      if (parent.matches("dialog")) break;
    }
    return seen;
  }

  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [{ data, parentElement: node }, range] = [walker.currentNode, new Range()];
    if (!data.trim() || !inSight(node) || node.closest(".unseen")) continue;
    const size = Number.parseFloat(getComputedStyle(node).fontSize);
    if (size < LEAST && !node.matches(".avatar")) faults.push(`small: "${data}", ${size} px`);
    for (const { 0: word, index } of data.matchAll(/(?<!\p{L})\p{L}{2,9}(?!\p{L})/gu)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      // WebKit adds an empty box at the end of the line before.
      const pieces = [...range.getClientRects()].filter(({ width }) => width);
      if (pieces.length > 1) faults.push(`broken: "${word}" in ${name(node)}`);
    }
    range.selectNode(walker.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const ink = (bottom - top - size * 0.9) / 2; // a line's box is higher than its letters
      const rect = { left, right, top: top + ink, bottom: bottom - ink };
      if (right - left > size / 3)
        texts.push({ node, data, rect: visible(node, rect, `"${data}"`) });
    }
  }

  const open = (mark) => inSight(mark) && !mark.closest(".folded, .behind, .held");
  const marks = all(".rank, .suit, .hundred, .means").filter(open);
  for (const mark of marks) {
    const [card, rect] = [mark.closest("svg").parentElement, box(mark)];
    const what = `${mark.getAttribute("class")} in ${name(card)} ${card.dataset.card ?? ""}`;
    if (mark.matches(".rank, .means") && rect.height < LEAST) faults.push(`small: ${what}`);
    texts.push({ node: card, data: what, rect: visible(card, rect, what) });
    // Cards that come later lie on top.
    const above = [...card.parentElement.children].filter((other) =>
      card.matches(".card")
        ? Number(other.style.zIndex) > Number(card.style.zIndex)
        : other.querySelector(".face") && card.compareDocumentPosition(other) & 4,
    );
    const covers = (other) => {
      if (!card.matches(".card")) return meet(rect, box(other));
      const [hand, back] = [
        box(card.parentElement),
        new DOMMatrix(other.style.transform).inverse(),
      ];
      return [0.15, 0.85].some((part) => {
        const point = { x: rect.x + rect.width * part, y: rect.y + rect.height * part };
        const { x, y } = back.transformPoint({
          x: point.x - hand.x - 50,
          y: point.y - hand.y - 70,
        });
        return Math.abs(x) < 50 && Math.abs(y) < 70;
      });
    };
    if (above.some(covers)) faults.push(`covered: ${what}`);
  }

  const cards = all(".laid, .card:not(.held), .turned").filter(inSight);
  for (const [n, a] of texts.entries()) {
    for (const b of texts.slice(n + 1)) {
      const rivals = a.node !== b.node && layerOf(a.node) === layerOf(b.node);
      const cornerOnly = a.node.querySelector(".face") && b.node.querySelector(".face");
      if (rivals && !cornerOnly && meet(a.rect, b.rect))
        faults.push(`overlap: "${a.data}", "${b.data}"`);
    }
    if (layerOf(a.node) || a.node.matches(".count, .laid, .card, .turned")) continue;
    if (cards.some((card) => meet(a.rect, visible(card, box(card))))) {
      faults.push(`under a card: "${a.data}"`);
    }
  }

  const places = all(".place").filter(inSight);
  const seen = places.map((place) => visible(place.parentElement, box(place), "a place"));
  for (const [n, place] of places.entries()) {
    if (seen.slice(n + 1).some((other) => meet(seen[n], other)))
      faults.push(`crowded: ${name(place)}`);
  }
  return { faults: [...new Set(faults)], texts: texts.length - marks.length, ranks: marks.length };
})();
