// One chat on a person's phone: the group, or their private chat with the bot.

import { element, setData } from "./dom.js";
import { createMessage, updateMessage } from "./message.js";
import { showTimes } from "./text.js";
import { WORDS } from "./words.js";

const TOAST_MS = 3500;

export class Pane {
  // `app` gives the newest `state`.
  constructor(app, phone, key) {
    this.app = app;
    this.phone = phone;
    this.key = key;
    this.inGroup = key === "group";
    this.person = phone.name;
    this.startParameter = "";
    this.nodes = new Map();
    this.root = document.querySelector("#pane").content.firstElementChild.cloneNode(true);
    this.root.dataset.pane = key;
    this.unread = false;
    this.label();
    this.listen();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  label() {
    const { bot, people, chats, language } = this.app.state;
    const words = WORDS[language];
    const title = this.inGroup ? chats[0].title : bot.name;
    this.find("[data-other-chat]").textContent = this.inGroup ? bot.name : words.group;
    this.find("h3").textContent = title;
    this.find(".bar .avatar").textContent = title[0];
    this.find(".bar small").textContent = this.inGroup ? words.members(people.length + 1) : "bot";
    this.find("[data-menu-button]").ariaLabel = words.commands;
    this.find("[data-send]").ariaLabel = words.send;
  }

  listen() {
    this.root.addEventListener("click", (event) => this.click(event));
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.showMenu(false);
      this.find(".veil").hidden = true;
    });
    this.find("[data-input]").addEventListener("input", ({ target }) => this.showMenu(target.value === "/"));
    this.find("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const input = this.find("[data-input]");
      if (input.value.trim()) this.say(input.value);
      input.value = "";
    });
  }

  // Drawing

  draw() {
    const { chats, people } = this.app.state;
    this.chat = chats.find((chat) => chat.key === this.key);
    this.language = people.find((person) => person.name === this.person).language;
    const words = WORDS[this.language];
    const input = this.find("[data-input]");
    input.placeholder = input.ariaLabel = words.message;
    this.find("form").hidden = !this.chat.started;
    Object.assign(this.find("[data-start]"), { hidden: this.chat.started, textContent: words.start });
    this.find(".about").hidden = !this.chat.description || this.chat.messages.length > 0;
    this.find(".about b").textContent = words.about;
    this.find("[data-description]").textContent = this.chat.description ?? "";
    this.drawMessages();
    this.drawMenu();
    this.tick();
  }

  drawMessages() {
    const shown = new Set(this.chat.messages.map((message) => message.id));
    for (const [id, node] of this.nodes) {
      if (shown.has(id)) continue;
      node.remove();
      this.nodes.delete(id);
    }
    for (const message of this.chat.messages) {
      let node = this.nodes.get(message.id);
      if (!node) {
        node = createMessage(message, this.app.state.bot.name);
        this.nodes.set(message.id, node);
        this.find(".messages").append(node);
        if (!message.sender && !message.silent) this.unread = true;
      }
      updateMessage(node, message);
      node.classList.toggle("own", message.sender === this.person);
    }
  }

  drawMenu() {
    const commands = this.chat.menus[this.person];
    const button = this.inGroup ? {} : this.app.state.bot.menu_button;
    const signature = JSON.stringify([commands, button]);
    if (signature === this.menuSignature) return;
    this.menuSignature = signature;
    this.find("[data-menu-button]").hidden = commands.length === 0 || Boolean(button.web_app);
    Object.assign(this.find("[data-menu-app]"), { hidden: !button.web_app, textContent: button.text });
    setData(this.find("[data-menu-app]"), "webApp", button.web_app?.url);
    this.find("[data-menu]").replaceChildren(
      ...commands.map(({ command, description }) =>
        element(
          "button",
          { dataset: { command: `/${command}` } },
          element("span", {}, description),
          element("small", {}, `/${command}`),
        ),
      ),
    );
  }

  tick() {
    showTimes(this.root, this.language);
  }

  showMenu(open) {
    this.find("[data-menu]").hidden = !open;
    this.find("[data-menu-button]").ariaExpanded = String(open);
  }

  toast(text) {
    const toast = Object.assign(this.find("[data-toast]"), { textContent: text, hidden: !text });
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  alert(text) {
    this.find("[data-alert]").textContent = text;
    this.find(".veil").hidden = false;
    this.find("[data-alert-ok]").focus({ preventScroll: true });
  }

  // Acting

  click(event) {
    const target = event.target.closest("button, a, .spoiler, .expandable_blockquote");
    const data = target?.dataset ?? {};
    this.showMenu("menuButton" in data && this.find("[data-menu]").hidden);
    if (target?.matches('a[href="#"]')) event.preventDefault();
    if (target?.matches(".spoiler")) target.classList.remove("spoiler");
    else if (target?.matches(".expandable_blockquote")) target.classList.toggle("unfolded");
    else if (data.url) this.phone.openLink(data.url);
    else if (data.webApp) this.phone.open(data.webApp, false);
    else if (data.callback) this.tap(target);
    else if (data.command) this.command(data.command);
    else if ("start" in data) this.say(`/start ${this.startParameter}`);
    else if ("alertOk" in data) this.find(".veil").hidden = true;
    else if ("otherChat" in data) this.phone.showChat(!this.inGroup);
  }

  // Someone who has started the bot before is not asked to press START again.
  start(parameter) {
    if (this.chat.started) return this.say(`/start ${parameter}`);
    this.startParameter = parameter;
    const button = this.find("[data-start]");
    button.dataset.start = parameter;
    button.classList.add("beckon");
    button.focus({ preventScroll: true });
  }

  draft(text) {
    Object.assign(this.find("[data-input]"), { value: text }).focus({ preventScroll: true });
  }

  command(text) {
    if (this.find("[data-input]").value === "/") this.find("[data-input]").value = "";
    const bare = this.inGroup && !text.includes("@");
    this.say(bare ? `${text}@${this.app.state.bot.username}` : text);
  }

  say(text) {
    this.find(".scroll").scrollTop = 0; // the bottom, since the column is reversed
    return this.act({ type: "say", text });
  }

  async tap(button) {
    const message = Number(button.closest("[data-message]").dataset.message);
    setData(button, "busy", true);
    const answer = await this.act({ type: "tap", message, data: button.dataset.callback });
    setData(button, "busy", false);
    if (!answer) return;
    if (answer.alert && answer.text) this.alert(answer.text);
    else this.toast(answer.text);
    if (answer.url) this.phone.openLink(answer.url);
  }

  async act(action) {
    try {
      const response = await fetch("/act", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...action, person: this.person, in_group: this.inGroup }),
      });
      if (response.ok) return await response.json();
      this.toast(await response.text());
    } catch {
      this.toast(WORDS[this.language].offline);
    }
    return null;
  }
}
