/** On a shared device, the hand that is being held open. It closes however the press ends. */

export class Hold {
  /** @type {number | null} */
  seat = null;
  #press = new AbortController();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {number} seat @param {PointerEvent | KeyboardEvent} press */
  begin(seat, press) {
    this.#press.abort();
    this.#press = new AbortController();
    const finger = "pointerId" in press ? press.pointerId : null;
    /** Another finger may tap a card meanwhile. @param {Event} event */
    const end = (event) =>
      (event instanceof PointerEvent && finger !== null && event.pointerId !== finger) ||
      this.end();
    // On the window, since the plate may be gone or covered by the time that it is let go.
    const how = { capture: true, signal: this.#press.signal };
    for (const type of ["pointerup", "pointercancel", "visibilitychange", "pagehide"]) {
      addEventListener(type, end, how);
    }
    if (finger === null) addEventListener("keyup", end, how);
    addEventListener("blur", end, { signal: how.signal });
    this.seat = seat;
    this.#changed();
  }

  end() {
    this.#press.abort();
    if (this.seat === null) return;
    this.seat = null;
    this.#changed();
  }
}
