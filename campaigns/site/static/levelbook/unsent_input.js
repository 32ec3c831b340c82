// Keeps what is typed in any form in the tab's own storage until the server has it, so that a reload loses nothing.
//
// A field that saves itself names, in data-saved-in, the hidden field that holds the server's copy.
(() => {
  const storageKey = (page) => `input ${document.body.dataset.user} ${page}`;
  const load = (page) => JSON.parse(sessionStorage.getItem(storageKey(page)) ?? "[]");
  const pageFields = () =>
    [...document.forms]
      .filter((form) => form.getAttribute("method") !== "get" && !form.querySelector("[type=password], .password-box"))
      .flatMap(fields.within)
      .filter((field) => !field.readOnly && field.type !== "search" && field.value.length <= fields.MAX_TYPED_LENGTH);
  const savedCopyOf = (field) => document.getElementById(field.dataset.savedIn ?? "");
  // Several forms on a page may use one name, so a field's key includes the nearest id. Give such forms ids.
  const keyOf = (field) =>
    JSON.stringify([field.name, fields.isTick(field) && field.value, field.closest("[id]").getAttribute("id")]);

  // What a reload would put in each field.
  const loaded = new Map(pageFields().map((field) => [keyOf(field), fields.readDefault(field)]));

  function baselineOf(field) {
    return savedCopyOf(field)?.value ?? loaded.get(keyOf(field)) ?? (fields.isTick(field) ? false : "");
  }

  function store(page, unsent) {
    if (unsent.length) sessionStorage.setItem(storageKey(page), JSON.stringify(unsent));
    else sessionStorage.removeItem(storageKey(page));
  }

  function remember() {
    const unsent = pageFields()
      .map((field) => ({ key: keyOf(field), state: fields.read(field), baseline: baselineOf(field) }))
      .filter(({ state, baseline }) => state !== baseline);
    store(location.pathname, unsent);
    for (const field of document.querySelectorAll("[data-saved-in]")) showWhetherSaved(field);
  }

  function showWhetherSaved(field) {
    const isSaved = field.value === savedCopyOf(field).value;
    const text = isSaved ? field.value && "Saved." : "Not saved yet.";
    const status = document.getElementById(`${field.id}-status`);
    if (status.textContent !== text) status.textContent = text;
  }

  function restore() {
    const byKey = new Map(pageFields().map((field) => [keyOf(field), field]));
    const stored = load(location.pathname);
    const present = stored.filter(({ key }) => byKey.has(key));
    const restored = present.filter((unsent) => restoreField(byKey.get(unsent.key), unsent));
    const hasNewRows = restoreRows(stored.filter(({ key }) => !byKey.has(key)));
    for (const { key } of restored) {
      const field = byKey.get(key);
      for (let box = field.closest("details"); box; box = box.parentNode.closest("details")) box.open = true;
      for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
    }
    if (restored.length || hasNewRows) {
      document.getElementById("restored").hidden = false;
      setTimeout(() => (document.getElementById("restored").hidden = true), 6000);
    }
    if (!hasNewRows) remember();
  }

  // Puts the input back, and returns whether it did. If the server's value has changed meanwhile, that one stands,
  // but for a longer text, where both are kept.
  function restoreField(field, { state, baseline }) {
    const current = baselineOf(field);
    if (current === baseline) fields.write(field, state);
    else if (!field.matches("textarea") || current.includes(state)) return false;
    else fields.write(field, state.includes(current) ? state : `${state}\n\n${current}`);
    return true;
  }

  // Rows that were added, such as sheet.skills.3.key, aren't in a fresh page. The server draws them again.
  function restoreRows(missing) {
    const form = document.querySelector("[name=add_row]")?.form;
    const inRows = missing
      .map(({ key, state }) => [...JSON.parse(key), state])
      .filter(([name]) => /\.\d+\./.test(name));
    if (!form || !inRows.length) return false;
    const append = (tag, properties) => form.appendChild(Object.assign(document.createElement(tag), properties));
    for (const [name, tickValue, , state] of inRows)
      append("input", { type: "hidden", name, value: tickValue || state });
    form.requestSubmit(append("button", { name: "redraw", formNoValidate: true, hidden: true }));
    return true;
  }

  document.addEventListener("input", remember);
  document.addEventListener("morphed", ({ detail: { sent } }) => {
    for (const [field, text] of sent ?? []) {
      // The server put another device's text into its copy, which this field didn't take, as it was being typed in.
      // The next save must say that it began from what was sent, or it would delete that text.
      const copy = savedCopyOf(field);
      if (copy && copy.value === field.defaultValue && field.value !== copy.value) copy.value = text;
    }
    // A form that is saved in place shows what is stored now, and so would a reload.
    for (const field of pageFields().filter((each) => each.matches("[data-closes] *") && !fields.holdsInput(each))) {
      loaded.set(keyOf(field), fields.read(field));
    }
    remember();
  });
  document.addEventListener("submitted", ({ detail: { form, sent } }) => {
    for (const field of fields.within(form)) {
      const state = sent?.get(field) ?? fields.read(field);
      loaded.set(keyOf(field), state);
      if (savedCopyOf(field)) savedCopyOf(field).value = state;
    }
    remember();
  });
  // The server took what was sent, unless its answer still has that in a field.
  document.addEventListener("earlier-tap-answered", ({ detail: { page, body, answer } }) => {
    const isStillUnsent = ({ key, state }) => {
      const [name, tickValue] = JSON.parse(key);
      const wasSent = tickValue ? body.getAll(name).includes(tickValue) === state : body.getAll(name).includes(state);
      return !wasSent || [...answer.getElementsByName(name)].some((field) => fields.read(field) === state);
    };
    store(page, load(page).filter(isStillUnsent));
  });
  // After htmx has read the page, so that a field that saves itself hears the event.
  addEventListener("load", restore);
})();
