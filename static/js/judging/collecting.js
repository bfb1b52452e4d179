// When the laptop's address has changed: fetches the answers that the browser keeps under earlier ones.
//
// Only a window at an address can read what is stored under it. That is the cached hand-over page, which this
// page opens; or, if the cache has lost that, the cards' old tab, which opens this page. Both run giving.js.
import { recall, remember } from "./giving.js";
import * as outbox from "./outbox.js";

const OPENING_MS = 8000; // from the cache it is at once, and an address that has gone may never fail
const REPLY_MS = 60000;

const byId = (id) => document.getElementById(id);
const { proofs = {}, visits = [] } = JSON.parse(byId("addresses")?.textContent ?? "{}");
const found = { answers: new Set(), others: new Map(), missed: false };
let onChange = null;
let busy = false;

const collected = () => recall("collected") ?? [];
const noteCollected = (ids) => remember("collected", [...new Set([...collected(), ...ids])]);
const due = () => visits.filter(({ id }) => !collected().includes(id));

/** While true, no card is shown: it may have been answered already, or this is the address that was left. */
export const pending = () => busy || due().length > 0 || Boolean(recall("moved"));

/** The first message that is wanted, or null if none comes in time. */
function message(source, ms, wanted = () => true) {
  return new Promise((resolve) => {
    const hear = (event) => wanted(event) && end(event.data);
    const timer = setTimeout(end, ms, null);
    function end(data) {
      clearTimeout(timer);
      source.removeEventListener("message", hear);
      resolve(data);
    }
    source.addEventListener("message", hear);
  });
}

/** Whether that window is at that origin, and gave what it has. */
async function takeFrom(other, origin) {
  const there = visits.filter((visit) => visit.origin === origin);
  const { port1: port, port2 } = new MessageChannel();
  port.start();
  other.postMessage(there.map(({ seat, proof }) => ({ seat, proof })), origin, [port2]);
  const given = await message(port, REPLY_MS);
  if (!given) return false;
  const ours = (answers) => answers.filter(({ seat }) => there.some((visit) => visit.seat === seat));
  const stored = await outbox.adopt(ours(given.verdicts), ours(given.notes));
  port.postMessage(stored);
  found.others.set(origin, await message(port, OPENING_MS));
  for (const key of [...stored.verdicts, ...stored.notes]) found.answers.add(key);
  // What that address had collected in its turn has come with the rest.
  noteCollected([...there.map(({ id }) => id), ...given.collected]);
  return true;
}

async function open(popup, { origin, page }) {
  if (!popup || popup.closed) return false;
  popup.location = origin + page;
  const ready = await message(window, OPENING_MS, (event) => event.source === popup && event.origin === origin);
  return Boolean(ready) && takeFrom(popup, origin);
}

/** Browsers open a window only on a tap. */
async function collect() {
  if (recall("moved")) return window.open(`${recall("moved")}/join/`);
  if (busy) return;
  const popup = window.open();
  [busy, found.missed, byId("people").open] = [true, false, false];
  onChange();
  for (let visit; (visit = due()[0]); ) {
    if (await open(popup, visit).catch(() => false)) continue;
    found.missed = true; // as it is on a phone that was never there, so it must not bar the cards for good
    noteCollected(visits.filter(({ origin, page }) => origin === visit.origin && page === visit.page).map(({ id }) => id));
  }
  popup?.close();
  busy = false;
  report();
}

function collectAgain() {
  remember("collected", collected().filter((id) => !visits.some((visit) => visit.id === id)));
  collect();
}

function report() {
  const others = [...found.others.values()].reduce((sum, count) => sum + count, 0);
  for (const [id, count] of [["collected", found.answers.size], ["uncollected", others]]) {
    byId(id).hidden = !count;
    byId(id).querySelector("b").textContent = count;
  }
  byId("missed").hidden = !found.missed;
  onChange();
}

export function hideReport() {
  for (const line of document.querySelectorAll("#collection p")) line.hidden = true;
}

function openNewAddress(event) {
  event.preventDefault();
  const [, host, port] = byId("new-address").value.match(/(\d+(?:\.\d+){3})(?::(\d+))?/);
  window.open(`http://${host}:${port ?? location.port}/join/`);
}

/** A tab that was left behind follows once it holds nothing. */
function follow() {
  const moved = recall("moved");
  if (moved && !outbox.others([])) location.replace(`${moved}/join/`);
  onChange();
}

export function start(changed) {
  if (!byId("addresses")) return;
  onChange = changed;
  for (const [seat, proof] of Object.entries(proofs)) remember(`proof:${seat}`, proof);
  remember("moved", null);
  byId("collect").addEventListener("click", collect);
  byId("collect-again")?.addEventListener("click", collectAgain);
  byId("elsewhere").addEventListener("submit", openNewAddress);
  outbox.events.addEventListener("change", follow);
  document.addEventListener("visibilitychange", follow);
  outbox.events.addEventListener("sent", () => remember("moved", null)); // the laptop is back here
  for (const origin of new Set(opener ? visits.map((visit) => visit.origin) : [])) {
    takeFrom(opener, origin).then((taken) => taken && report());
  }
}
