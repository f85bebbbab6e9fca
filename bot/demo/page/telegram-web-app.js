// Stands in for Telegram's script inside a Mini App: only what the live table uses.

(() => {
  /** @type {Record<string, string>} */
  const EVENTS = { theme_changed: "themeChanged", back_button_pressed: "backButtonClicked" };
  const handlers = new EventTarget();
  /** @type {(name: string, eventData?: object) => void} */
  const post = (name, eventData = {}) =>
    parent.postMessage(JSON.stringify({ eventType: `web_app_${name}`, eventData }), "*");
  /** @param {string} type */
  const haptic = (type) => () => post("trigger_haptic_feedback", { type });

  const WebApp = {
    themeParams: {},
    isVersionAtLeast: () => true,
    ready: () => post("ready"),
    expand: () => post("expand"),
    disableVerticalSwipes: () => post("setup_swipe_behavior", { allow_vertical_swipe: false }),
    /** @type {(event: string, handler: () => void) => void} */
    onEvent: (event, handler) => handlers.addEventListener(event, handler),
    BackButton: {
      show: () => post("setup_back_button", { is_visible: true }),
      hide: () => post("setup_back_button", { is_visible: false }),
    },
    HapticFeedback: {
      selectionChanged: haptic("selection_change"),
      impactOccurred: haptic("impact"),
      notificationOccurred: haptic("notification"),
    },
  };

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || source === window) return;
    const { eventType, eventData } = JSON.parse(data);
    WebApp.themeParams = eventData.theme_params ?? WebApp.themeParams;
    handlers.dispatchEvent(new Event(EVENTS[eventType]));
  });
  Object.assign(window, { Telegram: { WebApp } });
})();
