// Keeps the phones in step with the server, which sends the whole state after each change.

import { setData } from "./dom.js";
import { Pane } from "./pane.js";
import { Phone } from "./phone.js";
import { WORDS } from "./words.js";

const phones = new Map();
const languages = document.querySelector("[data-language]");

const app = {
  state: null,
  phones,
  words: WORDS,
  newPane: (phone, key) => new Pane(app, phone, key),

  choose(phone) {
    app.current = phone;
    app.draw();
  },

  draw() {
    const all = document.documentElement.dataset.phones === "all";
    phones.forEach((phone) => phone.draw(phone === app.current, all));
    languages.value = app.current.language;
    languages.ariaLabel = languages.title = WORDS[app.state.language].language(app.current.name);
  },
};

// The choice is kept in the page's address, and the style sheets read it from <html>.
function offerLook(picker) {
  const name = picker.dataset.look;
  const words = WORDS[app.state.language].looks;
  const asked = new URLSearchParams(location.search).get(name);
  picker.ariaLabel = words[name];
  for (const option of picker.options) {
    option.text ||= words[option.value];
    if (option.value === asked) option.selected = true;
  }
  const show = () => setData(document.documentElement, name, picker.value || null);
  picker.onchange = () => {
    const url = new URL(location);
    if (picker.value) url.searchParams.set(name, picker.value);
    else url.searchParams.delete(name);
    history.replaceState(null, "", url);
    show();
    app.draw();
  };
  show();
}

function build() {
  document.documentElement.lang = app.state.language;
  document.querySelectorAll("[data-look]").forEach(offerLook);
  document.querySelector("[data-settings]").ariaLabel = WORDS[app.state.language].settings;
  languages.append(...Object.keys(WORDS).map((code) => new Option(WORDS[code].name, code)));
  languages.onchange = () => app.current.chat.act({ type: "language", language: languages.value });
  for (const { name } of app.state.people) {
    const phone = new Phone(app, name);
    phones.set(name, phone);
    app.current ??= phone;
    document.querySelector("[data-phones-row]").append(phone.root);
    document.querySelector("[data-tabs]").append(phone.tab);
  }
  setInterval(() => phones.forEach((phone) => phone.chat.tick()), 1000);
}

const events = new EventSource("/events");

events.onmessage = (event) => {
  // A demo that was started again uses the same message ids for other messages.
  if (document.body.dataset.connection === "lost") return location.reload();
  app.state = JSON.parse(event.data);
  if (!phones.size) {
    build();
    document.body.dataset.connection = "live";
  }
  app.draw();
};

events.onerror = () => {
  document.querySelector("[data-offline]").textContent = WORDS[app.state?.language ?? "en"].offline;
  document.body.dataset.connection = "lost";
};
