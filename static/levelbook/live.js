// Keeps a visible page up to date with what others do. The events are described in campaigns/pages/live_events.py.
//
// A list with data-rolls takes each new roll at its top, and keeps that many. A page with one, or with
// data-shows-marks, hears of changes in play. The server is asked to draw a card with data-stays again if it holds
// input, or if that is "always".
(() => {
  const RETRY_SECONDS = 3;
  // The server sends an event more often than this, so a longer silence means that the connection is lost.
  const TIMEOUT_SECONDS = 30;
  const { url, campaign } = document.currentScript.dataset;
  let { seenChanges, played, character, table } = document.currentScript.dataset;
  const log = () => document.querySelector("[data-rolls]");
  // The last roll that this page has had, and those that came since it was fetched.
  let rollNumber = log()?.dataset.after;
  let newRolls = [];
  let failures = 0;
  let stream, retryTimer, isRefreshing, canStream;
  // Counts the user's own requests and answers. A refresh that overlaps one is out of date, and is discarded.
  let ownRequests = 0;
  document.addEventListener("htmx:beforeRequest", () => ownRequests++);
  document.addEventListener("htmx:afterSwap", () => ownRequests++);

  function listen() {
    stop();
    if (document.hidden || isRefreshing || !seenChanges) return;
    const query = new URLSearchParams({
      seen: seenChanges,
      ...(canStream && { stream: 1 }),
      ...(document.querySelector("[data-rolls], [data-shows-marks]") && { campaign, character, played }),
      ...(log() && { table, after: rollNumber }),
    });
    stream = new EventSource(`${url}?${query}`);
    let heardAt;
    expectMore();
    stream.addEventListener("alive", () => {
      heardAt ??= Date.now();
      expectMore();
    });
    stream.addEventListener("renew", () => {
      // Through a proxy that buffers, an answer's first and last events come together.
      canStream ||= Date.now() - heardAt > 1000;
      listen();
    });
    stream.addEventListener("open", () => (failures = 0));
    stream.addEventListener("error", () => listenAfter(Math.min(++failures, TIMEOUT_SECONDS)));
    stream.addEventListener("changed", async () => {
      stop();
      isRefreshing = true;
      const seconds = await refresh().catch(() => RETRY_SECONDS);
      isRefreshing = false;
      listenAfter(seconds);
    });
    stream.addEventListener("roll", ({ data, lastEventId }) => {
      rollNumber = lastEventId;
      const roll = parseHtml(data).querySelector("[data-roll]");
      if (log()?.matches("[data-without-own]") && roll.dataset.author === document.body.dataset.user) return;
      newRolls = [...newRolls, roll].slice(-log()?.dataset.rolls);
      showNewRolls();
    });
  }

  function expectMore() {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(() => {
      canStream = false;
      listen();
    }, TIMEOUT_SECONDS * 1000);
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
    const inUse = [
      ...all("[data-stays]")
        .flatMap(fields.within)
        .filter(fields.holdsInput)
        .map(({ id }) => id),
      ...forms.idsInUse(),
    ];
    const response = await fetch(location.href, {
      headers: { "X-Live": "1", "X-In-Use": inUse },
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    const page = parseHtml(await response.text());
    if (response.status >= 429 || !page.getElementById("content")) return RETRY_SECONDS;
    if (ownRequests !== ownRequestsBefore || document.querySelector("[data-sending]")) return 0.3;
    if (page.body.dataset.user !== document.body.dataset.user) {
      location.replace(response.url);
      return TIMEOUT_SECONDS;
    }
    document.title = page.title;
    const textBefore = document.getElementById("content").textContent;
    // A form with unsaved input keeps its old revision, so that the server asks the user to look again.
    const revisions = all("input[name=revision]")
      .filter((input) => fields.within(input.form).some(fields.holdsInput))
      .map((input) => [input, input.value]);
    newRolls = [];
    for (const region of all("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) morph(region, fresh);
    }
    // Remove the dice tray if the user can't roll any more. Otherwise update it only if its state has changed.
    const [tray, freshTray] = [document, page].map((each) => each.getElementById("tray"));
    if (!freshTray) tray?.remove();
    else if (tray && tray.dataset.state !== freshTray.dataset.state) morph(tray, freshTray);
    for (const [input, revision] of revisions) input.value = revision;
    if (document.getElementById("content").textContent !== textBefore) {
      // A message such as "Sent to the GM" may no longer be true of the new content.
      for (const message of all("[data-message].success")) message.remove();
    }
    // An error page isn't live, so it has nothing more to hear.
    ({ seenChanges, played, character, table } = page.querySelector("[data-seen-changes]")?.dataset ?? {});
    rollNumber = log()?.dataset.after;
    return 0;
  }

  const all = (selector) => [...document.querySelectorAll(selector)];

  // The answer to the user's own form may be older than a roll that came meanwhile.
  document.addEventListener("morphed", showNewRolls);
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", stop);
  addEventListener("online", listen);
  addEventListener("pageshow", listen);
})();
