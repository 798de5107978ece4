/** Keeps the screen on, where the browser allows it, until the returned function is called. */
export function keepAwake() {
  const stop = new AbortController();
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  function request() {
    // Plain http has no wake lock, and a phone that is saving power refuses one.
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  // The browser drops the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", request, { signal: stop.signal });
  request();
  return () => {
    stop.abort();
    lock?.then((held) => held?.release());
  };
}
