// Clicking between phonemes cuts or joins them. Every Save sends both the cuts and the text.
const form = document.querySelector(".cutter").closest("form");

form.querySelector(".cutter").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  const cuts = [...form.querySelectorAll(".cutter [aria-pressed=true]")].map((gap) => gap.value);
  form.elements.cuts.value = cuts.join(" ");
  form.toggleAttribute("data-unsaved", true);
});
