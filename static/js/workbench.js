// Sifting the list of lexemes by mouse or keyboard, without a page load.

const bench = document.getElementById("workbench");
const undoable = []; // the address that undoes each action, the latest last
let queue = Promise.resolve();

const byId = (id) => document.getElementById(id);
const box = (row) => row?.querySelector("input");
const rows = () => [...bench.querySelectorAll("tbody tr:not([hidden])")];
const focused = () => document.activeElement.closest("tbody tr");
const tool = (key) => bench.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** The ticked rows, or else the one that the keyboard is on. */
function chosen() {
  const ticked = rows().filter((row) => box(row).checked);
  return ticked.length ? ticked : [focused() ?? byId(bench.dataset.last)].filter((row) => row && !row.hidden);
}

function say(message, failed = false, link = null) {
  byId("outcome").textContent = `${message} `;
  byId("outcome").classList.toggle("failed", failed);
  if (link) byId("outcome").append(Object.assign(document.createElement("a"), link));
}

/** A row that has gone is hidden and not removed, so that an undo puts it back in its place. */
function redraw(changed) {
  const [hadFocus, before] = [focused()?.id, rows().map((row) => row.id)];
  let anchor = Object.keys(changed).map(byId).find(Boolean);
  for (const [id, html] of Object.entries(changed)) {
    const old = byId(id);
    if (!html) {
      if (old) [old.hidden, box(old).checked] = [true, false];
      continue;
    }
    const holder = Object.assign(document.createElement("template"), { innerHTML: html });
    const row = holder.content.firstElementChild;
    if (old) old.replaceWith(row);
    else anchor?.after(row);
    if (old === anchor) anchor = row;
  }
  const place = before.indexOf(hadFocus);
  if (place < 0) return;
  const nearest = [...before.slice(place), ...before.slice(0, place).reverse()].map(byId).find((row) => !row.hidden);
  box(nearest)?.focus({ preventScroll: true });
}

async function post(url, body) {
  try {
    const response = await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": bench.dataset.csrf } });
    const answer = await response.json();
    redraw(answer.rows);
    say(answer.message, !response.ok, answer.link);
    if (answer.undo) undoable.push(answer.undo);
    return true;
  } catch {
    say("That was not saved. Check that Fieldlex is running and that you are signed in, then reload.", true);
    return false;
  } finally {
    byId("undo").disabled = !undoable.length;
  }
}

/** One at a time, so that each is sent with the versions that the one before it left. */
function inTurn(action) {
  const mine = (queue = queue.then(action));
  bench.dataset.saving = "";
  mine.then(() => mine === queue && delete bench.dataset.saving);
}

function act(url, ticked, body = new URLSearchParams()) {
  if (!ticked.length) return say("Tick a row first.", true);
  const ids = ticked.map((row) => row.id);
  for (const row of ticked) box(row).checked = false;
  byId("all").checked = false;
  inTurn(() => {
    for (const id of ids) {
      body.append("lexemes", id);
      body.append("versions", byId(id).dataset.version);
      for (const { dataset } of byId(id).querySelectorAll("[data-sense]")) body.append("seen", `${dataset.sense}:${dataset.status}`);
    }
    return post(url, body);
  });
}

function undo() {
  inTurn(async () => {
    const url = undoable.pop();
    if (url && !(await post(url, new URLSearchParams()))) undoable.push(url);
    byId("undo").disabled = !undoable.length;
  });
}

async function split() {
  const [row, ...others] = chosen();
  if (!row || others.length) return say("Tick one row to split.", true);
  const [dialog, response] = [bench.querySelector("dialog"), await fetch(`${row.querySelector("a").href}parts/`)];
  if (!response.ok || response.redirected) return say("That lexeme is no longer there. Reload the page.", true);
  const form = dialog.querySelector("form");
  byId("parts").innerHTML = await response.text();
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && act(form.dataset.url, [row], new URLSearchParams(new FormData(form)));
  dialog.showModal();
}

function move(step) {
  const all = rows();
  const place = all.indexOf(focused() ?? byId(bench.dataset.last));
  box(all[Math.min(Math.max(place + step, 0), all.length - 1)])?.focus();
}

function press(button) {
  if (button.id === "undo") return undo();
  if (button.id === "split") return split();
  const ticked = chosen();
  const onward = ticked.length === 1 && ticked[0] === focused() && !box(ticked[0]).checked;
  act(button.dataset.url, ticked);
  if (onward && "ard".includes(button.dataset.key)) move(1);
}

function onClick({ target, detail }) {
  const button = target.closest("button");
  // The first click of two unticks the rows, so the second would fall on one that nobody chose.
  if (button && detail > 1 && button.id !== "undo") return;
  if (target.id === "all") for (const row of rows()) box(row).checked = target.checked;
  else if (button?.dataset.key) press(button);
  else if (button?.dataset.like) {
    const senses = new URLSearchParams({ senses: button.closest("[data-sense]").dataset.sense });
    act(tool(button.dataset.like).dataset.url, [button.closest("tr")], senses);
  }
}

function onKey(event) {
  const typing = event.target.closest("input:not([type=checkbox]), select, textarea, dialog");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const step = { arrowdown: 1, j: 1, arrowup: -1, k: -1 }[key];
  if (step) move(step);
  else if (key === "x") box(focused())?.click();
  else if (key === "enter" && focused()) focused().querySelector("a").click();
  else if (tool(key)) press(tool(key));
  else return;
  event.preventDefault();
}

if (bench) {
  bench.addEventListener("click", onClick);
  bench.addEventListener("focusin", () => focused() && (bench.dataset.last = focused().id));
  document.addEventListener("keydown", onKey);
  addEventListener("beforeunload", (event) => "saving" in bench.dataset && event.preventDefault());
}
