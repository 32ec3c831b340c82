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

// Only a roll that is new to the page tumbles. The tray's folds when the player goes on, and stays so over a reload.
document.addEventListener("DOMContentLoaded", () => {
  const rolls = () => [...document.querySelectorAll(".roll[id]")];
  const inTray = () => document.querySelector("#tray details.roll");
  const seen = new Set(rolls().map(({ id }) => id));
  new MutationObserver(() => {
    for (const roll of rolls().filter(({ id }) => !seen.has(id))) {
      seen.add(roll.id);
      roll.classList.add("just-rolled");
    }
  }).observe(document.body, { childList: true, subtree: true });

  function fold(roll) {
    roll.open = false;
    roll.classList.remove("just-rolled");
    tabStorage.save("folded", [roll.id]);
  }

  document.addEventListener("click", ({ target }) => {
    const roll = inTray();
    const isGoingOn = target.closest(
      "#sheet-page :is(button, input, textarea, summary, [data-fetches]):not([form=roll])",
    );
    // What the roll earned stays in sight until it is taken.
    if (!isGoingOn || !roll?.open || roll.querySelector("[name=take]")) return;
    // The page would get shorter, and might move under the finger.
    document.documentElement.style.minHeight = `${scrollY + innerHeight}px`;
    fold(roll);
  });
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target === inTray()) target.open ? tabStorage.save("folded", []) : fold(target);
    },
    true,
  );
  // A link to a roll names it in the address, and shows it open.
  if (!location.search && tabStorage.load("folded").includes(inTray()?.id)) inTray().open = false;
});
