// Shows each mark and each count of gear as it will be once the queued taps are answered.
document.addEventListener("queue-changed", ({ detail: waiting }) => {
  for (const form of document.querySelectorAll("form[data-count]")) {
    const { maximum } = form.dataset;
    let count = Number(form.dataset.count);
    for (const { value, body } of waiting.filter((tap) => !tap.isAnswered && tap.formKey === forms.keyOf(form))) {
      const amount = Math.max(0, Number(body.amount?.[0].replace(/[,\s](?=\d{3})/g, "") || 1) || 0);
      count = Math.max(0, Math.min(count + value * amount, maximum ?? Infinity));
    }
    const output = form.querySelector("output");
    const text = maximum ? `${count}/${maximum}` : String(count);
    if (output && output.textContent.trim() !== text) output.textContent = text;
    form.querySelectorAll(".box").forEach((box, index) => {
      box.setAttribute("aria-pressed", index < count);
      box.value = (index < count ? index : index + 1) - count;
    });
  }
});

// A roll is answered so fast that the second tap of a double tap would roll again, or buy what the tray then offers.
(() => {
  const DOUBLE_TAP_MILLISECONDS = 500;
  let last = null;

  document.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter: button, timeStamp } = event;
      if (!form.matches("#roll, #roll-formula")) return;
      const isSameTap = last && timeStamp - last.timeStamp < DOUBLE_TAP_MILLISECONDS;
      if (isSameTap && (button === last.button || button?.closest("#dice-result"))) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = { button, timeStamp };
      }
    },
    { capture: true },
  );
})();
