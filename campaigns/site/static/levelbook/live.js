// Keeps a page up to date with what others do, without disturbing whoever is using it. A hidden tab hears nothing,
// and catches up when it is shown. The events are described in campaigns/pages/live_events.py.
//
// A list with data-rolls takes each new roll at its top, and keeps that many.
(() => {
  const RETRY_SECONDS = 3;
  const MAX_RETRY_SECONDS = 30;
  const { url, campaign, character } = document.currentScript.dataset;
  let { changeToken, played } = document.currentScript.dataset;
  const log = () => document.querySelector("[data-rolls]");
  // The last roll that this page has had, and those that came since it was fetched.
  let rollNumber = log()?.dataset.after;
  let newRolls = [];
  let failures = 0;
  let stream, retryTimer, isRefreshing;
  // Changes when the user's own request starts or is answered. A page that was fetched before that is out of date.
  let ownRequests = 0;
  document.addEventListener("htmx:beforeRequest", () => ownRequests++);
  document.addEventListener("htmx:afterSwap", () => ownRequests++);

  function listen() {
    stop();
    if (document.hidden || isRefreshing || !changeToken) return;
    const query = new URLSearchParams({
      seen: changeToken,
      ...(log() && { campaign, character, played, after: rollNumber }),
    });
    stream = new EventSource(`${url}?${query}`);
    stream.addEventListener("renew", listen);
    stream.addEventListener("open", () => (failures = 0));
    stream.addEventListener("error", () => listenAfter(Math.min(RETRY_SECONDS * ++failures, MAX_RETRY_SECONDS)));
    stream.addEventListener("changed", async () => {
      stop();
      isRefreshing = true;
      const seconds = await refresh().catch(() => RETRY_SECONDS);
      isRefreshing = false;
      listenAfter(seconds);
    });
    stream.addEventListener("roll", ({ data, lastEventId }) => {
      rollNumber = lastEventId;
      const roll = parse(data).querySelector("[data-roll]");
      if (log()?.matches("[data-without-own]") && roll.dataset.author === document.body.dataset.user) return;
      newRolls = [...newRolls, roll].slice(-log()?.dataset.rolls);
      showNewRolls();
    });
  }

  function stop() {
    stream?.close();
    clearTimeout(retryTimer);
  }

  function listenAfter(seconds) {
    stop();
    retryTimer = setTimeout(listen, seconds * 1000);
  }

  function showNewRolls() {
    const list = log();
    if (!list) return;
    for (const roll of newRolls.filter(({ id }) => !document.getElementById(id))) {
      const earlier = [...list.children].find((each) => Number(each.dataset.roll) < Number(roll.dataset.roll));
      list.insertBefore(roll.cloneNode(true), earlier ?? null);
    }
    for (const old of [...list.children].slice(list.dataset.rolls)) old.remove();
  }

  // Fetches the page again, and returns how many seconds to wait before listening.
  async function refresh() {
    const ownRequestsBefore = ownRequests;
    const response = await fetch(location.href, { headers: { "X-Live": "1" } });
    const page = parse(await response.text());
    const asksToSignIn = response.redirected && new URL(response.url).searchParams.has("next");
    if (response.status >= 500 || asksToSignIn || !page.getElementById("content")) return RETRY_SECONDS;
    if (ownRequests !== ownRequestsBefore || document.querySelector("[data-sending]")) return 0.3;
    const textBefore = document.getElementById("content").textContent;
    // Someone who is writing about a proposal may not notice that it has changed. Their form keeps the revision that
    // they read, so the server asks them to look again.
    const revisions = [...document.querySelectorAll("input[name=revision]")]
      .filter((input) => fields.within(input.form).some(fields.holdsInput))
      .map((input) => [input, input.value]);
    newRolls = [];
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
    }
    // A dice tray comes and goes with the right to roll, and otherwise keeps what it shows.
    const [tray, freshTray] = [document, page].map((each) => each.getElementById("tray"));
    if (!freshTray) tray?.remove();
    else if (tray && tray.dataset.state !== freshTray.dataset.state) morph(tray, freshTray);
    for (const [input, revision] of revisions) input.value = revision;
    if (document.getElementById("content").textContent !== textBefore) {
      // A message such as "Sent to the GM" was about the page as it stood.
      for (const message of document.querySelectorAll("[data-message].success")) message.remove();
    }
    // An error page has no token, and nothing more to hear.
    ({ changeToken, played } = page.querySelector("[data-change-token]")?.dataset ?? {});
    rollNumber = log()?.dataset.after;
    return 0;
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  // The answer to the user's own form may be older than a roll that came meanwhile.
  document.addEventListener("morphed", showNewRolls);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", stop);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
})();
