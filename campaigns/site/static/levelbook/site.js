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

// A request that fails says so, and leaves the page as it is.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status) document.getElementById("connection").hidden = detail.xhr.status < 400;
});
document.addEventListener("htmx:sendError", () => {
  document.getElementById("connection").hidden = false;
});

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

function enhance() {
  for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of document.querySelectorAll("[data-local-zone]:not(:has([selected])) option")) {
    if (option.value === zone) option.selected = true;
  }
}
enhance();
