// Keeps what is typed in any form in the tab's storage until the server has it, so that a reload loses nothing.
// What can't go back into its field is shown instead.
(() => {
  // Several times the largest game as text. A longer one is a pasted file, and could fill the tab's storage.
  const MAX_KEPT_LENGTH = 500_000;
  const pageUrl = () => location.pathname + location.search;
  const pageForms = () =>
    [...document.forms].filter((form) => form.getAttribute("method") !== "get" && !form.querySelector(".password-box"));
  const keptFields = (form) =>
    fields
      .within(form)
      .filter((field) => !field.readOnly && !["search", "password"].includes(field.type))
      // A picker's tick is sent as a tap when it is made, and taps are kept until they are answered.
      .filter((field) => !field.matches(".pick-boxes *") && field.value.length <= MAX_KEPT_LENGTH);
  const baselineOf = (field) => fields.initialOf(field)?.value ?? fields.readFirst(field);
  // A form with rows has other fields after a reload, so the server is asked to draw it again.
  const shapeOf = (form) =>
    form.querySelector("[name=add_row], [name=redraw]") ? keptFields(form).map(fields.keyOf).join() : "";
  const firstShapes = new Map(pageForms().map((form) => [forms.keyOf(form), shapeOf(form)]));
  // For each form, the time up to which the server has saved its input.
  const finishedAt = new Map();
  const beingRedrawn = new Set();
  // A form that is sending a file. Its input is kept until a page comes whose form has data-has-upload.
  let uploadingKey;
  // Each field that was filled in again, with the time of its edit.
  const restored = new Map();
  // The input of each form that has left the page, in case it comes back.
  const displaced = new Map();
  let shownKeys = [];
  let isRestored = false;

  function remember() {
    if (!isRestored) return;
    const stored = new Map(tabStorage.load("input"));
    // morph.js has shown the text of a form that has left the page.
    for (const formKey of shownKeys.filter((each) => !beingRedrawn.has(each))) {
      if (stored.has(formKey) && !forms.find(formKey)) displaced.set(formKey, stored.get(formKey));
      stored.delete(formKey);
    }
    shownKeys = pageForms().map(forms.keyOf);
    for (const form of pageForms()) {
      const formKey = forms.keyOf(form);
      if (beingRedrawn.has(formKey)) continue;
      const inputs = keptFields(form).filter((field) => fields.read(field) !== baselineOf(field));
      const time = Math.max(0, ...fields.within(form).map((field) => fields.editedAt.get(field) ?? 0));
      const shape = shapeOf(form);
      const hasChanged = inputs.length || shape !== (firstShapes.get(formKey) ?? shape);
      const sent = {
        body: shape && forms.read(form),
        isUploading: formKey === uploadingKey,
        linkId: forms.linkIdOf(form),
      };
      if (!hasChanged || time <= finishedAt.get(formKey)) stored.delete(formKey);
      else stored.set(formKey, { url: pageUrl(), time, shape, ...sent, inputs: inputs.map(pack) });
    }
    tabStorage.save("input", [...stored]);
    for (const status of document.querySelectorAll(".save-status")) showWhetherSaved(status);
  }

  function pack(field) {
    const time = fields.editedAt.get(field);
    const shown = fields.isTick(field)
      ? field.labels[0]?.textContent.replace(/\s+/g, " ").trim()
      : (field.selectedOptions?.[0]?.text ?? field.value);
    const [key, state, baseline] = [fields.keyOf(field), fields.read(field), baselineOf(field)];
    return { key, name: field.name, state, baseline, time, text: time && !fields.isMinor(field) && shown };
  }

  function showWhetherSaved(status) {
    const field = status.parentNode.querySelector("textarea");
    const text = field.value === baselineOf(field) ? field.value && "Saved." : "Not saved yet.";
    if (status.textContent !== text) status.textContent = text;
  }

  // Puts back the page's input or, with `fetchedId`, that of the forms which this link has just fetched.
  function restore(fetchedId) {
    const texts = [];
    restored.clear();
    const elsewhere = tabStorage
      .load("input")
      .filter(([formKey, { url, shape, body, inputs, isUploading, linkId }]) => {
        if (fetchedId && !(linkId === fetchedId && beingRedrawn.delete(formKey))) return true;
        const form = forms.find(formKey);
        const link = !form && !fetchedId && url === pageUrl() && document.querySelector(`a[id="${linkId}"]`);
        if (link) {
          beingRedrawn.add(formKey);
          sending.fetchForm(link);
          return true;
        }
        if (!form && url !== pageUrl()) return true;
        if (isUploading && form?.matches("[data-has-upload]")) return false;
        const left = inputs.filter((input) => !form || !restoreField(form, input));
        if (form && shape && shapeOf(form) && shape !== shapeOf(form)) {
          beingRedrawn.add(formKey);
          sending.redraw(form, body);
          return true;
        }
        texts.push(...left.map(({ text }) => text).filter(Boolean));
      });
    tabStorage.save("input", elsewhere);
    // Only now, since a form that refreshes itself is sent at the first of these events.
    for (const [field, time] of restored) {
      for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
      fields.editedAt.set(field, time);
    }
    if (![...restored.keys()].every(fields.isMinor)) sayRestored();
    if (texts.length) announce("failed", { message: "The page changed, and has no place for what you typed:", texts });
    isRestored = true;
    remember();
  }

  // Fills in each form that has come back to the page, as when the GM stops holding a sheet.
  function restoreDisplaced() {
    for (const [formKey, { time, inputs }] of displaced) {
      const form = forms.find(formKey);
      if (!form) continue;
      displaced.delete(formKey);
      if (time <= finishedAt.get(formKey)) continue;
      restored.clear();
      const texts = inputs.filter((input) => restoreField(form, input)).map(({ state }) => state);
      for (const [field, editedAt] of restored) fields.editedAt.set(field, editedAt);
      announce("put-back", { texts });
    }
  }

  // Puts saved input back in its field, and returns whether it could. It can't if the field's stored value has changed
  // meanwhile, unless the field has an initial-NAME input by which the server can find the conflict.
  function restoreField(form, { key, state, baseline, time }) {
    const field = keptFields(form).find((each) => fields.keyOf(each) === key);
    if (!field || state === baselineOf(field)) return Boolean(field);
    if (fields.initialOf(field)) fields.initialOf(field).value = baseline;
    if (baseline !== baselineOf(field)) return false;
    fields.write(field, state);
    // A disclosure with data-waits-folded would cover the page.
    for (let box = field.closest("details"); box; box = box.parentNode.closest("details"))
      box.open ||= !box.matches("[data-waits-folded]");
    restored.set(field, time);
    return true;
  }

  // The message stays until the person goes on, so that there is time to discard what came back.
  const restoredMessage = document.getElementById("restored");
  const sayRestored = () => (restoredMessage.hidden = false);
  for (const name of ["beforeinput", "click"])
    document.addEventListener(name, ({ isTrusted }) => (restoredMessage.hidden ||= isTrusted));
  restoredMessage.querySelector("button").addEventListener("click", () => {
    isRestored = false;
    const elsewhere = tabStorage.load("input").filter(([formKey]) => !forms.find(formKey));
    tabStorage.save("input", elsewhere);
    // Firefox would fill the fields in again after a reload.
    location.replace(pageUrl());
  });

  document.addEventListener("morphed", restoreDisplaced);
  for (const name of ["input", "tapped", "morphed"]) document.addEventListener(name, remember);
  document.addEventListener("uploading", ({ detail }) => {
    uploadingKey = detail.formKey;
    remember();
  });
  document.addEventListener("finished", ({ detail: { formKey, time } }) => {
    finishedAt.set(formKey, time);
    tabStorage.save(
      "input",
      tabStorage.load("input").filter(([key, unsent]) => key !== formKey || unsent.time > time),
    );
  });
  document.addEventListener("answered", ({ detail: { tap, savedNames, isShown } }) => {
    if (tap.linkId) return restore(tap.linkId);
    if (isShown && tap.name === "redraw" && beingRedrawn.delete(tap.formKey)) sayRestored();
    // The form may be on another page.
    const stored = new Map(tabStorage.load("input"));
    const unsent = stored.get(tap.formKey) ?? { inputs: [] };
    for (const input of unsent.inputs) if (savedNames.includes(input.name)) input.baseline = tap.body[input.name]?.[0];
    unsent.inputs = unsent.inputs.filter(({ state, baseline }) => state !== baseline);
    tabStorage.save("input", [...stored]);
    remember();
  });
  // After htmx has read the page, so that a field that saves itself hears the event.
  document.addEventListener("DOMContentLoaded", () => restore());
})();
