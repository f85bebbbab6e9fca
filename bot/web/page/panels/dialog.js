// The one sheet that slides over the table. Telegram's Back button closes it.

/** @import { Child } from "../dom.js" */
/** @import { Choice, Line } from "../protocol.js" */

import { line } from "../deck/faces.js";
import { button, byId, element } from "../dom.js";
import { setBack } from "../telegram.js";
import { say } from "../words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let aboutTheTurn = false;
let onClosed = () => {};

dialog.addEventListener("click", ({ target }) => target === dialog && close());
dialog.addEventListener("close", () => dialog.open || close());
// For the style sheet, which shows the focus only to those who use keys.
for (const type of ["pointerdown", "keydown"]) {
  const note = () => document.body.toggleAttribute("data-pointing", type === "pointerdown");
  addEventListener(type, note, true);
}

export function close() {
  dialog.close();
  setBack(null);
  onClosed();
  onClosed = () => {};
}

/** Closes a dialog that asks about a turn which has passed. */
export function turnHasMovedOn() {
  if (aboutTheTurn && dialog.open) close();
}

/**
 * Resolves when it is closed.
 * @param {Line | string} title
 * @param {Child[]} content
 * @returns {Promise<void>}
 */
export function show(title, content, { ofTurn = false, high = false, leave = say("close") } = {}) {
  close();
  aboutTheTurn = ofTurn;
  dialog.classList.toggle("high", high);
  const heading = element("h2", "", ...line(title));
  heading.id = "dialog-title";
  const body = element("div", "body", ...content);
  body.tabIndex = 0; // so that keys can scroll it
  dialog.replaceChildren(element("div", "", heading, body, button("row leave", close, leave)));
  dialog.showModal();
  setBack(close);
  return new Promise((resolve) => {
    onClosed = resolve;
  });
}

/**
 * A button that closes the sheet, and then acts.
 * @param {string} className
 * @param {() => unknown} act
 * @param {Child[]} children
 */
export function row(className, act, ...children) {
  const closeAndAct = () => {
    close();
    act();
  };
  return button(`row ${className}`, closeAndAct, ...children);
}

/**
 * @param {Choice} choice
 * @param {() => unknown} act
 */
export function choiceButton({ kind, label, detail }, act) {
  const more = detail.length ? [element("small", "", ...line(detail))] : [];
  return row(kind === "discard" ? "stop" : "go", act, element("b", "", ...line(label)), ...more);
}

/**
 * @param {Line | string} title
 * @param {Choice[]} choices
 */
export async function choose(title, choices) {
  /** @type {Choice | null} */
  let chosen = null;
  const buttons = choices.map((choice) =>
    choiceButton(choice, () => {
      chosen = choice;
    }),
  );
  const takes = choices.some(({ kind }) => kind.endsWith("take"));
  const note = takes ? [element("p", "", say("no_undo"))] : [];
  await show(title, [...note, ...buttons], { ofTurn: true, leave: say("cancel") });
  return /** @type {Choice | null} */ (chosen);
}

/**
 * @param {Line} question
 * @param {Line} yes
 */
export async function confirmed(question, yes) {
  let sure = false;
  const agree = () => {
    sure = true;
  };
  const content = [row("stop", agree, element("b", "", ...line(yes)))];
  await show(question, content, { ofTurn: true, leave: say("cancel") });
  return sure;
}
