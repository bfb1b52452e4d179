// At an address that the laptop has left: gives unsent answers to the page at its new one (collecting.js).
//
// Any site can open this one and ask. A seat's answers go only to a page that knows the seat's proof, which
// the server tells only to that speaker. They are removed once that page has stored them.
import * as notes from "./notes.js";
import * as outbox from "./outbox.js";

const unstored = new Map();

export function remember(name, value) {
  try {
    localStorage.setItem(`fieldlex-${name}`, JSON.stringify(value));
  } catch {
    unstored.set(name, value);
  }
}

export function recall(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(`fieldlex-${name}`));
  } catch {
    return null;
  }
}

/** As bytes, since a file may not outlast the window that it came from. One that cannot be read stays. */
async function spoken(seats) {
  await notes.load();
  const read = async (note) => ({ ...note, voice: await new Response(note.voice).arrayBuffer() });
  const results = await Promise.allSettled(notes.all().filter(({ seat }) => seats.includes(seat)).map(read));
  return results.map(({ value }) => value).filter(Boolean);
}

addEventListener("message", async ({ data, origin, ports: [port] }) => {
  if (!port || !Array.isArray(data)) return;
  const seats = data.filter(({ seat, proof }) => proof && recall(`proof:${seat}`) === proof).map(({ seat }) => seat);
  if (!seats.length) return port.postMessage(null);
  port.onmessage = async ({ data: stored }) => {
    await outbox.discard(stored);
    remember("moved", origin);
    port.postMessage(outbox.others(seats));
  };
  const verdicts = outbox.items().filter(({ seat }) => seats.includes(seat));
  port.postMessage({ verdicts, notes: await spoken(seats), collected: recall("collected") ?? [] });
});
