// Keeps a page up to date with what others do, without disturbing whoever is using it.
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
    const mayBeStale = ownRequests !== ownRequestsBefore || document.querySelector("[data-sending]");
    if (response.status >= 500 || mayBeStale) return;
    const textBefore = document.getElementById("content").textContent;
    // Someone who is writing about a proposal may not notice that it has changed. Their form keeps the revision that
    // they read, so the server asks them to look again.
    const revisions = [...document.querySelectorAll("input[name=revision]")]
      .filter((input) => fields.within(input.form).some(fields.holdsInput))
      .map((input) => [input, input.value]);
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
    }
    for (const [input, revision] of revisions) input.value = revision;
    if (document.getElementById("content").textContent !== textBefore) {
      // A message such as "Sent to the GM" was about the page as it stood.
      for (const message of document.querySelectorAll("[data-message].success")) message.remove();
    }
    changeToken = newToken;
  }

  setInterval(poll, pollSeconds * 1000);
  document.addEventListener("visibilitychange", poll);
})();
