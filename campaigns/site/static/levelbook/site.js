// Progressive enhancements. Every page works without them.

// Keep <details> open across an htmx swap.
let openDetailsIds = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  openDetailsIds = [...detail.target.querySelectorAll("details[id][open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of openDetailsIds) document.getElementById(id)?.setAttribute("open", "");
  enhance();
});

// htmx keeps the focus on a control that is still there. If it has gone, focus the one that took its place: find the
// nearest earlier control that survived the swap, and take the next.
const focusableControls = () =>
  [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary)")].filter(
    (control) => control.tabIndex >= 0 && control.checkVisibility?.(),
  );
const controlKey = (control) =>
  control.id || (control.matches("summary") && control.parentNode.id) || control.outerHTML;
let keysBeforeFocus = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const focused = detail.target.querySelector(":focus-visible");
  keysBeforeFocus = focused && focusableControls().slice(0, focusableControls().indexOf(focused)).map(controlKey);
});
document.addEventListener("htmx:afterSettle", () => {
  if (!keysBeforeFocus) return;
  if (document.activeElement === document.body) {
    const controls = focusableControls();
    const keys = controls.map(controlKey);
    const survivor = keysBeforeFocus.findLast((key) => keys.includes(key));
    controls[keys.indexOf(survivor) + 1]?.focus();
  }
  if (document.activeElement !== document.body) document.activeElement.scrollIntoView({ block: "nearest" });
  keysBeforeFocus = null;
});

// Drop the #fragment of a button's formaction. It restores the scroll position after a full page load, and a swap
// doesn't scroll.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = detail.path.split("#")[0] || location.pathname;
});

// When a request fails, leave the page as it is and show the cause that the server's error page gives.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 400) {
    const errorPage = new DOMParser().parseFromString(xhr.response, "text/html");
    showFailure(errorPage.getElementById("cause"));
  } else if (xhr.status) {
    document.getElementById("failure").hidden = true;
  }
});
document.addEventListener("htmx:sendError", () => showFailure());

function showFailure(cause) {
  document.getElementById("failure-cause").textContent = cause?.textContent ?? "Check your connection and try again.";
  document.getElementById("failure").hidden = false;
}

// In the level-up form, Enter presses the button of the step that is being typed.
document.addEventListener("keydown", (event) => {
  const button = event.target.closest("[data-step]")?.querySelector("button[name=add]");
  if (event.key === "Enter" && button && event.target.matches("input")) {
    event.preventDefault();
    button.click();
  }
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const fields = button?.matches("[data-edits-rows]") && button.closest("#sheet-fields");
  if (fields) {
    // Add or remove a row of the character form without loading the page again.
    event.preventDefault();
    htmx.ajax("post", location.pathname, { source: fields, target: fields, values: { [button.name]: button.value } });
  } else if (button?.dataset.copy) {
    // navigator.clipboard needs HTTPS, which a server on a home network may not have.
    document.getElementById(button.dataset.copy).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  } else if (button?.matches("[data-print]")) {
    print();
  }
});

// style.css floats a form's submit button once the form has been edited.
document.addEventListener("input", ({ target }) => target.form?.classList.add("edited"));

// Shows the buttons that need JavaScript, and preselects the browser's time zone.
function enhance() {
  for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of document.querySelectorAll("[data-local-zone]:not(:has([selected])) option")) {
    if (option.value === zone) option.selected = true;
  }
}
enhance();
