// Progressive enhancements. Every page works without them.

// If an answer removes the focused control, focus the one after the nearest earlier control that is still there.
const focusableControls = () =>
  [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary)")].filter(
    (control) => control.tabIndex >= 0 && isShown(control),
  );
// What a closed disclosure holds may still have a size, and Safari before 17.4 has no checkVisibility().
const isShown = (control) =>
  control.getClientRects().length > 0 && !control.closest("details:not([open]) > :not(summary)");
let controlsBeforeFocus = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const focused = detail.target.querySelector(":focus-visible");
  controlsBeforeFocus = focused && focusableControls().slice(0, focusableControls().indexOf(focused));
});
document.addEventListener("htmx:afterSettle", () => {
  if (!controlsBeforeFocus) return;
  if (document.activeElement === document.body) {
    const controls = focusableControls();
    const survivor = controlsBeforeFocus.findLast((control) => controls.includes(control));
    controls[controls.indexOf(survivor) + 1]?.focus();
  }
  if (document.activeElement.matches("button, summary")) document.activeElement.scrollIntoView({ block: "nearest" });
  controlsBeforeFocus = null;
});

// Run a picker's search shortly after the user stops typing.
let searchTimer;
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-picker] [type=search]")) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => target.closest("[data-picker]")?.querySelector("[data-find]").click(), 350);
});
document.addEventListener("submit", () => clearTimeout(searchTimer));

// Move a search for characters to tick to the top, so that what it found is in view above a phone's keyboard.
document.addEventListener("answered", ({ detail: { tap } }) => {
  if (tap.value === "find") document.activeElement.closest("#ticks")?.scrollIntoView();
});

// A fetched form that is there to be typed in gets the cursor, unless the person has gone on to type elsewhere.
document.addEventListener("answered", ({ detail: { tap } }) => {
  const details = tap.linkId && document.getElementById(tap.linkId)?.closest("details");
  if (!details || fields.within(document).some((field) => fields.isEditedAfter(field, tap.time))) return;
  const [first] = fields.within(details);
  if (first?.matches("textarea, :invalid")) first.focus();
});

// Enter presses a picker's Find, or in the level-up form the button of the step that is being typed.
// Inside data-enter-moves-on, where the rest of the form is still to be filled in, it goes to the next control.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  const button =
    event.target.closest("[data-picker]")?.querySelector("[data-find]") ??
    event.target.closest("[data-step]")?.querySelector("button[name=add]") ??
    event.target.closest("[data-enter-redraws]")?.querySelector("button[name=redraw]");
  if (button) {
    event.preventDefault();
    button.click();
  } else if (event.target.closest("[data-enter-moves-on]")) {
    event.preventDefault();
    const controls = focusableControls();
    controls[controls.indexOf(event.target) + 1].focus();
  }
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.copy) {
    // navigator.clipboard needs HTTPS, which a server on a home network may not have.
    document.getElementById(button.dataset.copy).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  } else if (button?.matches("[data-print]")) {
    print();
  } else if (button?.matches("[data-back]")) {
    history.back();
  } else if (button?.matches("[data-reload]")) {
    location.reload();
  }
});

// On an iPhone's home screen a file would take the page's place, with no Back button. So it is fetched, and then saved.
// A link to anything but a page has `download`, or else a `type`.
document.addEventListener("click", async (event) => {
  const link = navigator.standalone && event.target.closest("a[download], a[type]");
  if (!link) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  try {
    const answer = await fetch(link.href);
    if (!answer.ok || answer.redirected) return location.assign(link.href);
    const [, name] = /filename(?:="|\*=utf-8'')([^"]*)/.exec(answer.headers.get("Content-Disposition")) ?? ["", ""];
    const file = { href: URL.createObjectURL(await answer.blob()), download: decodeURIComponent(name) };
    Object.assign(document.createElement("a"), file).click();
  } catch {
    announce("failed", { message: "The file didn't arrive. Check the connection, and try again.", texts: [] });
  } finally {
    link.removeAttribute("aria-busy");
  }
});

// style.css floats a form's submit button once the form has been edited.
document.addEventListener("input", ({ target }) => target.form?.classList.add("edited"));

// The server words times in this zone: see campaigns/players/time_zones.py.
const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `time_zone=${deviceZone};path=/;samesite=lax`;

// Shows the buttons that need JavaScript, and preselects the browser's time zone.
function enhance() {
  for (const button of document.querySelectorAll("[data-copy], [data-print], [data-reload]")) button.hidden = false;
  for (const button of document.querySelectorAll("[data-back]")) button.hidden = history.length < 2;
  for (const menu of document.querySelectorAll("[data-local-zone]")) {
    const option = [...menu.options].find(({ value }) => value === deviceZone);
    if (option && !menu.querySelector("[selected]")) option.defaultSelected = true;
  }
}
enhance();
document.addEventListener("morphed", enhance);
