/**
 * How the page reaches whatever answers it. This is the server's way, with relative addresses so
 * that a sub-path works. `trio site` writes another in its place.
 */

/** @param {string} method @param {string} path under `api/` @param {Blob} [body] */
export function request(method, path, body) {
  const headers = body && { "Content-Type": "application/json" };
  return fetch(`api/${path}`, { method, headers, body });
}

/** @param {string} table @param {boolean} watch @returns {Trio.Socket} */
export function openSocket(table, watch) {
  const address = new URL(`ws/${table}${watch ? "?watch=1" : ""}`, document.baseURI);
  return new WebSocket(address.href.replace(/^http/, "ws"));
}
