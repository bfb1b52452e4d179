// One speaker's cards, loaded far ahead so that judging goes on without a network.
import * as outbox from "./outbox.js";

const AHEAD = 300;

export class Deck {
  cards = [];
  total = 0;
  #unloaded = 0;
  #past = []; // for undo; never stored, so the next person cannot reach it
  #answered = new Set(); // card ids that the server may not know to be answered
  #sequences = new Map();
  #after = 0;
  #more = true;
  #loading = false;
  #trouble = null;
  #clockError = 0;

  constructor(seat, onChange) {
    this.seat = seat;
    this.onChange = onChange;
    for (const item of outbox.items()) this.#note(item);
    outbox.events.addEventListener("queued", ({ detail }) => this.#note(detail) && onChange());
    outbox.events.addEventListener("sent", ({ detail }) => this.#sent(detail));
    outbox.events.addEventListener("held", ({ detail }) => detail === seat && this.#shutOut());
  }

  get state() {
    if (this.#trouble === "shut-out") return "shut-out";
    if (this.cards.length) return "card";
    return this.#trouble ?? (this.#more ? "loading" : this.total ? "done" : "waiting");
  }

  get done() {
    return Math.max(this.total - Math.max(this.#unloaded, 0) - this.cards.length, 0);
  }

  get canUndo() {
    return this.#past.length > 0 && this.state !== "shut-out";
  }

  answer(verdict, details, seconds) {
    const card = this.cards[0];
    this.#past.push({ card, details });
    this.#queue(card, { ...details, verdict, seconds });
    this.fill();
  }

  /** Puts the last card back, and returns what was typed on it. */
  undo() {
    const { card, details } = this.#past.pop();
    this.#queue(card, { verdict: "undo" });
    this.cards = [card, ...this.cards.filter(({ id }) => id !== card.id)];
    return details;
  }

  forgetPast() {
    this.#past = [];
  }

  /** With no cards in hand, it looks again from the start for new sessions and undone cards. */
  async fill() {
    if (this.#loading) return;
    this.#loading = true;
    if (!this.cards.length && !this.#more) this.#after = 0;
    try {
      if (!this.#after || this.state === "shut-out") await this.#load();
      while (this.#more && this.cards.length < AHEAD && this.state !== "shut-out") await this.#load();
    } catch {
      this.#trouble ??= this.#more ? "offline" : null;
    }
    this.#loading = false;
    this.onChange();
  }

  async #load() {
    const { status, body } = await outbox.request(`${this.seat}deck/?after=${this.#after}`);
    if (status === 403) return this.#shutOut();
    const inHand = new Set(this.cards.map(({ id }) => id));
    const fresh = body.cards.filter(({ id }) => !this.#answered.has(id));
    if (!this.#after) [this.total, this.#unloaded] = [body.total, body.left];
    this.#unloaded = body.more ? this.#unloaded - body.cards.length : 0;
    this.cards.push(...fresh.filter(({ id }) => !inHand.has(id)));
    this.#after = body.cards[body.cards.length - 1]?.id ?? this.#after;
    this.#more = body.more;
    this.#clockError = body.clock - Date.now();
    this.#trouble = null;
    outbox.release(this.seat);
    this.onChange();
  }

  #queue(card, verdict) {
    // The server's time orders answers from different phones; the card's last number survives a wrong clock.
    const now = Date.now() + this.#clockError;
    const sequence = Math.max(now, card.sequence + 1, (this.#sequences.get(card.id) ?? 0) + 1);
    const full = { ...verdict, entry: card.entry, session: card.session, sequence, given: new Date(now).toISOString() };
    this.#note({ seat: this.seat, card: card.id, verdict: full });
    outbox.add(this.seat, card.id, full);
  }

  #note({ seat, card, verdict }) {
    if (seat !== this.seat) return false;
    this.#sequences.set(card, verdict.sequence);
    if (verdict.verdict === "undo") {
      this.#answered.delete(card);
    } else {
      this.#answered.add(card);
      this.cards = this.cards.filter(({ id }) => id !== card);
    }
    return true;
  }

  #shutOut() {
    this.#trouble = "shut-out";
    this.onChange();
  }

  #sent({ seat, verdict, late }) {
    if (seat !== this.seat || !late) return;
    this.cards = this.cards.filter(({ session }) => session !== verdict.session); // it was closed
    this.onChange();
  }
}
