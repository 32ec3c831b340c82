// Shows each tap at once, before the server has answered it.
document.addEventListener("queue-changed", ({ detail: { taps } }) => {
  for (const button of document.querySelectorAll("[data-waiting]")) delete button.dataset.waiting;
  for (const { button } of taps) button.dataset.waiting = Number(button.dataset.waiting ?? 0) + 1;
  for (const form of document.querySelectorAll("form[data-count]")) showCount(form);
  document.getElementById("waiting-picks")?.replaceChildren(...taps.filter(isPick).map(pickLine));

  // Draws a mark as it will be after the taps that wait.
  function showCount(form) {
    const { maximum } = form.dataset;
    let count = Number(form.dataset.count);
    for (const tap of taps.filter((each) => each.form === form)) {
      const { by = 0, to } = Object.fromEntries(tap.tapped);
      const amount = Math.max(0, Number(tap.body.get("amount")?.replace(/[,\s](?=\d{3})/g, "") || 1) || 0);
      count = Math.max(0, Math.min(Number(to ?? count + by * amount), maximum ?? Infinity));
    }
    const output = form.querySelector("output");
    const text = maximum ? `${count}/${maximum}` : String(count);
    if (output && output.textContent.trim() !== text) output.textContent = text;
    form.querySelectorAll(".box").forEach((box, index) => {
      box.setAttribute("aria-pressed", index < count);
      box.value = index < count ? index : index + 1;
    });
  }

  function isPick({ button }) {
    return button.name === "pick" || button.name === "add";
  }

  function pickLine({ button }) {
    const textContent = `${button.getAttribute("aria-label") ?? button.textContent} (sending…)`;
    return Object.assign(document.createElement("li"), { className: "muted", textContent });
  }
});
