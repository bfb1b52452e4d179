// Behaviour that any page can ask for with a data attribute.

// <form data-confirm="Question?">
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  // <form data-busy> shows that a slow request is under way.
  else if (event.target.matches("[data-busy]")) event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelectorAll("[data-busy]").forEach((form) => (form.ariaBusy = null)));

// <form data-guarded> asks before what was typed in it is left behind, also by another form's button.
// One that comes back refused has data-unsaved from the start.
for (const form of document.querySelectorAll("[data-guarded]")) {
  form.addEventListener("input", () => form.toggleAttribute("data-unsaved", true));
  form.addEventListener("submit", () => form.removeAttribute("data-unsaved"));
  addEventListener("beforeunload", (event) => form.hasAttribute("data-unsaved") && event.preventDefault());
}

// <button data-play="url">
const player = new Audio();
document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.play) return;
  player.src = target.dataset.play;
  player.play();
});

// <input data-ipa>
if (document.querySelector("[data-ipa]")) import("./palette.js");

// <form data-autosubmit> sends itself when a menu, tick box or file field changes.
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-autosubmit]") && target.matches("select, [type=checkbox], [type=file]")) {
    target.form.requestSubmit();
  }
});

// A field that is readonly is there to be copied.
document.addEventListener("focusin", ({ target }) => target.matches?.("[readonly]") && target.select());

// Only the changing parts are replaced, so that a button keeps its focus and its click.
async function takeParts(response) {
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of fresh.querySelectorAll("[data-live]")) document.getElementById(part.id)?.replaceWith(part);
}

// <div data-fill="url"> gets its slow parts once it is shown. A placeholder goes even if nothing comes.
document.querySelectorAll("[data-fill]").forEach(async (region) => {
  await fetch(region.dataset.fill).then(takeParts).catch(() => {});
  region.querySelectorAll("[data-awaited]").forEach((placeholder) => placeholder.remove());
});

// <div data-poll="url"> refills itself. A 204 means that the work is over, and reloads the page.
async function poll(region) {
  const next = performance.now() + 500; // the server may use that time to wait for the end
  try {
    const response = await fetch(region.dataset.poll);
    if (response.status === 204 || response.redirected || response.status === 404) return location.reload();
    await takeParts(response);
    region.classList.remove("unreachable");
  } catch {
    region.classList.add("unreachable");
  }
  setTimeout(poll, next - performance.now(), region);
}
document.querySelectorAll("[data-poll]").forEach((region) => setTimeout(poll, 300, region));
