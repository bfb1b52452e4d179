// Glossing a text's words without leaving its page.
const chooser = document.getElementById("chooser");
const form = chooser.querySelector("form");
const field = document.getElementById("chooser-gloss");
const list = document.getElementById("chooser-senses");
const UNREACHABLE = "Fieldlex did not answer. Check that it is running and that you are signed in, then try again.";

let word; // the one that Tab comes to, and that the chooser is about
let senses = [];
let chosen = 0;
let listed = Promise.resolve(); // settles once `senses` answer what is typed
let saving = false;

const words = (within = document) => [...within.querySelectorAll("button.word")];

function select(next, focus = true) {
  if (!next) return;
  if (word) word.tabIndex = -1;
  word = next;
  word.tabIndex = 0;
  if (focus) word.focus();
}

function complain(message) {
  for (const notice of [form.querySelector(".notice"), document.getElementById("glossing-error")]) {
    notice.textContent = message;
    notice.hidden = !message || form.contains(notice) !== chooser.open;
    if (!notice.hidden) notice.scrollIntoView({ block: "nearest" });
  }
}

async function ask(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (response?.ok && !response.redirected) return response;
  const answer = await response?.json().catch(() => null);
  throw new Error(answer?.error ?? (response?.status === 404 ? "This sentence is gone. Reload the page." : UNREACHABLE));
}

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function highlight(place) {
  chosen = place;
  [...list.children].forEach((option, at) => (option.ariaSelected = at === place));
  field.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
}

function option(sense, place) {
  const item = Object.assign(element("li", "", ""), { id: `sense-${place}`, role: "option" });
  item.append(element("b", "", sense.gloss), element("span", "ipa", sense.headword), element("small", "muted", sense.note));
  item.onclick = () => (highlight(place), field.focus());
  return item;
}

function offer() {
  const [about, typed] = [word, field.value];
  const query = new URLSearchParams({ form: word.dataset.form, gloss: typed });
  const current = () => word === about && field.value === typed;
  senses = [];
  listed = ask(`${chooser.dataset.senses}?${query}`)
    .then((response) => response.json())
    .then((answer) => {
      if (!current()) return;
      const shown = about.querySelector("small").textContent;
      senses = answer.senses;
      let place = typed ? 0 : senses.findIndex((sense) => sense.gloss === shown);
      // A run's guess may be no sense yet.
      if (place < 0 && shown) senses.unshift({ sense: null, gloss: shown, headword: "", note: "new sense" });
      list.replaceChildren(...senses.map(option));
      highlight(Math.max(place, 0));
    })
    .catch((error) => current() && complain(error.message));
}

// Beneath its sentence, so that the translation stays in sight.
function place() {
  const sentence = word.closest(".sentence");
  const left = Math.min(word.getBoundingClientRect().left, document.documentElement.clientWidth - chooser.offsetWidth - 8);
  chooser.style.left = `${Math.max(left, 8) + scrollX}px`;
  chooser.style.top = `${sentence.querySelector(".translation").getBoundingClientRect().bottom + scrollY + 6}px`;
}

function open(typed = "") {
  document.getElementById("chooser-word").textContent = word.dataset.form;
  field.value = typed;
  form.elements.forget.hidden = !word.dataset.choice;
  list.replaceChildren();
  word.ariaExpanded = true;
  chooser.show();
  complain("");
  place();
  field.focus({ preventScroll: true });
  chooser.scrollIntoView({ block: "nearest" });
  offer();
}

function close() {
  word?.removeAttribute("aria-expanded");
  chooser.close();
}

async function refresh() {
  const page = new DOMParser().parseFromString(await (await ask(location.href)).text(), "text/html");
  for (const id of ["passages", "progress"]) document.getElementById(id).replaceWith(page.getElementById(id));
  return document.getElementById(word?.id) ?? words()[0];
}

async function save(sentence, fields, { advance = false } = {}) {
  const body = new URLSearchParams({ utterance: sentence.closest(".sentence").dataset.utterance, ...fields });
  body.set("language", form.elements.language.value);
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  await ask(form.action, { method: "POST", body, headers });
  const same = await refresh();
  const later = words().slice(words().indexOf(same) + 1);
  close();
  complain("");
  select((advance && later.find((each) => each.matches(".open"))) || same);
}

// One at a time, since each replaces the lines.
async function attempt(action) {
  if (saving) return;
  saving = chooser.ariaBusy = true;
  await action().catch((error) => complain(error.message));
  saving = chooser.ariaBusy = false;
}

const forget = (within, uuid) => attempt(() => save(within, { forget: uuid }));

function choose(everywhere) {
  attempt(async () => {
    if (!senses.length) offer();
    await listed;
    if (!senses[chosen]) return;
    const { sense, gloss } = senses[chosen];
    const { start, text } = word.dataset;
    await save(word, { start, text, sense: sense ?? "", gloss, everywhere }, { advance: true });
  });
}

function neighbour(step) {
  const sentences = [...document.querySelectorAll(".sentence")].filter((sentence) => words(sentence).length);
  const next = sentences[sentences.indexOf(word.closest(".sentence")) + step];
  return next && words(next)[0];
}

const KEYS = {
  ArrowRight: () => select(words()[words().indexOf(word) + 1]),
  ArrowLeft: () => select(words()[words().indexOf(word) - 1]),
  ArrowDown: () => select(neighbour(1)),
  ArrowUp: () => select(neighbour(-1)),
  Delete: () => word.dataset.choice && forget(word, word.dataset.choice),
  Backspace: () => KEYS.Delete(),
};

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.("button.word") || event.ctrlKey || event.metaKey || event.altKey || saving) return;
  const action = KEYS[event.key] ?? (/^\S$/u.test(event.key) && (() => open(event.key)));
  if (!action) return;
  event.preventDefault();
  close();
  select(event.target);
  action();
});

document.addEventListener("click", ({ target }) => {
  if (saving || chooser.contains(target)) return;
  close();
  if (target.dataset?.forget) return forget(target, target.dataset.forget);
  if (!target.closest?.("button.word")) return;
  select(target.closest("button.word"));
  open();
});

chooser.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) listed.then(() => senses.length && highlight((chosen + step + senses.length) % senses.length));
  else if (event.key === "Enter" && event.shiftKey) choose(true);
  else if (event.key === "Escape") form.elements.close.click();
  else return;
  event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(event.submitter?.name === "everywhere");
});
form.elements.close.onclick = () => (close(), select(word));
form.elements.forget.onclick = () => forget(word, word.dataset.choice);
field.addEventListener("input", offer);
addEventListener("resize", () => chooser.open && place());
select(words().find((each) => each.matches(".open")) ?? words()[0], false);
