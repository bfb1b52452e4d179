// Records a word on the linguist's pages, and sends the form.
import { hasMicrophone, listen } from "./microphone.js";

const LONGEST_MS = 25000;

const form = document.getElementById("recorder");
const [start, stop] = [document.getElementById("record"), document.getElementById("stop")];

async function record() {
  if (form.elements.speaker?.reportValidity() === false) return;
  start.disabled = true; // until the next page, so that a second press starts nothing
  const microphone = await listen(LONGEST_MS);
  stop.onclick = microphone.stop;
  [start.hidden, stop.hidden] = [true, false];
  stop.focus();
  const transfer = new DataTransfer();
  transfer.items.add(await microphone.recorded);
  [start.hidden, stop.hidden] = [false, true];
  form.elements.audio.files = transfer.files;
  form.requestSubmit();
}

function fail() {
  start.disabled = false;
  document.getElementById("no-microphone").hidden = false;
}

form.querySelector("[data-microphone]").hidden = !hasMicrophone();
start.addEventListener("click", () => record().catch(fail));
addEventListener("pageshow", ({ persisted }) => persisted && (start.disabled = false));
if (form.matches("[data-space-bar]")) start.focus();
