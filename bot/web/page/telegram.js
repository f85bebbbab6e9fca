// All that the page knows of Telegram. Without Telegram's script it only loses the niceties.

/**
 * @typedef {object} WebApp
 * @property {Record<string, string>} themeParams
 * @property {(version: string) => boolean} isVersionAtLeast
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {() => void} disableVerticalSwipes
 * @property {(event: string, handler: () => void) => void} onEvent
 * @property {{show(): void, hide(): void}} BackButton
 * @property {{selectionChanged(): void, impactOccurred(style: string): void,
 *   notificationOccurred(type: string): void}} HapticFeedback
 */

const launch = new URLSearchParams(location.hash.slice(1));
export const initData = launch.get("tgWebAppData") ?? "";

/** @type {WebApp | undefined} */
let app;
/** @type {(() => void) | null} */
let onBack = null;
let minimised = false;

/**
 * @param {string | null} text
 * @returns {Record<string, string>}
 */
function parsed(text) {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/** A guess, until the bot says. */
export function likelyLanguage() {
  const code = parsed(new URLSearchParams(initData).get("user")).language_code;
  const known = document.documentElement.dataset.languages?.split(" ");
  return known?.find((one) => String(code ?? navigator.language).startsWith(one)) ?? "en";
}

/** @param {Record<string, string>} theme */
function wear({ bg_color: paper, text_color: ink }) {
  const root = document.documentElement;
  const themed = [paper, ink].every((colour) => /^#[0-9a-f]{6}$/i.test(colour));
  const dark = themed
    ? Number.parseInt(paper.slice(3, 5), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "dark" : "light";
  if (!themed) return;
  root.style.setProperty("--paper", paper);
  root.style.setProperty("--ink", ink);
}

export function inView() {
  return !document.hidden && !minimised;
}

/** @param {() => void} onViewChanged */
export function joinTelegram(onViewChanged) {
  wear(parsed(launch.get("tgWebAppThemeParams")));
  document.addEventListener("visibilitychange", onViewChanged);
  if (!launch.has("tgWebAppPlatform")) return;
  const script = document.createElement("script");
  script.src = document.querySelector("meta[name=telegram-script]")?.getAttribute("content") ?? "";
  script.addEventListener("load", () => {
    const loaded = /** @type {{Telegram?: {WebApp: WebApp}}} */ (window).Telegram?.WebApp;
    if (!loaded) return;
    loaded.ready();
    loaded.expand();
    loaded.onEvent("themeChanged", () => wear(loaded.themeParams));
    loaded.onEvent("backButtonClicked", () => onBack?.());
    for (const event of ["activated", "deactivated"]) {
      loaded.onEvent(event, () => {
        minimised = event === "deactivated";
        onViewChanged();
      });
    }
    // Without this, dragging a card downwards would minimise the table.
    if (loaded.isVersionAtLeast("7.7")) loaded.disableVerticalSwipes();
    if (loaded.isVersionAtLeast("6.1")) app = loaded;
  });
  document.head.append(script);
}

/** @param {(() => void) | null} handler null hides Telegram's Back button */
export function setBack(handler) {
  if (handler) app?.BackButton.show();
  else if (onBack) app?.BackButton.hide();
  onBack = handler;
}

/** @param {"pick" | "move" | "refusal" | "turn"} what */
export function feel(what) {
  const haptics = app?.HapticFeedback;
  if (what === "pick") haptics?.selectionChanged();
  else if (what === "move") haptics?.impactOccurred("light");
  else haptics?.notificationOccurred(what === "turn" ? "success" : "error");
}
