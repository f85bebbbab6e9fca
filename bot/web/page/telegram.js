// All that the page knows of Telegram: the launch, and the events of its apps' bridge.
// The names and payloads are those that Telegram's own script sends and hears.

const launch = new URLSearchParams(location.hash.slice(1));
const root = document.documentElement;
const [major, minor = 0] = (launch.get("tgWebAppVersion") ?? "0").split(".").map(Number);
const COLOUR = /^#[0-9a-f]{6}$/i;
const HAPTICS = {
  pick: { type: "selection_change" },
  move: { type: "impact", impact_style: "light" },
  refusal: { type: "notification", notification_type: "error" },
  turn: { type: "notification", notification_type: "success" },
};

/** What a `startapp` link carried, or "". Anyone can type one, so it proves nothing. */
export const startParam = new URLSearchParams(startup.initData).get("start_param") ?? "";

let writeAccess = startup.user.allows_write_to_pm === true;
/** @type {(() => void) | null} */
let onBack = null;
let onViewChanged = () => {};
let minimised = false;
/** @type {((allowed: boolean) => void)[]} */
const askingToWrite = [];

/**
 * Sends an event, if the app is of the version that brought it.
 * @param {[number, number]} since
 * @param {string} name
 * @param {object} [data]
 */
function send([sinceMajor, sinceMinor], name, data) {
  const known = major > sinceMajor || (major === sinceMajor && minor >= sinceMinor);
  if (known) startup.post(name, data);
  return known;
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/** @param {Record<string, string>} theme */
function wear({ bg_color: paper }) {
  const dark = COLOUR.test(paper)
    ? Number.parseInt(paper.slice(3, 5), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "dark" : "light";
  startup.styled.then(matchRoom);
}

/** Colours Telegram's own bars like the page's --room, which must be written as #rrggbb. */
function matchRoom() {
  const color = getComputedStyle(root).getPropertyValue("--room").trim();
  send([6, 1], "web_app_set_background_color", { color });
  send([6, 9], "web_app_set_header_color", { color });
  send([7, 10], "web_app_set_bottom_bar_color", { color });
}

/**
 * @param {string} area
 * @param {Record<string, number>} insets
 */
function keepClear(area, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    if (side in insets) root.style.setProperty(`--tg-${area}-inset-${side}`, `${insets[side]}px`);
  }
}

/**
 * @typedef {{theme_params?: Record<string, string>, height?: number, is_state_stable?: boolean,
 *   is_visible?: boolean, status?: string} & Record<string, number>} EventData
 */

/**
 * @param {string} name
 * @param {EventData | null} [given] iOS gives null for none
 */
function receiveEvent(name, given) {
  const data = given ?? {};
  if (name === "theme_changed" && data.theme_params) wear(data.theme_params);
  if (name === "safe_area_changed") keepClear("safe-area", data);
  if (name === "content_safe_area_changed") keepClear("content-safe-area", data);
  if (name === "back_button_pressed") onBack?.();
  if (name === "viewport_changed" && data.is_state_stable && data.height) {
    root.style.setProperty("--tg-viewport-stable-height", `${data.height}px`);
  }
  if (name === "visibility_changed") {
    minimised = !data.is_visible;
    onViewChanged();
  }
  if (name === "write_access_requested") {
    writeAccess = data.status === "allowed";
    for (const resolve of askingToWrite.splice(0)) resolve(writeAccess);
  }
}

/** Whether the table can be seen, as far as the page can tell. */
export function inView() {
  return !document.hidden && !minimised && !startup.failed;
}

/** @param {() => void} whenViewChanges */
export function joinTelegram(whenViewChanges) {
  onViewChanged = whenViewChanges;
  document.addEventListener("visibilitychange", onViewChanged);
  // Android calls the first of these, iOS and Desktop the second. The web clients post messages.
  Object.assign(window, {
    Telegram: { WebView: { receiveEvent } },
    TelegramGameProxy: { receiveEvent },
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || source === window) return;
    const { eventType, eventData } = parsed(data);
    receiveEvent(eventType, eventData);
  });
  wear(parsed(launch.get("tgWebAppThemeParams")));
  send([6, 0], "web_app_expand");
  send([6, 0], "web_app_request_theme"); // after a reload, the launch's may be out of date
  send([6, 0], "web_app_request_viewport");
  send([8, 0], "web_app_request_safe_area");
  send([8, 0], "web_app_request_content_safe_area");
  // Without this, dragging a card downwards would minimise the table.
  send([7, 7], "web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  send([6, 1], "web_app_setup_back_button", { is_visible: false }); // it outlasts a reload
}

/** @param {(() => void) | null} handler null hides Telegram's Back button */
export function setBack(handler) {
  if (!handler !== !onBack) send([6, 1], "web_app_setup_back_button", { is_visible: !!handler });
  onBack = handler;
}

/** @param {keyof typeof HAPTICS} what */
export function feel(what) {
  send([6, 1], "web_app_trigger_haptic_feedback", HAPTICS[what]);
}

/** Whether the bot may write to this person in private. */
export function mayWrite() {
  return writeAccess;
}

/**
 * Has Telegram ask whether the bot may write to this person. An app too old to ask gives false.
 * @returns {Promise<boolean>}
 */
export function requestWriteAccess() {
  return new Promise((resolve) => {
    if (writeAccess) return resolve(true);
    if (askingToWrite.push(resolve) > 1) return; // the question is on the screen already
    if (!send([6, 9], "web_app_request_write_access")) askingToWrite.pop()?.(false);
  });
}

/** @param {string} url of t.me. Some apps close the page as they open it */
export function openTelegramLink(url) {
  const { hostname, pathname, search } = new URL(url);
  if (hostname !== "t.me") throw new TypeError(`not a link of Telegram's: ${url}`);
  send([6, 1], "web_app_open_tg_link", { path_full: pathname + search });
}
