// Small comforts. Every page works without them.

// A swap keeps open what the person had opened.
let opened = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  opened = [...detail.target.querySelectorAll("details[id][open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  enhance();
});

// htmx keeps the focus on a control that is still there. If it has gone, the focus goes to what took its place:
// the control after the last one above it that stayed.
const controls = () =>
  [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary)")].filter(
    (control) => control.tabIndex >= 0 && control.checkVisibility?.(),
  );
const signature = (control) => control.id || (control.matches("summary") && control.parentNode.id) || control.outerHTML;
let above = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const focused = detail.target.querySelector(":focus-visible");
  above = focused && controls().slice(0, controls().indexOf(focused)).map(signature);
});
document.addEventListener("htmx:afterSettle", () => {
  if (!above) return;
  if (document.activeElement === document.body) {
    const now = controls();
    const signatures = now.map(signature);
    const stayed = above.findLast((each) => signatures.includes(each));
    now[signatures.indexOf(stayed) + 1]?.focus();
  }
  if (document.activeElement !== document.body) document.activeElement.scrollIntoView({ block: "nearest" });
  above = null;
});

// A swap leaves the page where it is, so it needs no button's fragment to find its way back.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = detail.path.split("#")[0] || location.pathname;
});

// A request that fails says why, if the server's page does, and leaves this page as it is.
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 400) showFailure(new DOMParser().parseFromString(xhr.response, "text/html").getElementById("cause"));
  else if (xhr.status) document.getElementById("failure").hidden = true;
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
    // The character form gains or loses a row in place.
    event.preventDefault();
    htmx.ajax("post", location.pathname, { source: fields, target: fields, values: { [button.name]: button.value } });
  } else if (button?.dataset.copy) {
    // Not navigator.clipboard, which plain HTTP on a home network doesn't have.
    document.getElementById(button.dataset.copy).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  } else if (button?.matches("[data-print]")) {
    print();
  }
});

document.addEventListener("input", ({ target }) => target.form?.classList.add("edited"));

function enhance() {
  for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of document.querySelectorAll("[data-local-zone]:not(:has([selected])) option")) {
    if (option.value === zone) option.selected = true;
  }
}
enhance();
