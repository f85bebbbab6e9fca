// The buttons at the top: the scores, reactions, and all that is seldom needed.

/** @import { Coach } from "./coach.js" */
/** @import { Line, Listing, Preferences } from "../protocol.js" */
/** @import { Socket } from "../socket.js" */
/** @import { Turn } from "../hand/turn.js" */

import { line } from "../deck/faces.js";
import { button, byId, element, refill } from "../dom.js";
import { START } from "../lobby/start.js";
import { writeAccessRows } from "../lobby/write-access.js";
import { reactions, say } from "../words.js";
import { propose, showBallotsAgain } from "./ballots.js";
import { row, show } from "./dialog.js";
import { scoreTable } from "./sheet.js";
import { toast } from "./toast.js";

export class Menu {
  /** @type {Listing[]} */
  tables = [];
  /** @type {Preferences} */
  preferences = { muted: false, silent: false, large: false, calm: false };
  #turn;
  #socket;
  #coach;
  #preferred;

  /**
   * @param {Turn} turn
   * @param {Socket} socket
   * @param {Coach} coach
   * @param {(preferences: Preferences) => void} preferred
   */
  constructor(turn, socket, coach, preferred) {
    this.#preferred = preferred;
    this.#coach = coach;
    this.#turn = turn;
    this.#socket = socket;
    byId("standing").addEventListener("click", () => this.#scores());
    byId("news").addEventListener("click", () => this.#history(turn.frame.hand));
    byId("sound").addEventListener("click", () => this.#flip("silent"));
    byId("react").addEventListener("click", () => this.#reactions());
    byId("menu").addEventListener("click", () => this.#open());
  }

  get #others() {
    return this.tables.filter(({ table }) => table !== this.#turn.frame.table);
  }

  draw() {
    const over = this.#turn.frame.phase === "over";
    const calling = this.#others.find(({ awaited, practice }) => over || (awaited && !practice));
    byId("react").setAttribute("aria-label", say("react"));
    byId("react").hidden = this.#turn.frame.role === "watching";
    byId("sound").setAttribute("aria-label", say("sound"));
    byId("sound").setAttribute("aria-pressed", String(!this.preferences.silent));
    byId("menu").setAttribute("aria-label", say("menu"));
    byId("calling").hidden = !calling;
    if (!calling) return;
    byId("calling").onclick = () => this.#moveTo(calling.table);
    refill(byId("calling"), calling, () => [
      element("span", "", calling.place),
      element("b", "", `${calling.awaited ? say("your_turn") : say("go_there")} →`),
    ]);
  }

  /** @param {string} table */
  async #moveTo(table) {
    toast((await this.#socket.request({ type: "watch", table })).text);
  }

  /** @param {keyof Preferences} name */
  #flip(name) {
    const on = !this.preferences[name];
    this.#preferred({ ...this.preferences, [name]: on });
    this.#socket.request({ type: "prefer", name, on });
  }

  /**
   * @param {keyof Preferences} name
   * @param {string} label
   */
  #switch(name, label) {
    const show = () => node.setAttribute("aria-checked", String(this.preferences[name]));
    const node = button("row switch", () => [this.#flip(name), show()], label);
    node.setAttribute("role", "switch");
    show();
    return node;
  }

  #open() {
    const turn = this.#turn;
    const { menu, hand, ballots } = turn.frame;
    const tables = this.#others.map(({ table, place, awaited }) =>
      row(
        awaited ? "go" : "",
        () => this.#moveTo(table),
        element("b", "", `→ ${place}`),
        element("small", "", awaited ? say("your_turn") : say("other_table")),
      ),
    );
    /** @param {boolean} clocks */
    const commands = (clocks) =>
      menu
        .filter(({ name }) => (name === "clock") === clocks)
        .map((command) => row("", () => propose(turn, command), command.label));
    const clocks = commands(true);
    const now = element("p", "", say("clock_now", { clock: turn.frame.clock }));
    const help = say("how_text").split("\n");
    show(say("menu"), [
      ...tables,
      ...writeAccessRows(),
      ...(ballots.length ? [row("", () => showBallotsAgain(turn), say("votes"))] : []),
      this.#switch("large", say("large")),
      this.#switch("calm", say("calm")),
      row("", () => this.#read(say("how"), help), say("how")),
      row("", () => this.#rules(), say("rules")),
      ...(hand ? [row("", () => this.#scores(), say("score"))] : []),
      ...(hand ? [row("", () => this.#history(hand), say("history"))] : []),
      ...(clocks.length ? [row("", () => show(say("clock"), [now, ...clocks]), say("clock"))] : []),
      row("", () => this.#moveTo(START), say("other_games")),
      ...commands(false),
    ]);
  }

  #scores() {
    const { frame } = this.#turn;
    const earlier = frame.sides[0].hands.map((_, n) =>
      element(
        "div",
        "pair",
        row("", () => this.#history(n + 1), say("history_of", { n: n + 1 + frame.shift })),
        row("", () => this.#coach.review(n + 1), say("review")),
      ),
    );
    if (frame.hand) show(say("score"), [scoreTable(frame), ...earlier.reverse()]);
  }

  /**
   * @param {string} title
   * @param {(Line | string)[]} lines
   */
  #read(title, lines) {
    show(
      title,
      lines.map((text) => element("p", "", ...line(text))),
    );
  }

  /** @param {number} hand */
  async #history(hand) {
    const { lines, text } = await this.#socket.request({ type: "read", topic: "history", hand });
    if (!lines) return toast(text);
    this.#read(say("history_of", { n: hand + this.#turn.frame.shift }), lines);
    byId("dialog").querySelector(".body > :last-child")?.scrollIntoView();
  }

  async #rules() {
    const { sections, text } = await this.#socket.request({ type: "read", topic: "rules" });
    if (!sections) return toast(text);
    const parts = sections.flatMap(({ title, text }) => [
      element("h3", "", title),
      element("p", "", ...line(text)),
    ]);
    show(say("rules"), parts);
  }

  #reactions() {
    const socket = this.#socket;
    const all = reactions().map(({ text, emoji }, reaction) => {
      const send = async () => toast((await socket.request({ type: "react", reaction })).text);
      return row(emoji ? "emoji" : "", send, text);
    });
    show(say("react"), [element("div", "reactions", ...all), this.#switch("muted", say("mute"))]);
  }
}
