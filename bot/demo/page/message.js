// One message: made once, then changed in place, so that an edit does not flicker.

import { element, resize, setData } from "./dom.js";
import { formatted, withSuits } from "./text.js";

export function createMessage(message, botName) {
  const dataset = { message: message.id, from: message.sender ?? "bot" };
  if (message.service) {
    return element("div", { className: "service", dataset: { ...dataset, from: "service" } }, message.text);
  }
  const name = message.sender ?? botName;
  const clock = new Date(message.date * 1000).toTimeString().slice(0, 5);
  const bubble = element(
    "div",
    { className: "bubble" },
    element("div", { className: "sender" }, name),
    element("div", { className: "file" }),
    element(
      "div",
      { className: "words" },
      element("span", { dataset: { text: "" } }),
      element("span", { className: "clock" }, clock),
    ),
  );
  return element(
    "article",
    { className: "message", dataset },
    element("span", { className: "avatar", ariaHidden: "true" }, name[0]),
    element("div", { className: "stack" }, bubble, element("div", { className: "keyboard" })),
  );
}

export function updateMessage(node, message) {
  if (message.service || node.dataset.version === String(message.version)) return;
  node.dataset.version = message.version;
  setData(node, "silent", message.silent);
  node.classList.toggle("wide", message.keyboard.length > 0 || message.file?.kind === "photo");
  node.classList.toggle("tall", message.file?.height > message.file?.width);
  node.querySelector("[data-text]").replaceChildren(formatted(message.text, message.entities));
  showFile(node.querySelector(".file"), message.file);
  showKeyboard(node.querySelector(".keyboard"), message.keyboard);
}

function showFile(box, file) {
  if (!file) return;
  if (file.kind === "photo") {
    // The same <img> goes on showing the old picture until the new one has loaded.
    const image = box.querySelector("img") ?? element("img", { alt: "", dataset: { photo: "" } });
    Object.assign(image, { width: file.width, height: file.height });
    if (image.getAttribute("src") !== file.url) image.src = file.url;
    if (!image.parentNode) box.replaceChildren(image);
    return;
  }
  const size = file.size < 1024 ? `${file.size} B` : `${(file.size / 1024).toFixed(1)} KB`;
  box.replaceChildren(
    element(
      "a",
      { href: file.url, download: file.name, dataset: { document: file.name } },
      element("span", { className: "avatar", ariaHidden: "true" }, "↓"),
      element("span", {}, element("b", {}, file.name), element("small", {}, size)),
    ),
  );
}

function showKeyboard(box, keyboard) {
  resize(box, keyboard.length, () => element("div")).forEach((row, r) => {
    resize(row, keyboard[r].length, () => element("button")).forEach((node, b) => {
      const { text, callback_data: data, url, style, web_app: webApp } = keyboard[r][b];
      if (node.title !== text) node.replaceChildren(...withSuits(text));
      node.title = text;
      setData(node, "button", text);
      setData(node, "callback", data);
      setData(node, "url", url);
      setData(node, "webApp", webApp?.url);
      setData(node, "style", style);
    });
  });
}
