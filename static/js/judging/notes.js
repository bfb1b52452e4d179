// Spoken notes on their way to the server, as { key, seat, voice }. They are too large for localStorage.

export const unstored = new Map(); // not stored yet, or the browser would not
let stored = [];
let database = null;
let last = Promise.resolve();

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("fieldlex");
  request.onupgradeneeded = () => request.result.createObjectStore("notes", { keyPath: "key" });
  return result(request);
}

/** Makes a change, if any, and reads what is there then. */
async function update(change) {
  database ??= await open();
  const transaction = database.transaction("notes", change ? "readwrite" : "readonly");
  change?.(transaction.objectStore("notes"));
  const found = transaction.objectStore("notes").getAll();
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  stored = found.result;
}

/** One step at a time. After a failure the database is opened again, since phones close it in their sleep. */
function inTurn(step) {
  last = last.then(step).catch(() => (database = null));
  return last;
}

export const all = () => [...stored.filter(({ key }) => !unstored.has(key)), ...unstored.values()];

export const load = () => inTurn(() => update());

export function add(note) {
  unstored.set(note.key, note);
  return inTurn(async () => {
    // A copy, since the recorder's own file may be gone by the time there is a network.
    const voice = new Blob([await new Response(note.voice).arrayBuffer()]);
    await update((store) => store.put({ ...note, voice }));
    unstored.delete(note.key);
  });
}

export function remove(key) {
  unstored.delete(key);
  stored = stored.filter((note) => note.key !== key);
  return inTurn(() => update((store) => store.delete(key)));
}
