// What startup.js gives to the modules.

interface Connection {
  socket: WebSocket;
  /** What has come before anyone listens. */
  heard: MessageEvent[];
}

interface Startup {
  /** Of the page's files. The bot serves only a page of its own version. */
  version: string;
  /** Who opened the page, signed by Telegram. */
  initData: string;
  /** From the launch, and unchecked. */
  user: { language_code?: string; allows_write_to_pm?: boolean };
  /** A guess, until the bot says. */
  language: string;
  /** Resolves once the style sheet applies. */
  styled: Promise<unknown>;
  /** Whether a notice of failure covers the page. */
  failed: boolean;
  /** Sends an event to Telegram's app. */
  post(name: string, data?: object): void;
  /** Opens a socket to the bot, and signs in at this table. */
  connect(table: string): Connection;
  /** The first, which was opened before the modules came. */
  connection: Connection;
  /** Takes the first notice away: the modules run, and have their words. */
  done(): void;
  /** Covers the page, and loads it again. After a few tries, it says what else to do. */
  again(): void;
}

declare var startup: Startup;
declare var TelegramWebviewProxy: { postEvent(name: string, data: string): void } | undefined;
