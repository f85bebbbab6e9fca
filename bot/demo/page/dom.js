// Strings become text nodes, so nothing that a person or the bot writes is ever read as HTML.
export function element(tag, properties = {}, ...children) {
  const { dataset, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  Object.assign(node.dataset, dataset);
  node.append(...children);
  return node;
}

// Give a node this many children and keep those it has: replacing a button between
// press and release would swallow the click.
export function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(make());
  return [...parent.children];
}

export function setData(node, name, value) {
  if (value === undefined || value === null || value === false) delete node.dataset[name];
  else node.dataset[name] = value === true ? "" : value;
}
