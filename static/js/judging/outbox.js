// Verdicts on their way to the server.
//
// Each is stored under a name of its own, so tabs never overwrite one another, and with the address of
// the speaker who gave it, so it cannot be credited to whoever holds the phone later. It is removed only
// once the server has echoed its key, or said that its speaker is erased. Sending twice is harmless.
// A spoken note follows its verdict, on the same terms, and holds up no other verdict.
import * as notes from "./notes.js";

const PREFIX = "fieldlex-verdict:";
const RETRY_MS = 3000;
const HELD_RETRY_MS = 30000;
const TIMEOUT_MS = 15000;
const SLOWEST_BYTES_A_MS = 20;

/**
 * "change": the counts moved. "queued": another tab or address added an item. "sent": the server has one.
 * "held": it shut a seat out. "erased": a seat's speaker was erased.
 */
export const events = new EventTarget();

const unstored = new Map(); // what the browser would not store
const refused = new Set(); // keys; they are tried again when a page next loads
const held = new Map(); // seat -> when the server last shut it out
const sending = new Set(); // queues

const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

function parse(text) {
  try {
    const item = JSON.parse(text);
    return item.seat && item.verdict.key ? item : null;
  } catch {
    return null;
  }
}

function stored() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).map((name) => parse(localStorage.getItem(name)));
  } catch {
    return [];
  }
}

/** Oldest first, as { seat, card, verdict }. */
export function items() {
  return [...stored().filter(Boolean), ...unstored.values()].sort((a, b) => a.verdict.sequence - b.verdict.sequence);
}

/** Key -> seat, of each answer whose verdict or spoken note is still here. */
function waiting() {
  return new Map([...items().map(({ seat, verdict }) => [verdict.key, seat]), ...notes.all().map(({ seat, key }) => [key, seat])]);
}

export function counts() {
  const totals = { unsent: 0, held: 0, refused: 0, unstored: unstored.size + notes.unstored.size };
  for (const [key, seat] of waiting()) totals[refused.has(key) ? "refused" : held.has(seat) ? "held" : "unsent"] += 1;
  return totals;
}

export function waitingFor(seat) {
  return [...waiting()].some(([key, its]) => its === seat && !refused.has(key));
}

/** How many answers wait here for seats other than these. */
export function others(seats) {
  return [...waiting().values()].filter((seat) => !seats.includes(seat)).length;
}

function store(item) {
  try {
    localStorage.setItem(PREFIX + item.verdict.key, JSON.stringify(item));
  } catch {
    unstored.set(item.verdict.key, item);
  }
}

export function add(seat, card, verdict, voice) {
  // crypto.randomUUID needs HTTPS.
  const key = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  store({ seat, card, verdict: { ...verdict, key } });
  if (voice) notes.add({ key, seat, voice }).then(() => announce("change"));
  announce("change");
  flush();
}

/** Takes over answers from another address, keys and all. Returns the keys of those that are safely stored. */
export async function adopt(verdicts, spoken) {
  for (const item of verdicts) {
    store(item);
    announce("queued", item);
  }
  const safe = verdicts.map(({ verdict }) => verdict.key).filter((key) => !unstored.has(key));
  await Promise.all(spoken.map((note) => notes.add({ ...note, voice: new Blob([note.voice]) })));
  announce("change");
  flush();
  return { verdicts: safe, notes: spoken.map(({ key }) => key).filter((key) => !notes.unstored.has(key)) };
}

/** Another address has adopted these. */
export async function discard(keys) {
  keys.verdicts.forEach(remove);
  await Promise.all(keys.notes.map(notes.remove));
  announce("change");
}

/** The seat's speaker is let in again. */
export function release(seat) {
  if (held.delete(seat)) flush();
}

/** The seat's speaker is erased, and so their answers must not outlast them here. */
export function erase(seat) {
  for (const { verdict } of items().filter((item) => item.seat === seat)) remove(verdict.key);
  for (const { key } of notes.all().filter((note) => note.seat === seat)) notes.remove(key);
  announce("erased", seat);
  announce("change");
}

function remove(key) {
  if (!unstored.delete(key)) localStorage.removeItem(PREFIX + key);
}

/** A hotspot that drops can leave a request hanging for minutes. */
export async function request(url, options = {}, timeout = TIMEOUT_MS) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    return { status: response.status, headers: response.headers, body: response.ok ? await response.json() : null };
  } finally {
    clearTimeout(timer);
  }
}

/** The server's answer, if it now has what was sent under this key. */
async function post({ seat, key }, path, content, { headers, timeout }) {
  // Read each time, since signing in changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const options = { method: "POST", headers: { ...headers, "X-CSRFToken": token }, body: content };
  const { status, body } = await request(seat + path, options, timeout);
  held.delete(seat);
  if (status === 403) {
    held.set(seat, performance.now());
    announce("held", seat);
  }
  if (status === 410) erase(seat);
  if (status === 400) refused.add(key);
  return body?.key === key ? body : null;
}

const verdictQueue = {
  due: () => items().map((item) => ({ ...item, key: item.verdict.key })),
  async send(item) {
    const taken = await post(item, "verdicts/", JSON.stringify(item.verdict), { headers: { "Content-Type": "application/json" } });
    if (!taken) return;
    remove(item.key);
    announce("sent", { ...item, late: taken.late });
  },
};

const noteQueue = {
  due() {
    const unsent = new Set(items().map(({ verdict }) => verdict.key));
    return notes.all().filter(({ key }) => !unsent.has(key));
  },
  async send(note) {
    const form = new FormData();
    form.append("key", note.key);
    form.append("audio", note.voice, "note");
    if (await post(note, "notes/", form, { timeout: TIMEOUT_MS + note.voice.size / SLOWEST_BYTES_A_MS })) await notes.remove(note.key);
  },
};

async function drain(queue) {
  if (sending.has(queue)) return;
  sending.add(queue);
  const tried = new Set(refused);
  const resting = (seat) => held.has(seat) && performance.now() - held.get(seat) < HELD_RETRY_MS;
  try {
    for (let item; (item = queue.due().find(({ seat, key }) => !tried.has(key) && !resting(seat))); ) {
      tried.add(item.key);
      await queue.send(item);
      announce("change");
    }
  } catch {
    // No connection: the next round tries again.
  } finally {
    sending.delete(queue);
  }
}

async function flush() {
  await drain(verdictQueue);
  await notes.load(); // another tab may have added or sent some
  announce("change");
  await drain(noteQueue);
}

addEventListener("storage", ({ key, newValue }) => {
  const item = key?.startsWith(PREFIX) && parse(newValue);
  if (item) announce("queued", item);
  announce("change");
});
addEventListener("online", flush);
addEventListener("beforeunload", (event) => counts().unstored && event.preventDefault());
setInterval(flush, RETRY_MS);
notes.load().then(() => announce("change"));
setTimeout(flush); // once the page's scripts have seen what is waiting
