// A Mini App over a chat, as Telegram's web clients host one: in a frame, with its launch in the
// fragment and the bridge's events as messages.

/**
 * @typedef {{url: string, init_data: string}} Launch
 *
 * @typedef {object} Host what only the phone can do
 * @property {() => Promise<boolean>} askToWrite
 * @property {(url: string) => void} openLink
 * @property {() => void} closeApp
 */

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#111111" },
  dark: { bg_color: "#232e3b", text_color: "#ffffff" },
};
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

function theme() {
  return document.documentElement.dataset.theme === "dark" ? THEMES.dark : THEMES.light;
}

/** @param {string} id */
export function fromTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

export class MiniApp {
  root = fromTemplate("mini-app");
  #frame = /** @type {HTMLIFrameElement} */ (this.root.querySelector("iframe"));
  #header = /** @type {HTMLElement} */ (this.root.querySelector("header"));
  #corner = /** @type {HTMLButtonElement} */ (this.root.querySelector("button"));
  #listening = new AbortController();
  #themes = new MutationObserver(() => this.#tellTheme());
  #sizes = new ResizeObserver(() => this.#tellViewport());
  #connected = false;
  #hasBack = false;
  #visible = true;
  #origin;
  #host;
  #words;

  /**
   * @param {Launch} launch
   * @param {Host} host
   * @param {{close: string, back: string}} words
   */
  constructor(launch, host, words) {
    const url = new URL(launch.url);
    url.hash = new URLSearchParams({
      tgWebAppData: launch.init_data,
      tgWebAppVersion: "9.0",
      tgWebAppPlatform: "weba",
      tgWebAppThemeParams: JSON.stringify(theme()),
    }).toString();
    this.#origin = url.origin;
    this.#host = host;
    this.#words = words;
    this.#frame.src = url.href;
    this.#corner.textContent = words.close;
    this.#corner.addEventListener("click", () =>
      this.#hasBack ? this.#tell("back_button_pressed") : host.closeApp(),
    );
    this.#themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    this.#sizes.observe(this.#frame);
    addEventListener("message", (event) => this.#hear(event), { signal: this.#listening.signal });
  }

  /** @param {boolean} visible false while another phone is on show */
  setVisible(visible) {
    if (visible !== this.#visible) this.#tell("visibility_changed", { is_visible: visible });
    this.#visible = visible;
  }

  close() {
    this.#listening.abort();
    this.#themes.disconnect();
    this.#sizes.disconnect();
    this.root.remove();
  }

  /**
   * @param {string} eventType
   * @param {object} [eventData]
   */
  #tell(eventType, eventData) {
    if (!this.#connected) return;
    this.#frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), this.#origin);
  }

  #tellTheme() {
    this.#tell("theme_changed", { theme_params: theme() });
  }

  #tellViewport() {
    const { width, height } = this.#frame.getBoundingClientRect();
    this.#tell("viewport_changed", { width, height, is_expanded: true, is_state_stable: true });
  }

  /** @param {MessageEvent} event */
  async #hear({ source, origin, data }) {
    if (source !== this.#frame.contentWindow || origin !== this.#origin) return;
    this.#connected = true;
    const { eventType, eventData } = JSON.parse(data);
    const { dataset, style } = this.root;
    switch (eventType) {
      case "web_app_ready":
        dataset.ready = "";
        break;
      case "web_app_close":
        return this.#host.closeApp();
      case "web_app_request_theme":
        return this.#tellTheme();
      case "web_app_request_viewport":
        // The page may have loaded, or loaded again, while out of sight.
        if (!this.#visible) this.#tell("visibility_changed", { is_visible: false });
        return this.#tellViewport();
      case "web_app_request_safe_area":
        return this.#tell("safe_area_changed", NO_INSETS);
      case "web_app_request_content_safe_area":
        return this.#tell("content_safe_area_changed", NO_INSETS);
      case "web_app_set_background_color":
        style.background = eventData.color;
        break;
      case "web_app_set_header_color": {
        const dark = Number.parseInt(eventData.color.slice(3, 5), 16) < 128;
        this.#header.style.background = eventData.color;
        this.#header.style.color = dark ? "#fff" : "#111";
        break;
      }
      case "web_app_setup_back_button":
        this.#hasBack = eventData.is_visible;
        this.#corner.textContent = this.#hasBack ? this.#words.back : this.#words.close;
        break;
      case "web_app_open_tg_link":
        return this.#host.openLink(`https://t.me${eventData.path_full}`);
      case "web_app_request_write_access": {
        const status = (await this.#host.askToWrite()) ? "allowed" : "cancelled";
        return this.#tell("write_access_requested", { status });
      }
      // There is no phone to shake or to swipe, so these are only noted.
      case "web_app_trigger_haptic_feedback":
        dataset.haptic = eventData.type;
        break;
      case "web_app_setup_swipe_behavior":
        dataset.swipes = String(eventData.allow_vertical_swipe);
    }
  }
}
