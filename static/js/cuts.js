// Clicking between phonemes cuts or joins them.
const cutter = document.querySelector(".cutter");

cutter.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  const cuts = [...cutter.querySelectorAll("[aria-pressed=true]")].map((gap) => gap.value);
  target.form.elements.cuts.value = cuts.join(" ");
});
