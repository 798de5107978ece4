/**
 * The store's rows in IndexedDB. Each has a kind, an id, a value and a revision, and a deleted one stays with
 * a null value, so that a tab catches up by reading the revisions that it has not seen.
 */

/** Two sites on one origin keep their games apart, as two servers would. */
const NAME = `trio ${new URL("..", import.meta.url).pathname}`;
const VERSION = 1;

/** Tells the other tabs that there is something to catch up on. */
export const tabs = new BroadcastChannel(NAME);

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** For each transaction, since Safari drops the connections of a tab that sleeps. */
function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () =>
    request.result
      .createObjectStore("rows", { keyPath: ["kind", "id"] })
      .createIndex("revision", "revision");
  return result(request);
}

/** @typedef {{kind: string, id: string, value: unknown}} Row */
/** @typedef {{since: number, put: Row[], only_if: Row | null}} Asked */

/** @param {IDBObjectStore} store @param {Asked} asked */
async function carryOut(store, { since, put, only_if: guard }) {
  const rows = await result(store.index("revision").getAll(IDBKeyRange.lowerBound(since, true)));
  if (guard && (await result(store.get([guard.kind, guard.id])))?.value !== guard.value) {
    return { rows, fault: "open_elsewhere" };
  }
  let revision = rows.at(-1)?.revision ?? since;
  for (const row of put) {
    rows.push({ ...row, revision: ++revision });
    store.put(rows.at(-1));
  }
  return { rows, fault: null };
}

/**
 * Writes `put` whole or not at all, if the row `only_if` is still so. Answers, once that is on disk,
 * with every row after the revision `since`.
 * @param {string} text
 */
export async function exchange(text) {
  /** @type {Asked} */
  const asked = JSON.parse(text);
  const writing = asked.put.length > 0;
  let database;
  let transaction;
  try {
    database = await open();
    const mode = writing ? "readwrite" : "readonly";
    const begun = database.transaction("rows", mode, { durability: "strict" });
    transaction = begun;
    const done = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    const work = carryOut(begun.objectStore("rows"), asked).catch((error) => {
      if (!begun.error) begun.abort();
      throw error;
    });
    const [reply] = await Promise.all([work, done]);
    if (writing && !reply.fault) tabs.postMessage(null);
    return JSON.stringify(reply);
  } catch (error) {
    const full = /** @type {Error} */ (transaction?.error ?? error)?.name === "QuotaExceededError";
    return JSON.stringify({ rows: [], fault: full ? "storage_full" : "storage_blocked" });
  } finally {
    database?.close();
  }
}
