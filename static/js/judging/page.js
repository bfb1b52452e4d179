// The judging page: buttons, keys, and changing speaker.
import { drawCard, readDetails, writeDetails } from "./card.js";
import * as collecting from "./collecting.js";
import { Deck } from "./deck.js";
import { showIn } from "./language.js";
import * as outbox from "./outbox.js";
import { finishVoice } from "./voice.js";

const SETTLE_MS = 350; // longer than a double tap, shorter than reading a word
const LOOK_AGAIN_MS = 4000;

const byId = (id) => document.getElementById(id);
const links = [...document.querySelectorAll("[data-seat]")];
const buttons = [...document.querySelectorAll("[data-verdict]")];
// Everyone who shares the phone has their cards loaded, so that it can be passed on with no network.
const decks = links.map((link) => new Deck(link.getAttribute("href"), render));
let deck = decks[0];
let shown = null;
let shownAt = 0;
let settling = null;
// What was typed or said on a card that left the screen unanswered, by speaker and card.
const drafts = new Map();
let drafting = null;

function render() {
  const state = collecting.pending() ? "moved" : deck.state;
  for (const part of document.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== state;
  const card = state === "card" ? deck.cards[0] : null;
  byId("screen").classList.toggle("judging", Boolean(card));
  for (const button of buttons) button.disabled = !card;
  byId("undo").disabled = !deck.canUndo;
  byId("count").textContent = deck.total ? `${deck.done} / ${deck.total}` : "";
  byId("progress").value = deck.total ? deck.done / deck.total : 0;
  if (card === shown) return;
  // A card that was only loaded again keeps what has been typed on it.
  const another = card?.id !== shown?.id;
  if (another || JSON.stringify(card) !== JSON.stringify(shown)) drawCard(card);
  shown = card;
  if (!another) return;
  shownAt = performance.now();
  settle();
  if (drafting) drafts.set(drafting, readDetails());
  drafting = card && `${deck.seat} ${card.id}`;
  writeDetails(drafts.get(drafting) ?? {});
  drafts.delete(drafting);
  if (card) scrollTo(0, 0);
}

/** For a moment, taps are taken as the tail of the one before. */
function settle() {
  clearTimeout(settling);
  delete byId("card").dataset.ready;
  settling = setTimeout(() => (byId("card").dataset.ready = ""), SETTLE_MS);
}

const ready = () => "ready" in byId("card").dataset;

async function answer(verdict) {
  const card = shown;
  if (!card || !ready()) return;
  await finishVoice();
  if (shown?.id !== card.id || !ready()) return;
  byId("screen").classList.remove("finishing");
  collecting.hideReport();
  drafting = null;
  deck.answer(verdict, readDetails(), (performance.now() - shownAt) / 1000);
  render();
}

async function undo() {
  await finishVoice();
  if (!deck.canUndo || !ready()) return;
  byId("screen").classList.remove("finishing");
  const details = deck.undo();
  render();
  writeDetails(details);
}

async function changeSpeaker(event, link, next) {
  event.preventDefault();
  await finishVoice();
  deck.forgetPast();
  deck = next;
  shown = { id: null }; // even the same card is new to them
  showIn(link.dataset.language);
  byId("who").textContent = link.textContent;
  byId("people").open = false;
  history.replaceState(null, "", link.href);
  render();
  deck.fill();
}

function dropSeat(seat) {
  links[decks.findIndex((each) => each.seat === seat)]?.remove();
  if (deck.seat === seat) byId("who").textContent = "";
}

function lookAgain() {
  if (!document.hidden) for (const each of decks) each.fill({ renew: true });
}

/** Without a network the link would lead to the browser's error page, which says nothing of what is unsent. */
function finish(event) {
  if (!outbox.counts().unsent) return;
  event.preventDefault();
  byId("screen").classList.add("finishing");
}

function leaveOnceSent() {
  if (byId("screen").classList.contains("finishing") && !outbox.counts().unsent) location.assign(byId("finish").href);
}

function onKey(event) {
  if (event.key === "Escape") return byId("card").focus();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, audio")) return;
  // A held key repeats, and so does Enter on a focused button.
  if (event.repeat) return event.key === "Enter" && event.preventDefault();
  // French keyboards need Shift for their digits, so those go by position.
  const key = /^Digit\d$/.test(event.code) ? event.code.slice(-1) : event.key.toUpperCase();
  const bound = [...document.querySelectorAll("[aria-keyshortcuts]")].find((element) => element.getAttribute("aria-keyshortcuts").split(" ").includes(key));
  if (!bound) return;
  event.preventDefault();
  if (bound.matches("summary")) bound.focus();
  (bound.hidden ? document.querySelector("#examples button:not([hidden])") : bound)?.click();
}

for (const button of buttons) button.addEventListener("click", () => answer(button.dataset.verdict));
links.forEach((link, index) => link.addEventListener("click", (event) => changeSpeaker(event, link, decks[index])));
byId("undo").addEventListener("click", undo);
// The answers are fixed to the foot of the screen, and would hide what has just opened.
for (const panel of [byId("more"), byId("help")]) {
  panel.addEventListener("toggle", () => panel.open && panel.scrollIntoView());
}
byId("details").addEventListener("submit", (event) => event.preventDefault());
addEventListener("keydown", onKey);
byId("finish")?.addEventListener("click", finish);
outbox.events.addEventListener("erased", ({ detail }) => dropSeat(detail));
outbox.events.addEventListener("change", leaveOnceSent);
addEventListener("online", lookAgain);
document.addEventListener("visibilitychange", lookAgain);
setInterval(lookAgain, LOOK_AGAIN_MS);
collecting.start(render);
for (const each of decks) each.fill();
