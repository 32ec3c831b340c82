// Scrolls a long row of stages so that the present one is in its middle.
document.addEventListener("DOMContentLoaded", () => {
  const present = document.querySelector(".stage-row [aria-current]");
  if (!present) return;
  const row = present.parentElement;
  row.scrollLeft = present.offsetLeft - (row.clientWidth - present.offsetWidth) / 2;
});
