// Saves a picker's ticks as they are made, by pressing its Save button.
(() => {
  const unsaved = new Set();

  function save(picker) {
    unsaved.delete(picker);
    picker.querySelector(".save-boxes").click();
  }

  document.addEventListener("change", ({ target }) => {
    const picker = target.closest(".pick-boxes");
    if (!picker || !fields.isTick(target)) return;
    // Arrow keys choose each radio button on the way to the one that is wanted, so those wait until the focus leaves.
    if (target.type === "radio" && target.matches(":focus-visible")) unsaved.add(picker);
    else save(picker);
  });

  document.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget?.type !== "radio") unsaved.forEach(save);
  });

  // A picker that is given a new page of rows begins at its top.
  document.addEventListener("click", ({ target }) => {
    target.closest(".pick-boxes .pager button")?.closest(".pick-boxes").scrollIntoView({ block: "start" });
  });

  document.documentElement.classList.add("saves-boxes");
})();
