// Keeps a page up to date with what others do, without disturbing whoever is using it.
(() => {
  const EVERY_MS = 3000;
  const { url } = document.currentScript.dataset;
  let { changeToken } = document.currentScript.dataset;
  let busy = false;
  // Counts this person's own requests, whose answers are newer than a page fetched before them.
  let ownRequests = 0;
  for (const event of ["htmx:beforeRequest", "htmx:afterSwap"]) document.addEventListener(event, () => ownRequests++);

  async function poll() {
    if (document.hidden || busy) return;
    busy = true;
    try {
      const answer = await fetch(`${url}?seen=${changeToken}`, { redirect: "manual" });
      if (answer.status === 200) await refresh(await answer.text());
    } catch {
      // Off the network for now. The next poll tries again.
    } finally {
      busy = false;
    }
  }

  async function refresh(newToken) {
    const before = ownRequests;
    const answer = await fetch(location.href, { headers: { "X-Live": "1" } });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (answer.status >= 500 || before !== ownRequests || document.querySelector(".htmx-request")) return;
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
      htmx.process(region);
    }
    changeToken = newToken;
  }

  const FIELDS = "input:not([type=hidden]), textarea, select";
  const holdsTyping = (node) =>
    [...node.querySelectorAll("input:not([type=hidden]), textarea")].some((field) => field.value !== field.defaultValue);
  // What a control does is part of its identity, so that one under a thumb or the focus never turns into another.
  const DOES = ["name", "href", "action", "formaction", "hx-post"];
  const whatItDoes = (node) => [node.nodeName === "BUTTON" && node.value, ...DOES.map((name) => node.getAttribute?.(name))];
  const identity = (node) => [node.nodeName, node.getAttribute?.("id") ?? whatItDoes(node)].join();

  // Makes `old` like `fresh`. Nodes that stay are never moved, so they keep their focus, text and open state.
  function morph(old, fresh) {
    if (old.matches(FIELDS)) {
      // A tick was for the version that was shown, so it doesn't carry over to another.
      if (old.type === "checkbox" && old.value !== fresh.value) old.replaceWith(fresh);
      return;
    }
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      if (name === "open" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
      if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
      else old.removeAttribute(name);
    }
    morphChildren(old, fresh);
  }

  function morphChildren(old, fresh) {
    let rest = [...old.children];
    if (!rest.length && !fresh.children.length) {
      if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
      return;
    }
    // Text has no state to lose, so it is simply laid again around the elements.
    for (const node of [...old.childNodes]) if (node.nodeType !== Node.ELEMENT_NODE) node.remove();
    for (const wanted of [...fresh.childNodes]) {
      const index = rest.findIndex((node) => identity(node) === identity(wanted));
      if (index < 0) {
        old.insertBefore(wanted, rest[0] ?? null);
      } else {
        rest.slice(0, index).forEach(retire);
        morph(rest[index], wanted);
        rest = rest.slice(index + 1);
      }
    }
    rest.forEach(retire);
  }

  function retire(node) {
    if (!node.matches("[data-keep]") && !holdsTyping(node)) node.remove();
  }

  setInterval(poll, EVERY_MS);
  document.addEventListener("visibilitychange", poll);
})();
