// Keeps a page up to date with what others do, without disturbing whoever is using it.
//
// The morphing is our own because that of htmx 4.0.0-beta6, which django-htmx ships, doesn't serve. It matches
// elements without an id by tag alone, so a Withdraw button can become Accept, and it has no hook to keep an element
// that holds typed text. Making up for both takes about as much code as is here. That beta also loses track of a
// request that aborted another, so `hx-sync` lets a double tap through.
(() => {
  const { url, pollSeconds } = document.currentScript.dataset;
  let { changeToken } = document.currentScript.dataset;
  let isPolling = false;
  // Changes when the user's own request starts or is answered. A page that was fetched before that is out of date.
  let ownRequests = 0;
  document.addEventListener("htmx:beforeRequest", () => ownRequests++);
  document.addEventListener("htmx:afterSwap", () => ownRequests++);

  async function poll() {
    if (document.hidden || isPolling) return;
    isPolling = true;
    try {
      const response = await fetch(`${url}?seen=${changeToken}`, { redirect: "manual" });
      if (response.status === 200) await refresh(await response.text());
    } catch {
      // The network is down. The next poll tries again.
    } finally {
      isPolling = false;
    }
  }

  async function refresh(newToken) {
    const ownRequestsBefore = ownRequests;
    const response = await fetch(location.href, { headers: { "X-Live": "1" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const mayBeStale = ownRequests !== ownRequestsBefore || document.querySelector(".htmx-request");
    if (response.status >= 500 || mayBeStale) return;
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
      htmx.process(region);
    }
    changeToken = newToken;
  }

  const FIELDS = "input:not([type=hidden]), textarea, select";
  const ACTION_ATTRIBUTES = ["name", "href", "action", "formaction", "hx-post"];

  function hasTypedText(element) {
    const fields = [...element.querySelectorAll("input:not([type=hidden]), textarea")];
    return fields.some((field) => field.value !== field.defaultValue);
  }

  // Returns what an old and a new node must share to count as the same. It includes what a control does, so that
  // one that is about to be tapped, or has the focus, never turns into another.
  function matchKey(node) {
    const buttonValue = node.nodeName === "BUTTON" && node.value;
    const action = [buttonValue, ...ACTION_ATTRIBUTES.map((name) => node.getAttribute?.(name))];
    return [node.nodeName, node.getAttribute?.("id") ?? action].join();
  }

  // Updates `old` to match `fresh`. Nodes that stay are never moved, so they keep their focus, text and open state.
  function morph(old, fresh) {
    if (old.matches(FIELDS)) {
      // A checkbox's value names a revision, and a tick must not carry over to one that the user hasn't seen.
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
    let unmatched = [...old.children];
    if (!unmatched.length && !fresh.children.length) {
      if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
      return;
    }
    // Text nodes have no state to lose, so they are all replaced.
    for (const node of [...old.childNodes]) if (node.nodeType !== Node.ELEMENT_NODE) node.remove();
    for (const freshChild of [...fresh.childNodes]) {
      const index = unmatched.findIndex((node) => matchKey(node) === matchKey(freshChild));
      if (index < 0) {
        old.insertBefore(freshChild, unmatched[0] ?? null);
      } else {
        unmatched.slice(0, index).forEach(removeUnlessKept);
        morph(unmatched[index], freshChild);
        unmatched = unmatched.slice(index + 1);
      }
    }
    unmatched.forEach(removeUnlessKept);
  }

  function removeUnlessKept(node) {
    if (!node.matches("[data-keep]") && !hasTypedText(node)) node.remove();
  }

  setInterval(poll, pollSeconds * 1000);
  document.addEventListener("visibilitychange", poll);
})();
