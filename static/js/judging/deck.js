// One speaker's cards, loaded far ahead so that judging goes on without a network.
import * as outbox from "./outbox.js";

const AHEAD = 300;
const HAND = 20; // the most that the server sends at once
// A page opened from one session keeps to it, since what a group talks over must not count as one speaker's.
const SESSION = Number(new URLSearchParams(location.search).get("session")) || 0;

export class Deck {
  cards = [];
  total = 0;
  #unloaded = 0;
  #past = []; // for undo; never stored, so the next person cannot reach it
  #answered = new Map(); // card id -> entry, of those that the server may not know to be answered
  #undone = new Set(); // card ids; these stay in hand even if their session has closed
  #revisions = new Map(); // card id -> the project's revision when the card was loaded
  #sequences = new Map();
  #after = 0;
  #more = true;
  #loading = false;
  #trouble = null;
  #gone = false; // the speaker is erased
  #withdrawn = false; // why they are shut out
  #clockError = 0;

  constructor(seat, onChange) {
    this.seat = seat;
    this.onChange = onChange;
    for (const item of outbox.items()) this.#note(item);
    outbox.events.addEventListener("queued", ({ detail }) => this.#note(detail) && onChange());
    outbox.events.addEventListener("sent", ({ detail }) => this.#sent(detail));
    outbox.events.addEventListener("held", ({ detail }) => detail === seat && this.#shutOut());
    outbox.events.addEventListener("erased", ({ detail }) => detail === seat && this.#erased());
  }

  get state() {
    if (this.#gone) return "erased";
    if (this.#trouble === "shut-out") return this.#withdrawn ? "withdrawn" : "shut-out";
    if (this.cards.length) return "card";
    return this.#trouble ?? (this.#more ? "loading" : this.total ? "done" : "waiting");
  }

  get done() {
    return Math.max(this.total - Math.max(this.#unloaded, 0) - this.cards.length, 0);
  }

  get canUndo() {
    return this.#past.length > 0 && this.#trouble !== "shut-out";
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
    this.#undone.add(card.id);
    this.#queue(card, { verdict: "undo" });
    this.cards = [card, ...this.cards.filter(({ id }) => id !== card.id)];
    return details;
  }

  forgetPast() {
    this.#past = [];
  }

  /** With no cards in hand, it looks again from the start for new sessions and undone cards. */
  async fill({ renew = false } = {}) {
    if (this.#loading || this.#gone) return;
    this.#loading = true;
    if (!this.cards.length && !this.#more) this.#after = 0;
    try {
      if (renew) await this.#renew();
      if (!this.#after || this.#trouble === "shut-out") await this.#load();
      while (this.#more && this.cards.length < AHEAD && this.#trouble !== "shut-out") await this.#load();
    } catch {
      this.#trouble ??= this.#more ? "offline" : null;
    }
    this.#loading = false;
    this.onChange();
  }

  /** Null if the speaker is no longer let in. */
  async #ask(path) {
    const { status, headers, body } = await outbox.request(this.seat + path);
    this.#withdrawn = headers.has("Fieldlex-Withdrawn");
    if (status === 410) outbox.erase(this.seat);
    else if (status === 403) this.#shutOut();
    else if (!body) throw new Error(`The server answered ${status}`);
    return body;
  }

  /** Once the texts have changed, loads every held card again, so that nothing withdrawn stays on one. */
  async #renew() {
    const held = () => [...this.cards, ...this.#past.map(({ card }) => card).reverse()].map(({ id }) => id);
    const now = held().length && (await this.#ask("renewed/"));
    const stale = now ? held().filter((id) => this.#revisions.get(id) !== now.revision) : [];
    while (stale.length) {
      const ids = stale.splice(0, HAND);
      const body = await this.#ask(`renewed/?ids=${ids}`);
      if (!body) return;
      const fresh = new Map(body.cards.map((card) => [card.id, card]));
      const current = (card) => (ids.includes(card.id) ? fresh.get(card.id) : card);
      this.cards = this.cards.map(current).filter(Boolean);
      this.#past = this.#past.map((step) => ({ ...step, card: current(step.card) })).filter(({ card }) => card);
      this.total -= ids.length - fresh.size;
      for (const id of ids) this.#revisions.set(id, body.revision);
      this.onChange();
    }
  }

  async #load() {
    // The server knows of the rest, unless a restore has undone them and given their ids to other cards.
    if (!this.#after) {
      const unsent = new Set(outbox.items().filter(({ seat }) => seat === this.seat).map(({ card }) => card));
      this.#answered = new Map([...this.#answered].filter(([id]) => unsent.has(id)));
    }
    const body = await this.#ask(`deck/?after=${this.#after}&session=${SESSION}`);
    if (!body) return;
    const inHand = new Set(this.cards.map(({ id }) => id));
    const fresh = body.cards.filter(({ id, entry }) => this.#answered.get(id) !== entry);
    if (!this.#after) [this.total, this.#unloaded] = [body.total, body.left];
    // Cards that were withdrawn or dealt since the totals came are not answers.
    else if (!body.more) this.total -= this.#unloaded - body.cards.length;
    this.#unloaded = body.more ? this.#unloaded - body.cards.length : 0;
    for (const card of fresh.filter(({ id }) => !inHand.has(id))) {
      this.cards.push(card);
      this.#revisions.set(card.id, body.revision);
    }
    this.#after = body.cards[body.cards.length - 1]?.id ?? this.#after;
    this.#more = body.more;
    this.#clockError = body.clock - Date.now();
    this.#trouble = null;
    outbox.release(this.seat);
    this.onChange();
  }

  #queue(card, { voice, ...verdict }) {
    // The server's time orders answers from different phones; the card's last number survives a wrong clock.
    const now = Date.now() + this.#clockError;
    const sequence = Math.max(now, card.sequence + 1, (this.#sequences.get(card.id) ?? 0) + 1);
    const { shown_language, shown_gloss } = card;
    const full = { ...verdict, shown_language, shown_gloss, entry: card.entry, session: card.session, sequence, given: new Date(now).toISOString() };
    this.#note({ seat: this.seat, card: card.id, verdict: full });
    outbox.add(this.seat, card.id, full, voice);
  }

  #note({ seat, card, verdict }) {
    if (seat !== this.seat) return false;
    this.#sequences.set(card, verdict.sequence);
    if (verdict.verdict === "undo") {
      this.#answered.delete(card);
    } else {
      this.#answered.set(card, verdict.entry);
      this.cards = this.cards.filter(({ id, entry }) => id !== card || entry !== verdict.entry);
    }
    return true;
  }

  #shutOut() {
    this.#trouble = "shut-out";
    this.onChange();
  }

  #erased() {
    [this.cards, this.#past, this.total, this.#more, this.#gone] = [[], [], 0, false, true];
    this.onChange();
  }

  #sent({ seat, verdict, late }) {
    if (seat !== this.seat || !late) return;
    this.cards = this.cards.filter(({ id, session }) => session !== verdict.session || this.#undone.has(id)); // it was closed
    this.onChange();
  }
}
