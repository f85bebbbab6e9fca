// Keeps the screen awake during a hand, where the phone allows.

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let wanted = false;

// The phone takes the lock away whenever the page is hidden.
document.addEventListener("visibilitychange", () => {
  lock = null;
  stayAwake(wanted);
});

/** @param {boolean} on */
export function stayAwake(on) {
  wanted = on;
  if (on && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  if (on) return;
  lock?.then((held) => held?.release());
  lock = null;
}
