// What startup.js gives to the modules.

interface Startup {
  /** Of the page's files. The bot serves only a page of its own version. */
  version: string;
  /** From the launch, and unchecked. */
  user: { language_code?: string; allows_write_to_pm?: boolean };
  /** A guess, until the bot says. */
  language: string;
  /** Resolves once every style sheet applies. */
  styled: Promise<unknown>;
  /** Whether a notice of failure covers the page. */
  failed: boolean;
  /** Sends an event to Telegram's app. */
  post(name: string, data?: object): void;
  /** Takes the first notice away: the modules run, and have their words. */
  done(): void;
  /** Covers the page, and loads it again. After a few tries, it says what else to do. */
  again(): void;
}

declare var startup: Startup;
declare var TelegramWebviewProxy: { postEvent(name: string, data: string): void } | undefined;
