// Loads the page, and keeps it from ever being blank: it tries again, or says what to do.
// The server puts this script inside index.html. It is ES5, so that the oldest browser runs it.

(function () {
  var PATIENCE = 15000; // ms for the page's files to arrive
  var PAUSE = 2000; // ms between tries
  var TRIES = 3; // in a row, before the player is asked
  var HEALTHY = 30000; // ms without a failure, after which the tries count afresh
  var MARK = /&again=(\d+)\.\d+/;

  var root = document.documentElement;
  var version = root.getAttribute("data-version") || "";
  /** @type {Record<string, Record<string, string>>} */
  var words = JSON.parse(root.getAttribute("data-words") || "");
  var tries = Number((MARK.exec(location.search) || [0, 0])[1]);
  var cover = document.createElement("div");
  var initData = field(location.hash, "tgWebAppData");
  var user = launchedBy();
  var timer = 0;
  // The newest things that the modules need: iOS 15.4, and Android's WebView 95.
  var supported = "reportError" in window && "HTMLDialogElement" in window;

  /** @type {(query: string, name: string) => string} */
  function field(query, name) {
    var found = new RegExp("(?:^|[?#&])" + name + "=([^&]*)").exec(query);
    try {
      return found ? decodeURIComponent(found[1].replace(/\+/g, " ")) : "";
    } catch (_) {
      return "";
    }
  }

  /** @returns {Startup["user"]} */
  function launchedBy() {
    try {
      return JSON.parse(field(initData, "user")) || {};
    } catch (_) {
      return {};
    }
  }

  function likelyLanguage() {
    var code = String(user.language_code || navigator.language).toLowerCase();
    code = code.split(/[-_]/)[0];
    return Object.keys(words).indexOf(code) < 0 ? "en" : code;
  }

  /** @type {Startup["post"]} */
  function post(name, data) {
    var payload = data || "";
    if (window.TelegramWebviewProxy) {
      window.TelegramWebviewProxy.postEvent(name, JSON.stringify(payload));
    } else if (parent !== window) {
      // The page's policy lets nobody but Telegram be its parent.
      parent.postMessage(JSON.stringify({ eventType: name, eventData: payload }), "*");
    }
  }

  /** @type {Startup["connect"]} */
  function connect(table) {
    var url = new URL("socket?version=" + version, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    /** @type {Connection} */
    var connection = { socket: new WebSocket(url), heard: [] };
    /** @type {import("./protocol.js").Outgoing} */
    var hello = { type: "hello", init_data: initData, table: table };
    connection.socket.onopen = function () {
      connection.socket.send(JSON.stringify(hello));
    };
    connection.socket.onmessage = function (event) {
      connection.heard.push(event);
    };
    return connection;
  }

  /**
   * Styled here, since the style sheets may be what failed.
   * @param {string} text
   * @param {Record<string, () => void>} buttons
   */
  function show(text, buttons) {
    var said = words[root.lang];
    cover.id = "startup";
    cover.setAttribute("role", "alert");
    cover.style.cssText =
      "position:fixed;top:0;right:0;bottom:0;left:0;z-index:2147483647;padding:30vh 24px 0;" +
      "overflow:auto;background:#143327;background:var(--room,#143327);color:#fff;" +
      "font:17px/1.35 -apple-system,Roboto,system-ui,sans-serif;text-align:center";
    cover.textContent = said[text];
    Object.keys(buttons).forEach(function (label) {
      var button = cover.appendChild(document.createElement("button"));
      button.style.cssText =
        "display:block;min-width:220px;margin:16px auto 0;padding:12px 20px;border:0;" +
        "border-radius:12px;background:#fff;color:#16202a;font:inherit;font-weight:600";
      button.textContent = said[label];
      button.onclick = buttons[label];
    });
    document.body.appendChild(cover);
  }

  function close() {
    post("web_app_close");
  }

  /** @param {string} mark */
  function address(mark) {
    return location.pathname + (location.search.replace(MARK, "") || "?") + mark + location.hash;
  }

  // Asks first whether the bot is there: a failed reload would leave the browser's own error page.
  function reload() {
    // No cache has seen this address.
    var fresh = address("&again=" + (tries + 1) + "." + Date.now());
    var probe = new XMLHttpRequest();
    probe.open("GET", fresh);
    probe.timeout = PATIENCE;
    probe.onloadend = function () {
      if (probe.status === 200) return location.replace(fresh);
      show("offline", { to_chat: close });
      timer = setTimeout(reload, PAUSE);
    };
    probe.send();
  }

  function reloadNow() {
    show("connecting", {});
    reload();
  }

  /** @param {boolean} tooOld */
  function fail(tooOld) {
    if (startup.failed) return;
    startup.failed = true;
    clearTimeout(timer);
    // An open dialog would lie above the notice, and keep every tap from it.
    var dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
    if (dialog) dialog.close();
    if (tooOld) return show("too_old", { to_chat: close });
    if (tries >= TRIES) return show("failed", { retry: reloadNow, to_chat: close });
    show("connecting", {});
    timer = setTimeout(reload, tries * PAUSE);
  }

  function again() {
    fail(false);
  }

  function done() {
    if (startup.failed) return;
    clearTimeout(timer);
    document.body.removeChild(cover);
    timer = setTimeout(function () {
      tries = 0;
    }, HEALTHY);
  }

  /**
   * @param {string} tag
   * @param {object} properties
   */
  function load(tag, properties) {
    document.head.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function begin() {
    show("connecting", {});
    // Telegram keeps the page out of sight until it hears that it is ready.
    if (parent !== window) post("iframe_ready", { reload_supported: false });
    post("web_app_ready");
    if (!supported) return fail(true);
    if (tries) history.replaceState(null, "", address(""));
    timer = setTimeout(again, PATIENCE);
    startup.styled = new Promise(function (resolve) {
      // A style sheet that a script adds does not hold up the notice, as one in the markup would.
      var href = version + "/main.css";
      load("link", { rel: "stylesheet", href: href, onload: resolve, onerror: again });
    });
    var likelyWords = version + "/words-" + startup.language + ".json";
    load("link", { rel: "preload", as: "fetch", crossOrigin: "", href: likelyWords });
    load("script", { type: "module", src: version + "/main.js", onerror: again });
  }

  window.startup = /** @type {Startup} */ ({
    version: version,
    initData: initData,
    user: user,
    language: likelyLanguage(),
    failed: false,
    post: post,
    connect: connect,
    done: done,
    again: again,
  });
  root.lang = startup.language;
  document.addEventListener("DOMContentLoaded", begin);
  addEventListener("error", function (event) {
    // Telegram's apps run scripts of their own in the page, whose errors do it no harm.
    if (String(event.filename).indexOf("/" + version + "/") < 0) return;
    // A module that cannot even be parsed is newer than this browser.
    fail(event.error instanceof SyntaxError && !("Telegram" in window));
  });
  // The first frame is on its way while the files are.
  if (supported) startup.connection = connect(field(location.search, "t"));
})();
