// Clicking between phonemes cuts or joins them.
const cutter = document.querySelector(".cutter");

cutter.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  const cuts = [...cutter.querySelectorAll("[aria-pressed=true]")].map((gap) => gap.value);
  target.form.elements.cuts.value = cuts.join(" ");
});

document.querySelectorAll("textarea").forEach((field) => {
  field.addEventListener("input", () => {
    cutter.closest("form").dataset.confirm = "Your correction below is not saved yet. Save only the word marks?";
  });
});
