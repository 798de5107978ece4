/** Keeps the screen on, where the browser allows it, until the returned function is called. */
export function keepAwake() {
  const stop = new AbortController();
  /** @type {WakeLockSentinel | undefined} */
  let held;
  let asking = false;
  async function request() {
    if (document.hidden || asking || held?.released === false) return;
    asking = true;
    // Plain http has no wake lock, and a phone that is saving power refuses one.
    held = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (stop.signal.aborted) held?.release();
  }
  // The browser drops the lock whenever the tab is hidden, and WebKit grants one only after a tap.
  for (const type of ["visibilitychange", "click", "keyup"]) {
    document.addEventListener(type, request, { signal: stop.signal });
  }
  request();
  return () => {
    stop.abort();
    held?.release();
  };
}
