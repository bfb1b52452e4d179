// Clicking between phonemes cuts or joins them. Every Save sends both the cuts and the text.
const form = document.querySelector(".cutter").closest("form");
let unsaved = form.hasAttribute("data-unsaved");

form.querySelector(".cutter").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  const cuts = [...form.querySelectorAll(".cutter [aria-pressed=true]")].map((gap) => gap.value);
  form.elements.cuts.value = cuts.join(" ");
  unsaved = true;
});
form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
