// Tells the speaker what has not reached the server. The page holds the words, in their language.
import * as outbox from "./outbox.js";

const GRACE_MS = 1000; // a verdict that goes straight out should not flash a warning

let waitingSince = null;

function show(id, count) {
  const element = document.getElementById(id);
  if (!element) return;
  element.hidden = !count;
  const number = element.querySelector("b");
  if (number && number.textContent !== String(count)) number.textContent = count;
}

function render() {
  const { unsent, held, refused, unstored } = outbox.counts();
  waitingSince = unsent ? (waitingSince ?? performance.now()) : null;
  const overdue = unsent && performance.now() - waitingSince >= GRACE_MS ? unsent : 0;
  if (unsent && !overdue) setTimeout(render, GRACE_MS);
  show("unsent", overdue);
  show("pending", overdue + held + refused);
  show("elsewhere", overdue);
  show("held", held);
  show("refused", refused);
  show("unstored", overdue && unstored);
  // Someone who left now would strand their verdicts on this phone.
  for (const button of document.querySelectorAll("[data-needs-sent]")) {
    button.disabled = outbox.waitingFor(button.dataset.needsSent);
  }
}

outbox.events.addEventListener("change", render);
render();
