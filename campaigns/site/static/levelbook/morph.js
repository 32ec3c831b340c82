// Updates part of a page to match new HTML from the server, and keeps what the user has typed meanwhile.
//
// The morphing is our own because that of htmx 4.0.0-beta6, which django-htmx ships, doesn't serve. It matches
// elements without an id by tag alone, so a Withdraw button can become Accept, and it has no hook to keep an element
// that holds typed text. Making up for both takes about as much code as is here.

// Reads and writes what a field holds: a tick for a checkbox or a radio button, and otherwise its text.
const fields = {
  // A longer text is a pasted file.
  MAX_TYPED_LENGTH: 100_000,
  within: (root) => [...root.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select")],
  isTick: (field) => field.type === "checkbox" || field.type === "radio",
  read: (field) => (fields.isTick(field) ? field.checked : field.value),
  write(field, state) {
    // Writing the same text again would move the caret.
    if (fields.read(field) !== state) field[fields.isTick(field) ? "checked" : "value"] = state;
  },
  // A refused form comes back with what was typed as its defaults. One on a live page says so with data-refused. A text
  // box is taken to be such, unless it has data-shows-saved.
  holdsInput: (field) =>
    field.matches("[data-refused] *") ||
    fields.read(field) !== (field.matches("textarea:not([data-shows-saved])") ? "" : fields.readDefault(field)),
  // Returns what the server's HTML put in the field.
  readDefault(field) {
    if (field.matches("select")) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
    return fields.isTick(field) ? field.defaultChecked : field.defaultValue;
  },
};

// Makes `root` match `freshRoot`. If that answers a form, `sent` maps each of the form's fields to what it held when
// it was sent. A field that the user has edited since then keeps the edit, and any other takes the server's value.
function morph(root, freshRoot, sent = null) {
  const ACTION_ATTRIBUTES = ["name", "href", "action", "formaction"];
  const edits = fields
    .within(root)
    .map((field) => [field, fields.read(field)])
    .filter(([field, state]) => (sent?.has(field) ? state !== sent.get(field) : fields.holdsInput(field)));
  const freshIds = new Set([...freshRoot.querySelectorAll("[id]")].map(idOf));
  // Typed text that the new HTML has no field for. What holds it stays on the page.
  const orphans = edits.map(([field]) => field).filter((field) => !fields.isTick(field) && !freshIds.has(field.id));
  // An edit that wasn't sent still began from what its form said then, by which the server finds a clash.
  const beginnings = edits
    .map(([field]) => !sent?.has(field) && field.form?.elements[`initial-${field.name}`])
    .filter(Boolean)
    .map((input) => [input, input.value]);
  const focused = document.activeElement;

  morphElement(root, freshRoot);
  const kept = new Map(edits.map(([field, state]) => [successorOf(field), state]));
  for (const field of fields.within(root)) fields.write(field, kept.get(field) ?? fields.readDefault(field));
  for (const [input, value] of beginnings) input.value = value;
  if (focused !== document.activeElement) successorOf(focused)?.focus({ preventScroll: true });
  htmx.process(root);
  root.dispatchEvent(new CustomEvent("morphed", { bubbles: true, detail: { sent } }));

  // A form's `id` property may be one of its fields.
  function idOf(element) {
    return element.getAttribute("id");
  }

  function successorOf(element) {
    return element.isConnected ? element : document.getElementById(idOf(element));
  }

  // Returns what an old and a new element must share to count as the same. It includes what a control does, so that
  // one that is about to be tapped never turns into another, and a tick never moves to another value.
  function matchKey(element) {
    const value = element.matches("button, option, [type=checkbox], [type=radio]") && element.value;
    const action = [value, ...ACTION_ATTRIBUTES.map((name) => element.getAttribute(name))];
    return [element.nodeName, idOf(element) ?? action].join();
  }

  function morphElement(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      // Only the user closes a disclosure, and only the answer to their own form opens one.
      if (name === "open" && !(sent && (fresh.hasAttribute(name) || isDoneWith(old)))) continue;
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    }
    if (old.children.length || fresh.children.length) morphChildren(old, fresh);
    else if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
  }

  // A disclosure with data-closes is closed by the answer to its form, unless that has been typed in since.
  function isDoneWith(details) {
    const own = fields.within(details);
    return details.matches("[data-closes]") && own.every((field) => sent.get(field) === fields.read(field));
  }

  function morphChildren(old, fresh) {
    const matches = matchChildren(old, fresh);
    const matched = new Set(matches.values());
    // Text nodes have no state to lose, so they are all replaced.
    for (const node of [...old.childNodes]) if (!matched.has(node) && !mustStay(node)) node.remove();
    let next = old.firstChild;
    for (const freshChild of [...fresh.childNodes]) {
      const match = matches.get(freshChild);
      while (match && next && !matched.has(next)) next = next.nextSibling;
      if (match && match === next) next = next.nextSibling;
      else old.insertBefore(match ?? freshChild, next);
      if (match) morphElement(match, freshChild);
    }
  }

  // data-keep marks what the user's own request brought, and a live refresh knows nothing of.
  function mustStay(node) {
    return (!sent && node.matches?.("[data-keep]")) || orphans.some((field) => node.contains(field));
  }

  // Maps each new child to its old one. Children that hold the same id go together, and the rest pair off in order.
  function matchChildren(old, fresh) {
    const unmatched = new Map([...old.children].map((child) => [child, matchKey(child)]));
    const matches = new Map();
    for (const findMatch of [byIdWithin, byOrder]) {
      for (const child of fresh.children) {
        const match = !matches.has(child) && findMatch(child, matchKey(child));
        if (match && unmatched.delete(match)) matches.set(child, match);
      }
    }
    return matches;

    function byIdWithin(child, key) {
      for (const inner of child.querySelectorAll("[id]")) {
        let holder = document.getElementById(idOf(inner));
        while (holder && holder.parentNode !== old) holder = holder.parentNode;
        if (unmatched.get(holder) === key) return holder;
      }
    }

    function byOrder(child, key) {
      for (const [candidate, candidateKey] of unmatched) if (candidateKey === key) return candidate;
    }
  }
}
