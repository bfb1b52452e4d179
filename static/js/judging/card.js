// Draws a card, and plays its sound.
import { showVoice, voice } from "./voice.js";

const byId = (id) => document.getElementById(id);
const player = new Audio();

function play(url) {
  byId("silent").hidden = true;
  player.src = url;
  player.play().catch((error) => (byId("silent").hidden = error.name === "AbortError"));
}

function write(element, text) {
  element.textContent = text ?? "";
  element.hidden = !text;
}

function writeMarked(element, pieces) {
  for (const [text, marked] of pieces) {
    element.append(marked ? Object.assign(document.createElement("mark"), { textContent: text }) : text);
  }
}

function offer(button, url) {
  button.hidden = !url;
  button.onclick = () => play(url);
}

function drawExample(example) {
  const row = byId("example").content.cloneNode(true);
  const part = (name) => row.querySelector(`[data-part=${name}]`);
  writeMarked(part("words"), example.words);
  write(part("spelling"), example.spelling);
  writeMarked(part("translation"), example.translation);
  part("translation").lang = example.language;
  offer(row.querySelector("button"), example.audio);
  return row;
}

const BLANK = { examples: [] };

/** With null, nothing of the last card is left to see or hear. */
export function drawCard(shown) {
  const card = shown ?? BLANK;
  player.pause();
  byId("silent").hidden = true;
  write(byId("spelling"), card.spelling);
  write(byId("form"), card.form);
  // The verdict is on the entry, so its own gloss stays beneath the one in the speaker's language.
  write(byId("gloss"), card.shown_gloss || card.gloss);
  write(byId("asked"), card.shown_gloss && card.gloss);
  byId("gloss").lang = (card.shown_gloss ? card.shown_language : card.language) ?? "";
  byId("asked").lang = card.language ?? "";
  write(byId("others"), card.others?.join(", "));
  byId("also").hidden = !card.others?.length;
  byId("group").hidden = !card.group;
  byId("predicted").hidden = !card.predicted;
  offer(byId("listen"), card.audio);
  byId("examples").replaceChildren(...card.examples.map(drawExample));
}

/** What the speaker added under "Say more". */
export function readDetails() {
  // The server refuses control characters and halves of a character, which a paste can bring.
  const fields = [...new FormData(byId("details"))].map(([name, text]) => [name, text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim()]);
  return Object.fromEntries([...fields, ["voice", voice()]].filter(([, given]) => given));
}

export function writeDetails(details) {
  for (const field of byId("details").elements) field.value = details[field.name] ?? "";
  showVoice(details.voice);
  byId("more").open = Object.keys(details).length > 0;
}
