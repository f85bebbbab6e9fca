// One person's phone: their two chats, the Mini App over them, and where Telegram's links lead.

/** @import { Launch } from "./mini-app.js" */

import { fromTemplate, MiniApp } from "./mini-app.js";

/**
 * @typedef {object} Pane a chat, from pane.js
 * @property {HTMLElement} root
 * @property {boolean} unread
 * @property {string} language
 * @property {{title?: string, started: boolean, messages: unknown[]}} chat
 * @property {() => void} draw
 * @property {(text: string) => void} toast
 * @property {(text: string) => void} draft
 * @property {(parameter: string) => void} start
 * @property {(action: object) => Promise<Partial<Launch> | null>} act
 *
 * @typedef {Record<"guide" | "play" | "close" | "back" | "allow" | "cancel" | "shareWith" |
 *   "elsewhere", string> & Record<"phone" | "mayWrite", (name: string) => string>} Words
 *
 * @typedef {object} App from app.js
 * @property {{language: string, quick_hand: boolean, people: {name: string}[],
 *   bot: {name: string, username: string, has_main_app: boolean}}} state
 * @property {Map<string, Phone>} phones
 * @property {Record<string, Words>} words
 * @property {(phone: Phone, key: string) => Pane} newPane
 * @property {(phone: Phone) => void} choose
 * @property {() => void} draw
 */

const FIRST_WORDS = 2; // messages: /start, and the bot's welcome

export class Phone {
  root = fromTemplate("phone");
  tab = document.createElement("button");
  /** @type {MiniApp | null} */
  #miniApp = null;
  #dismissQuestion = () => {};
  #app;
  #private;
  #group;

  /**
   * @param {App} app
   * @param {string} name
   */
  constructor(app, name) {
    this.#app = app;
    this.name = name;
    this.#private = app.newPane(this, name);
    this.#group = app.newPane(this, "group");
    // The friends have not started the bot, so they come to it by the group.
    this.chat = name === app.state.people[0].name ? this.#private : this.#group;
    this.#find(".phone").prepend(this.#private.root, this.#group.root);
    this.root.dataset.phone = this.tab.dataset.tab = this.tab.textContent = name;
    this.root.ariaLabel = app.words[app.state.language].phone(name);
    this.#find(".whose").textContent = this.root.ariaLabel;
    this.root.addEventListener("pointerdown", () => app.choose(this));
    this.tab.addEventListener("click", () => {
      app.choose(this);
      for (const part of [this.root, this.tab]) part.scrollIntoView({ block: "nearest" });
    });
    this.#find("[data-play]").addEventListener("click", () => this.#play());
  }

  get language() {
    return this.#private.language;
  }

  get #words() {
    return this.#app.words[this.language];
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /**
   * @param {boolean} current
   * @param {boolean} all whether the phones are side by side
   */
  draw(current, all) {
    const [own, shown] = [this.#private, current || all];
    for (const pane of [own, this.#group]) {
      pane.root.hidden = pane !== this.chat;
      pane.root.inert = this.#miniApp !== null;
      pane.draw();
    }
    if (shown && !this.#miniApp) this.chat.unread = false;
    const other = this.chat === own ? this.#group : own;
    this.chat.root.querySelector("[data-other-chat]")?.toggleAttribute("data-unread", other.unread);
    // A phone that is out of sight would have rung.
    const rung = own.unread || !this.#find("[data-shared]").hidden;
    this.tab.toggleAttribute("data-unread", rung && !current);
    this.tab.ariaCurrent = String(current);
    this.root.inert = !shown;
    this.#miniApp?.setVisible(shown);

    const { quick_hand: offered, people } = this.#app.state;
    const fresh = this.name === people[0].name && own.chat.messages.length <= FIRST_WORDS;
    const dealing = this.#find("[data-play]").hasAttribute("disabled");
    const welcomed = offered && (fresh || dealing) && this.chat === own && !this.#miniApp;
    this.#find("[data-welcome]").hidden = !welcomed;
    this.#find("[data-welcome] p").textContent = this.#words.guide;
    this.#find("[data-play]").textContent = this.#words.play;
  }

  /** @param {boolean} group */
  showChat(group) {
    this.chat = group ? this.#group : this.#private;
    this.closeApp();
  }

  /** @param {string} address */
  openLink(address) {
    const url = URL.canParse(address) ? new URL(address) : null;
    const { username, has_main_app: hasMainApp } = this.#app.state.bot;
    const path = url?.hostname === "t.me" ? url.pathname.toLowerCase() : null;
    const query = new URLSearchParams(url?.search);
    if (path === "/share/url" && query.has("url")) {
      this.#share(query.get("url") ?? "", query.get("text") ?? "");
    } else if (path === `/${username.toLowerCase()}`) {
      if (query.has("startapp") && hasMainApp) return void this.open(address, true);
      this.showChat(query.has("startgroup"));
      if (query.has("start")) this.chat.start(query.get("start") ?? "");
    } else if (path === null && /^https?:$/.test(url?.protocol ?? "")) {
      window.open(address, "_blank", "noopener");
    } else {
      this.chat.toast(this.#words.elsewhere);
    }
  }

  /**
   * Opens a Mini App over the chat that is on show.
   * @param {string} url
   * @param {boolean} byLink
   */
  async open(url, byLink) {
    this.#launch(await this.chat.act({ type: "open", url, by_link: byLink }));
  }

  closeApp() {
    this.#dismissQuestion();
    this.#miniApp?.close();
    this.#miniApp = null;
    this.#app.draw();
  }

  async askToWrite() {
    if (this.#private.chat.started) return true;
    const { mayWrite, allow } = this.#words;
    if (!(await this.#ask(mayWrite(this.#app.state.bot.name), [allow]))) return false;
    return (await this.#private.act({ type: "allow" })) !== null;
  }

  /**
   * The demo has no chats between people, so a link from a friend comes as a notification.
   * @param {string} text
   * @param {string} url
   */
  receive(text, url) {
    const notification = Object.assign(this.#find("[data-shared]"), { textContent: text });
    notification.hidden = false;
    notification.onclick = () => {
      notification.hidden = true;
      this.#app.draw();
      this.openLink(url);
    };
    this.#app.draw();
  }

  /** @param {Partial<Launch> | null} answer */
  #launch(answer) {
    if (answer?.url && answer.init_data) {
      this.#miniApp?.close();
      this.#miniApp = new MiniApp(/** @type {Launch} */ (answer), this, this.#words);
      this.#find(".phone").append(this.#miniApp.root);
    }
    this.#app.draw();
  }

  async #play() {
    this.#find("[data-play]").toggleAttribute("disabled", true);
    const answer = await this.#private.act({ type: "play" });
    this.#find("[data-play]").toggleAttribute("disabled", false);
    this.#launch(answer);
  }

  /**
   * @param {string} url
   * @param {string} text
   */
  async #share(url, text) {
    const friends = [...this.#app.phones.keys()].filter((name) => name !== this.name);
    const group = this.#group.chat.title ?? "";
    const chosen = await this.#ask(this.#words.shareWith, [group, ...friends]);
    if (chosen === group) {
      this.showChat(true);
      this.chat.draft(`${url} ${text}`.trim());
    } else if (chosen) {
      this.#app.phones.get(chosen)?.receive(`${this.name}: ${text}\n${url}`, url);
    }
  }

  /**
   * @param {string} question
   * @param {string[]} answers
   * @returns {Promise<string | null>} null if it is cancelled
   */
  #ask(question, answers) {
    this.#dismissQuestion();
    const veil = this.#find("[data-question]");
    return new Promise((resolve) => {
      /** @param {string | null} answer */
      const end = (answer) => {
        veil.hidden = true;
        resolve(answer);
      };
      const buttons = [...answers, null].map((answer) =>
        Object.assign(document.createElement("button"), {
          textContent: answer ?? this.#words.cancel,
          onclick: () => end(answer),
        }),
      );
      this.#dismissQuestion = () => end(null);
      this.#find("[data-question] p").textContent = question;
      this.#find("[data-question] [role=dialog]").ariaLabel = question;
      this.#find("[data-answers]").replaceChildren(...buttons);
      veil.hidden = false;
      buttons[0].focus({ preventScroll: true });
    });
  }
}
