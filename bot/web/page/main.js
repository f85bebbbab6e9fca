// Starts the page, and keeps the bot told that it is in view, and that its player is there.

/** @import { Frame, Incoming, Listing, Refused } from "./protocol.js" */

import { button, byId, element } from "./dom.js";
import { Game, isAwaited } from "./game.js";
import { atStart, drawStart, leaveStart, START, showStart } from "./lobby/start.js";
import { followWriteAccess } from "./lobby/write-access.js";
import { close } from "./panels/dialog.js";
import { drawClock } from "./panels/status.js";
import { Socket } from "./socket.js";
import { inView, joinTelegram, openTelegramLink } from "./telegram.js";
import { stayAwake } from "./wake-lock.js";
import { say, speak } from "./words.js";

// Between heartbeats, in ms. The bot turns to the chat after 4 s on one's turn, and else after 20.
const ON_TURN = 2500;
const WAITING = 15000;
const TICK = 250;

const address = new URL(location.href);
const socket = new Socket(address.searchParams.get("t") ?? "", enqueue, () =>
  inTurn(() => notify("offline", say("offline"))),
);
/** @type {Game | null} */
let game = null;
/** @type {Listing[]} */
let tables = [];
// Frames wait for the words and the style sheet.
let inOrder = Promise.all([speak(startup.language), startup.styled]).then(() => {
  notify("connecting", say("connecting"));
  startup.done();
}, startup.again);
let gameTimeAtZero = 0;
let lastBeat = -TICK;
let unseen = false; // the last frame needs a heartbeat at once
let untouched = true; // nobody has touched the last frame
let touched = false; // since the last heartbeat and the last frame

/**
 * @param {string} state
 * @param {(Node | string)[]} content
 */
function notify(state, ...content) {
  if (document.body.dataset.state === state) return;
  document.body.dataset.state = state;
  byId("notice").replaceChildren(...content);
}

/** @param {() => unknown} step an error in which makes the page load itself again */
function inTurn(step) {
  inOrder = inOrder
    .then(async () => {
      if (!startup.failed) await step();
    })
    .catch((error) => {
      startup.again();
      reportError(error);
    });
}

/**
 * A frame may have to wait for its language's words, and what follows it must wait too.
 * @param {Incoming} message
 */
function enqueue(message) {
  if ("language" in message) inTurn(() => speak(message.language).catch(() => {}));
  inTurn(() => receive(message));
}

/** @param {Incoming} message */
function receive(message) {
  if ("now" in message) gameTimeAtZero = message.now - performance.now() / 1000;
  if (message.type === "refused") return refused(message);
  if (message.type === "tables") tables = message.tables;
  if (message.type === "start") {
    notify("live");
    close();
    stayAwake(false);
    showStart(message.note, message.deals);
    remember(START);
  }
  if (message.type === "table") {
    unseen ||= callsForBeat(message.frame);
    notify("live");
    leaveStart();
    game ??= new Game(message.frame, socket);
    game.prefer(message.preferences);
    game.show(message.frame);
    followWriteAccess(message.chat_link);
    remember(message.frame.table);
    [untouched, touched] = [true, false];
    tick();
  }
  if (atStart()) drawStart(socket, tables);
  if (!game) return;
  game.menu.tables = tables;
  game.menu.draw();
  if (message.type === "reaction") game.react(message);
}

/**
 * The bot must hear at once that a new connection, table, role or turn to act is on show.
 * @param {Frame} frame about to be shown
 */
function callsForBeat(frame) {
  if (!game || atStart() || document.body.dataset.state !== "live") return true;
  const { table, role, turn } = game.live;
  return frame.table !== table || frame.role !== role || (isAwaited(frame) && frame.turn !== turn);
}

/** @param {string} table to show after a reload */
function remember(table) {
  if (address.searchParams.get("t") === table) return;
  address.searchParams.set("t", table);
  history.replaceState(null, "", address);
}

/** @param {Refused} refusal */
function refused({ why, text, link }) {
  if (why === "outdated") return startup.again();
  const again = () => {
    notify("connecting", say("connecting"));
    socket.connect();
  };
  close();
  leaveStart();
  byId("game").hidden = true;
  const texts = {
    stranger: say("stranger"),
    door: text ?? "",
    elsewhere: say("elsewhere"),
    tested: say("tested"),
  };
  const final = why === "stranger" || why === "tested";
  const retry = final ? [] : [button("action go", again, say("retry"))];
  const chat = link ? [button("action main", () => openTelegramLink(link), say("open_chat"))] : [];
  notify("refused", element("p", "", texts[why]), ...chat, ...retry);
}

function beat() {
  if (game && !atStart()) socket.beat(inView() ? game.live : null, touched);
  [lastBeat, unseen, touched] = [performance.now(), false, false];
}

/** @param {Event} event */
function noteTouch({ isTrusted }) {
  if (!isTrusted || !socket.live) return;
  touched = true;
  // The first goes at once, ahead of any move that it makes.
  if (untouched) beat();
  untouched = false;
}

function tick() {
  if (!game || atStart() || !inView()) return;
  drawClock(game.live, gameTimeAtZero + performance.now() / 1000);
  const usual = isAwaited(game.live) ? ON_TURN : WAITING;
  if (performance.now() - lastBeat >= (unseen ? TICK : usual)) beat();
}

joinTelegram(() => {
  beat();
  if (inView() && game) socket.wake();
});
// A drag may have begun before the frame came. A screen reader's tap is a click alone.
for (const kind of ["pointerdown", "pointerup", "keydown", "click"]) {
  addEventListener(kind, noteTouch, { capture: true, passive: true });
}
socket.connect(startup.connection);
setInterval(tick, TICK);
