// Verdicts on their way to the server.
//
// Each is stored under a name of its own, so tabs never overwrite one another, and with the address of
// the speaker who gave it, so it cannot be credited to whoever holds the phone later. It is removed only
// once the server has echoed its key, or said that its speaker is erased. Sending twice is harmless.

const PREFIX = "fieldlex-verdict:";
const RETRY_MS = 3000;
const HELD_RETRY_MS = 30000;
const TIMEOUT_MS = 15000;

/**
 * "change": the counts moved. "queued": another tab added an item. "sent": the server has one.
 * "held": it shut a seat out. "erased": a seat's speaker was erased.
 */
export const events = new EventTarget();

const unstored = new Map(); // what the browser would not store
const refused = new Set(); // keys; they are tried again when a page next loads
const held = new Map(); // seat -> when the server last shut it out
let sending = false;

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

export function counts() {
  const totals = { unsent: 0, held: 0, refused: 0, unstored: unstored.size };
  for (const { seat, verdict } of items()) totals[refused.has(verdict.key) ? "refused" : held.has(seat) ? "held" : "unsent"] += 1;
  return totals;
}

export function waitingFor(seat) {
  return items().some((item) => item.seat === seat && !refused.has(item.verdict.key));
}

export function add(seat, card, verdict) {
  // crypto.randomUUID needs HTTPS.
  const key = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const item = { seat, card, verdict: { ...verdict, key } };
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(item));
  } catch {
    unstored.set(key, item);
  }
  announce("change");
  flush();
}

/** The seat's speaker is let in again. */
export function release(seat) {
  if (held.delete(seat)) flush();
}

/** The seat's speaker is erased, and so their answers must not outlast them here. */
export function erase(seat) {
  for (const { verdict } of items().filter((item) => item.seat === seat)) remove(verdict.key);
  announce("erased", seat);
  announce("change");
}

function remove(key) {
  if (!unstored.delete(key)) localStorage.removeItem(PREFIX + key);
}

/** A hotspot that drops can leave a request hanging for minutes. */
export async function request(url, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    return { status: response.status, body: response.ok ? await response.json() : null };
  } finally {
    clearTimeout(timer);
  }
}

async function send(item) {
  const { seat, verdict } = item;
  // Read each time, since signing in changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const { status, body } = await request(`${seat}verdicts/`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(verdict),
  });
  held.delete(seat);
  if (status === 403) {
    held.set(seat, performance.now());
    announce("held", seat);
  }
  if (status === 410) erase(seat);
  if (status === 400) refused.add(verdict.key);
  if (body?.key === verdict.key) {
    remove(verdict.key);
    announce("sent", { ...item, late: body.late });
  }
  announce("change");
}

async function flush() {
  if (sending) return;
  sending = true;
  const tried = new Set(refused);
  const resting = (seat) => held.has(seat) && performance.now() - held.get(seat) < HELD_RETRY_MS;
  try {
    for (let item; (item = items().find(({ seat, verdict }) => !tried.has(verdict.key) && !resting(seat))); ) {
      tried.add(item.verdict.key);
      await send(item);
    }
  } catch {
    // No connection: the next round tries again.
  } finally {
    sending = false;
  }
}

addEventListener("storage", ({ key, newValue }) => {
  const item = key?.startsWith(PREFIX) && parse(newValue);
  if (item) announce("queued", item);
  announce("change");
});
addEventListener("online", flush);
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
setInterval(flush, RETRY_MS);
setTimeout(flush); // once the page's scripts have seen what is waiting
