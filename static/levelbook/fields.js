// Helpers for reading and writing fields and forms, which the other scripts share.
const fields = {
  // When each field was last edited, by `now`, which never gives the same time twice.
  editedAt: new WeakMap(),
  lastTime: 0,
  now: () => (fields.lastTime = Math.max(Date.now(), fields.lastTime + 1)),
  isEditedAfter: (field, time) => fields.editedAt.get(field) > time,
  within: (root) => [...root.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")],
  isTick: (field) => field.type === "checkbox" || field.type === "radio",
  isText: (field) => !fields.isTick(field) && !field.matches("select"),
  // Input in or inside data-minor, such as a roll's bonus, isn't worth a message when it is put back or lost.
  isMinor: (field) => field.closest("[data-minor]"),
  read: (field) => (fields.isTick(field) ? field.checked : field.value),
  write(field, state) {
    // Writing the same text again would move the caret.
    if (fields.read(field) !== state) field[fields.isTick(field) ? "checked" : "value"] = state;
  },
  // Returns whether the field has unsaved input. A refused form comes back with that input as its defaults, so it
  // counts if inside data-refused, as does any textarea's text unless it has data-shows-saved.
  holdsInput: (field) =>
    field.matches("[data-refused] *") ||
    fields.read(field) !== (field.matches("textarea:not([data-shows-saved])") ? "" : fields.readDefault(field)),
  // Returns what the server's HTML put in the field.
  readDefault(field) {
    if (field.matches("select")) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
    return fields.isTick(field) ? field.defaultChecked : field.defaultValue;
  },
  // Returns the hidden initial-NAME input, which holds the stored text that an edit of this field began from.
  initialOf: (field) => fields.isText(field) && field.form?.elements[`initial-${field.name}`],
  keyOf: (field) => [field.name, fields.isTick(field) && field.value, field.id].join(),
  // Returns what the field held when the page first had it.
  firstStates: new Map(),
  readFirst(field) {
    const key = forms.keyOf(field.form) + fields.keyOf(field);
    if (!fields.firstStates.has(key)) fields.firstStates.set(key, fields.readDefault(field));
    return fields.firstStates.get(key);
  },
};

const forms = {
  urlOf: (form) => (form.getAttribute("action") || location.pathname + location.search).split("#")[0],
  // keyOf returns a key that identifies a form, and is the same after a reload.
  keys: new WeakMap(),
  keyOf(form) {
    if (!forms.keys.has(form)) {
      const holder = form.closest("[id]") ?? form;
      const alike = [...holder.querySelectorAll("form")].filter((each) => forms.urlOf(each) === forms.urlOf(form));
      forms.keys.set(form, [forms.urlOf(form), holder.getAttribute("id"), alike.indexOf(form)].join());
    }
    return forms.keys.get(form);
  },
  find: (key, page = document) => [...page.forms].find((form) => forms.keyOf(form) === key),
  // Returns the ids of what the server must draw again though it otherwise wouldn't, such as a form that was fetched.
  idsInUse: () => [...document.querySelectorAll("[data-stays=always]")].map(({ id }) => id),
  // Returns the id of the link by which the form was fetched, if it was. The <summary> in its place has that id.
  // In a table it is in the heading of the form's row.
  linkIdOf(form) {
    for (let box = form.closest("details, tr"); box; box = box.parentNode.closest("details, tr")) {
      const summary = box.querySelector(":scope > summary[data-stays], :scope > th summary[data-stays]");
      if (summary) return summary.id;
    }
  },
  // Returns the values that the form would send under each name, without files.
  read(form) {
    const body = {};
    for (const [name, value] of new FormData(form)) if (typeof value === "string") (body[name] ??= []).push(value);
    return body;
  },
};

// Returns functions that load and save named JSON lists in this storage, separately for each user.
function listsIn(storage) {
  const keyOf = (name) => `${name} ${document.body.dataset.user}`;
  return {
    load: (name) => JSON.parse(storage.getItem(keyOf(name))) ?? [],
    save: (name, items) =>
      items.length ? storage.setItem(keyOf(name), JSON.stringify(items)) : storage.removeItem(keyOf(name)),
  };
}
const tabStorage = listsIn(sessionStorage);

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");
const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);

document.addEventListener("input", ({ target }) => fields.editedAt.set(target, fields.now()), true);
