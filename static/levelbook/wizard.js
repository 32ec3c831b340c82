// Turns at once to those pages of the level-up form that are drawn, and lists the picks that are still being sent.
(() => {
  const form = () => document.getElementById("level-up");
  const shownField = () => form().elements.page_shown;
  const pageOf = (key) => form().querySelector(`section[data-page="${CSS.escape(key)}"]`);
  const isLoaded = (key) => pageOf(key)?.matches(":not([data-not-loaded])");
  const isWide = matchMedia("(min-width: 56rem)");
  const savesBoxes = (tap) => Boolean(tap.buttonId?.endsWith("-save"));
  const hasUnsentInput = () =>
    fields
      .within(form())
      .some((field) => !field.closest("#review") && fields.read(field) !== fields.readDefault(field));
  let current = shownField().value;
  // The answer to an earlier tap must not turn the page back.
  let turnedAt = 0;

  function show(key) {
    current = shownField().value = key;
    for (const part of form().querySelectorAll("[data-page]")) {
      part.classList.toggle("current", part.dataset.page === key);
    }
    for (const tab of form().querySelectorAll(".wizard-tabs button")) {
      if (tab.value === key) tab.setAttribute("aria-current", "step");
      else tab.removeAttribute("aria-current");
    }
  }

  // Brings the current page's tab into view, and on a laptop fills the room beside the review with the new sheet.
  function arrange() {
    const tab = document.getElementById(`tab-${current}`);
    tab.parentNode.scrollLeft = tab.offsetLeft - (tab.parentNode.clientWidth - tab.offsetWidth) / 2;
    if (current === "review" && isWide.matches) document.getElementById("preview")?.setAttribute("open", "");
  }

  function urlOfCurrent() {
    const url = new URL(location.href);
    url.searchParams.set("page", current);
    return url;
  }

  function arrive() {
    arrange();
    pageOf(current).focus({ preventScroll: true });
    const tabs = form().querySelector(".wizard-tabs");
    if (tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
    if (history.state?.page === current) return;
    // A reload stays on this page, and the browser's Back goes to the one before.
    const url = urlOfCurrent();
    url.hash = "";
    // Following a #fragment has made an entry already, which has no state.
    history[history.state ? "pushState" : "replaceState"]({ page: current }, "", url);
  }

  function turnTo(key) {
    turnedAt = fields.now();
    show(key);
    arrive();
  }

  function followFragment() {
    const target = document.getElementById(location.hash.slice(1));
    const key = target?.closest("[data-page]")?.dataset.page;
    if (!key || key === current) return;
    turnTo(key);
    target.focus();
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=page]");
    if (!button || !isLoaded(button.value)) return;
    // The server draws the new sheet. On a laptop it is all that the review's step adds.
    const showPreview = document.getElementById("show-preview");
    if (showPreview?.value === button.value && (button === showPreview || isWide.matches)) return;
    // The review says what is filled in but not picked, so the server must hear of any such input.
    if (button.value !== "review" || !hasUnsentInput()) event.preventDefault();
    turnTo(button.value);
  });

  document.addEventListener("morphed", ({ target, detail: { sent } }) => {
    if (!form() || !target.contains(form())) return;
    if (target !== form()) {
      // Another player of a shared sheet has changed the picks, which mustn't turn the page.
      show(isLoaded(current) ? current : shownField().value);
      return;
    }
    const [before, hasFormToShow] = [current, shownField().hasAttribute("data-has-form-to-show")];
    show(turnedAt > sent.time && !hasFormToShow && isLoaded(before) ? before : shownField().value);
    if (current !== before) arrive();
    if (hasFormToShow) pageOf(current).querySelector(".error")?.scrollIntoView({ block: "nearest" });
  });

  // Each queued change to the picks adds one to the draft's revision, so a tap behind them posts the revision that they
  // will lead to. The server refuses it if one of them failed, or if the picks changed in any other way.
  document.addEventListener("tapped", ({ detail: { tap, waiting } }) => {
    const earlier = waiting.at(-1);
    if (!earlier) return;
    const changesPicks = ["pick", "add", "take_back", "start_over"].includes(earlier.name) || savesBoxes(earlier);
    tap.body.revision = [String(Number(earlier.body.revision) + changesPicks)];
  });

  document.addEventListener("queue-changed", ({ detail: waiting }) => {
    const lines = waiting
      .filter(({ name }) => name === "pick" || name === "add")
      .map(({ label, emptied }) => [label, ...Object.values(emptied).slice(0, 1)].join(": "))
      .map((line) => createElement("li", { className: "muted", textContent: `${line} (sending…)` }));
    document.getElementById("waiting-picks")?.replaceChildren(...lines);
    if (lines.length) document.getElementById("submit")?.removeAttribute("aria-disabled");
  });

  // Of the disclosures that share a data-accordion, one is open at a time. One that shows an error stays open.
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (!target.open || !target.dataset.accordion) return;
      const group = target.closest("[data-page]").querySelectorAll(`[data-accordion="${target.dataset.accordion}"]`);
      const others = [...group].filter((each) => each !== target && each.open && !each.querySelector(".error"));
      for (const other of others) other.open = false;
      if (others.length) target.querySelector("summary").scrollIntoView({ block: "nearest" });
    },
    true,
  );

  document.documentElement.classList.add("turns-pages");
  addEventListener("hashchange", followFragment);
  addEventListener("popstate", ({ state }) => {
    if (!state || state.page === current) return;
    if (isLoaded(state.page)) turnTo(state.page);
    else document.getElementById(`tab-${state.page}`)?.click();
  });
  // A shared sheet's form is refreshed from its URL, which must name the page that the server is to draw.
  history.replaceState({ page: current }, "", document.getElementById("shared-picks") ? urlOfCurrent() : null);
  arrange();
  followFragment();
})();
