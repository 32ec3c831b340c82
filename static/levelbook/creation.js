// Scrolls a long row of stages so that the present one is in its middle.
document.addEventListener("DOMContentLoaded", () => {
  const present = document.querySelector(".stage-row [aria-current]");
  if (!present) return;
  const row = present.parentElement;
  row.scrollLeft = present.offsetLeft - (row.clientWidth - present.offsetWidth) / 2;
});

// Once a stage has saved itself, what it holds isn't unsent input, and later edits begin from it.
document.addEventListener("answered", ({ detail: { tap, fresh, isShown } }) => {
  if (!isShown || !fresh.querySelector("[data-saved]")) return;
  fields.firstStates.clear();
  announce("finished", tap);
});
