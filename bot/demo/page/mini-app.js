// A Mini App over a chat, as Telegram opens one: in a frame, with its launch in the fragment.

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#111111" },
  dark: { bg_color: "#232e3b", text_color: "#ffffff" },
};

function theme() {
  return document.documentElement.dataset.theme === "dark" ? THEMES.dark : THEMES.light;
}

/**
 * @param {HTMLElement} phone
 * @param {string} address
 * @param {string} initData
 * @param {{close: string, back: string}} words
 */
export function openMiniApp(phone, address, initData, words) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#mini-app"));
  const sheet = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const frame = /** @type {HTMLIFrameElement} */ (sheet.querySelector("iframe"));
  const corner = /** @type {HTMLButtonElement} */ (sheet.querySelector("button"));
  const url = new URL(address);
  url.hash = new URLSearchParams({
    tgWebAppData: initData,
    tgWebAppVersion: "9.0",
    tgWebAppPlatform: "stand-in",
    tgWebAppThemeParams: JSON.stringify(theme()),
  }).toString();

  /** @type {(eventType: string, eventData?: object) => void} */
  const tell = (eventType, eventData = {}) =>
    frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), url.origin);
  /** @param {MessageEvent} event */
  const hear = ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    const { eventType, eventData } = JSON.parse(data);
    if (eventType === "web_app_setup_back_button") {
      corner.textContent = eventData.is_visible ? words.back : words.close;
    }
    // There is no phone to shake or to swipe, so these are only noted.
    if (eventType === "web_app_trigger_haptic_feedback") sheet.dataset.haptic = eventData.type;
    if (eventType === "web_app_setup_swipe_behavior") {
      sheet.dataset.swipes = String(eventData.allow_vertical_swipe);
    }
  };
  const themes = new MutationObserver(() => tell("theme_changed", { theme_params: theme() }));
  themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  addEventListener("message", hear);
  corner.textContent = words.close;
  corner.addEventListener("click", () => {
    if (corner.textContent === words.back) return tell("back_button_pressed");
    themes.disconnect();
    removeEventListener("message", hear);
    sheet.remove();
  });
  frame.src = url.href;
  phone.append(sheet);
}
