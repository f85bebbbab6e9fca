// Keeps the phones in step with the server, which sends the whole state after each change.

import { setData } from "./dom.js";
import { Pane } from "./pane.js";
import { WORDS } from "./words.js";

const panes = new Map();
const guide = document.querySelector("[data-guide]");

const app = {
  state: null,

  openLink(from, address, person) {
    const url = URL.canParse(address) ? new URL(address) : null;
    const telegram = url?.hostname === "t.me";
    const ours = telegram && url.pathname.toLowerCase() === `/${app.state.bot.username.toLowerCase()}`;
    if (ours && url.searchParams.has("startgroup")) panes.get("group").reveal();
    else if (ours && url.searchParams.has("start")) panes.get(person).start(url.searchParams.get("start"));
    else if (ours) panes.get(person).reveal();
    else if (!telegram && /^https?:$/.test(url?.protocol)) window.open(url, "_blank", "noopener");
    else from.toast(WORDS[from.language].elsewhere);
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
  };
  show();
}

function build() {
  document.documentElement.lang = app.state.language;
  document.querySelectorAll("[data-look]").forEach(offerLook);
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio } of entries) {
        panes.get(target.dataset.pane).setInView(intersectionRatio >= 0.6);
      }
    },
    { threshold: 0.6 },
  );
  for (const { key } of app.state.chats) {
    const pane = new Pane(app, key);
    panes.set(key, pane);
    document.querySelector("[data-panes]").append(pane.root);
    document.querySelector("[data-tabs]").append(pane.tab);
    watcher.observe(pane.root);
  }
  setInterval(() => panes.forEach((pane) => pane.tick()), 1000);
}

const events = new EventSource("/events");

events.onmessage = (event) => {
  // A demo that was started again uses the same message ids for other messages.
  if (document.body.dataset.connection === "lost") return location.reload();
  app.state = JSON.parse(event.data);
  if (!panes.size) {
    build();
    guide.textContent = WORDS[app.state.language].guide;
    document.body.dataset.connection = "live";
  }
  panes.forEach((pane) => pane.draw());
};

events.onerror = () => {
  guide.textContent = WORDS[app.state?.language ?? "en"].offline;
  document.body.dataset.connection = "lost";
};
