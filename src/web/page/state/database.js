// The browser's database: tables that are each keyed by an id.

const NAME = "cagescan";
const TABLES = /** @type {const} */ (["puzzles", "clocks", "pictures", "files", "collections", "pages"]);

/** @typedef {typeof TABLES[number]} Table */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @param {IDBDatabase} database */
const missingFrom = (database) => TABLES.filter((table) => !database.objectStoreNames.contains(table));

/** @param {number} [version] */
function openVersion(version) {
  const request = indexedDB.open(NAME, version);
  request.onupgradeneeded = () => missingFrom(request.result).forEach((table) => request.result.createObjectStore(table));
  return resultOf(request);
}

async function open() {
  // With no version asked for, a database that a later release has added tables to opens as it is.
  let database = await openVersion();
  if (missingFrom(database).length > 0) {
    database.close();
    database = await openVersion(database.version + 1);
  }
  database.onclose = database.onversionchange = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/** @type {(table: Table, mode?: IDBTransactionMode) => Promise<IDBObjectStore>} */
async function use(table, mode) {
  try {
    return (await (opening ??= open())).transaction(table, mode).objectStore(table);
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/** @type {(table: Table, id: string) => Promise<any>} */
export const read = async (table, id) => resultOf((await use(table)).get(id));

/** @param {Table} table */
export const idsIn = async (table) => (await resultOf((await use(table)).getAllKeys())).map(String);

/**
 * The values whose ids begin with the prefix.
 * @type {(table: Table, prefix?: string) => Promise<Map<string, any>>}
 */
export async function readAll(table, prefix = "") {
  const store = await use(table);
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [ids, values] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
  return new Map(ids.map((id, index) => [String(id), values[index]]));
}

/**
 * Stores a value, or with `undefined` removes it. It resolves once that is done.
 * @type {(table: Table, id: string, value: unknown) => Promise<void>}
 */
export async function write(table, id, value) {
  const store = await use(table, "readwrite");
  const { transaction } = store;
  if (value === undefined) store.delete(id);
  else store.put(value, id);
  // Committing at once lets the write outlive a page that is being closed.
  transaction.commit?.();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
