// Deals numbers out to stats by tapping. Each stat's menu holds its number, and the buttons only show and set that.
(() => {
  const DOUBLE_TAP_MILLISECONDS = 350;
  // The number that the player lifted, from the row of numbers or from a stat. With none, the highest is next.
  let lifted = null;
  let last = {};

  // Returns the buttons of the numbers that no stat has.
  function freeTokens(dealing) {
    const given = [...dealing.querySelectorAll("select")].map(({ value }) => value);
    return [...dealing.querySelectorAll(".token")].filter(({ value }) => {
      return !given.includes(value) || !given.splice(given.indexOf(value), 1);
    });
  }

  const nextToken = (free) => free.find(({ value }) => value === lifted) ?? free[0];

  function draw() {
    const dealing = document.querySelector(".dealing");
    if (!dealing) return;
    const free = freeTokens(dealing);
    const next = nextToken(free);
    for (const token of dealing.querySelectorAll(".token")) {
      token.classList.toggle("given", !free.includes(token));
      token.setAttribute("aria-pressed", token === next);
      token.setAttribute("aria-label", `${token.textContent}${free.includes(token) ? "" : ", given"}`);
    }
    for (const menu of dealing.querySelectorAll("select")) {
      const slot = menu.parentNode.querySelector(".slot");
      slot.textContent = menu.value && menu.selectedOptions[0].text;
      slot.setAttribute("aria-label", `${menu.labels[0].textContent}: ${slot.textContent || "no number"}`);
    }
  }

  function give(menu, value) {
    menu.value = value;
    for (const name of ["input", "change"]) menu.dispatchEvent(new Event(name, { bubbles: true }));
  }

  // An empty stat takes the next number. A full one gives its own up, in exchange for one that was lifted.
  function tapStat(dealing, menu) {
    const had = menu.value;
    const next = nextToken(freeTokens(dealing));
    const takes = next && (!had || next.value === lifted);
    if (!takes && !had) return say("Every number is given. Tap a stat to take its number back.");
    lifted = had || null;
    give(menu, takes ? next.value : "");
    say(`${menu.labels[0].textContent}: ${takes ? next.textContent : "no number"}`);
  }

  // Tapping a number that is given takes it back from its stat.
  function tapToken(dealing, token) {
    lifted = token.value;
    if (freeTokens(dealing).some(({ value }) => value === lifted)) return;
    const menus = [...dealing.querySelectorAll("select")];
    give(
      menus.find(({ value }) => value === lifted),
      "",
    );
  }

  const say = (text) => (document.getElementById("announcer").textContent = text);

  document.addEventListener("click", ({ target, timeStamp }) => {
    const tapped = target.closest(".dealing :is(.token, .slot)");
    if (!tapped || (tapped === last.tapped && timeStamp - last.timeStamp < DOUBLE_TAP_MILLISECONDS)) return;
    last = { tapped, timeStamp };
    const dealing = tapped.closest(".dealing");
    if (tapped.matches(".token")) tapToken(dealing, tapped);
    else tapStat(dealing, tapped.parentNode.querySelector("select"));
    draw();
  });

  for (const name of ["DOMContentLoaded", "morphed", "change"]) document.addEventListener(name, draw);
  document.documentElement.classList.add("has-dealing");
})();
