// Sends every form, one request at a time and in the order of the taps. A request that gets no answer is sent again
// under the same key, by which the server knows a repeat: see campaigns/common/repeated_posts.py.
//
// A template can say three things:
//   data-answer-target  on the element that a form's answer is morphed into. Without a nearer one, it is <main>.
//   data-repeats        on a button, or around several, if each quick tap counts. Otherwise a double tap is one.
//   data-read-at-tap    on a form whose fields belong to one tap, as a roll's modifier does. Otherwise they are read
//                       when the request's turn comes.
(() => {
  // The fields that name what the user saw. They are read at the tap, and the others when the request's turn comes.
  const SEEN_FIELDS = ["revision", "seen", "reviewed"];
  const ROW_BUTTONS = ["add_row", "remove_row", "redraw", "browse", "choose"];
  const GATEWAY_STATUSES = [502, 504];
  const MAX_RETRY_SECONDS = 8;
  const STORAGE_KEY = `taps ${document.body.dataset.user}`;
  const main = document.querySelector("main");

  // The first request is the one being sent.
  const queue = [];
  let isLeaving = false;
  let formSentByBrowser = null;
  // The tap whose redirect is being followed. Tapping it again only tries that page again, unless the form is edited.
  let redirected = null;
  document.addEventListener("input", () => (redirected = null));

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.getAttribute("method") === "get" || isLeftToBrowser(form)) return;
    event.preventDefault();
    const repeats = Boolean(button?.closest("[data-repeats]"));
    if (!repeats && queue.some((request) => request.key && request.form === form && request.button === button)) return;
    if (redirected?.form === form && redirected.button === button) return leaveFor(redirected.url);
    const atTap = new FormData(form);
    const target = form.closest("[data-answer-target]");
    const request = {
      form,
      button,
      target,
      url: (button?.getAttribute("formaction") ?? "").split("#")[0] || form.getAttribute("action") || pageUrl(),
      key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
      tapped: [
        ...SEEN_FIELDS.map((name) => [name, atTap.get(name)]),
        ...(button?.name ? [[button.name, button.value]] : []),
      ],
      repeats,
    };
    if (form.matches("[data-read-at-tap]")) readForm(request);
    enqueue(request);
  });

  // An element with hx-trigger refreshes itself from its form. That waits its turn too, and needs no key.
  document.addEventListener("htmx:confirm", (event) => {
    const { elt, target, path } = event.detail;
    if (elt === document.body) return;
    event.preventDefault();
    if (queue.some((request) => request.target === target && !request.key && !request.body)) return;
    enqueue({ form: elt.closest("form"), target, url: path, tapped: [] });
  });

  // The browser sends passwords, so that a password manager sees them, and files, which may take minutes.
  function isLeftToBrowser(form) {
    const hasFile = [...form.querySelectorAll("[type=file]")].some((input) => input.files.length);
    const hasPastedFile = fields.within(form).some((field) => field.value.length > fields.MAX_TYPED_LENGTH);
    const isLeft = form === formSentByBrowser || hasFile || hasPastedFile || form.querySelector(".password-box");
    formSentByBrowser = null;
    if (isLeft) announce("submitted", { form });
    return isLeft;
  }

  function enqueue(request) {
    queue.push(request);
    showQueue();
    if (queue.length === 1) sendAll();
  }

  async function sendAll() {
    while (queue.length) {
      const request = queue[0];
      for (let seconds = 1; !(await tryToSend(request)); seconds = Math.min(seconds * 2, MAX_RETRY_SECONDS)) {
        showQueue({ isOffline: true });
        await waitForNetwork(seconds);
      }
      request.isAnswered = true;
      // Later taps wait for the next page, unless that never comes.
      if (isLeaving) await pause(10);
      isLeaving = false;
      queue.shift();
      showQueue({ isOffline: false });
    }
  }

  // Returns whether the server answered.
  async function tryToSend(request) {
    readForm(request);
    const target = request.target?.isConnected ? request.target : null;
    try {
      await htmx.ajax("post", request.url, {
        source: document.body,
        target: target ?? document.body,
        swap: target ? "morph" : "none",
        values: request.body,
        headers: { "HX-Target": request.targetId, ...(request.key && { "Idempotency-Key": request.key }) },
      });
    } catch {
      return false;
    }
    return !GATEWAY_STATUSES.includes(request.status);
  }

  // Fixes the request's body, which every retry then repeats.
  function readForm(request) {
    if (request.body) return;
    request.body = new FormData(request.form);
    for (const [name, value] of request.tapped) {
      if (value === null) request.body.delete(name);
      else request.body.set(name, value);
    }
    for (const input of request.form.querySelectorAll("[type=file]")) request.body.delete(input.name);
    request.sent = new Map(fields.within(request.form).map((field) => [field, fields.read(field)]));
    request.targetId = request.target.getAttribute("id");
  }

  // Each kind of answer but the one that htmx then morphs into the target.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    const request = queue[0];
    const header = xhr.getResponseHeader("HX-Redirect");
    const redirect = header && new URL(header, location.href).href;
    request.status = xhr.status;
    document.getElementById("failure").hidden = true;
    if (GATEWAY_STATUSES.includes(xhr.status)) {
      // A proxy couldn't reach the server, so this is sent again.
    } else if (xhr.status >= 400) {
      showFailure(parse(xhr.response).getElementById("cause"));
    } else if (!request.form) {
      finishEarlierTap(request, xhr.response, redirect);
    } else if (redirect) {
      if (!asksToSignIn(redirect)) announce("submitted", request);
      redirected = { form: request.form, button: request.button, url: redirect };
      leaveFor(redirect);
    } else if (request.target === main && new URL(request.url, location.href).pathname !== location.pathname) {
      // The answer is a page at another URL, so nothing has changed. Let the browser ask for it.
      isLeaving = true;
      formSentByBrowser = request.form;
      request.form.requestSubmit(request.button);
    } else {
      return;
    }
    event.preventDefault();
  });

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      const { sent, button, targetId } = queue[0];
      const fresh = fragment.getElementById(targetId);
      if (!fresh) {
        // Something other than Levelbook answered, such as a Wi-Fi's sign-in page.
        showFailure(null);
        return [];
      }
      const hadAutofocus = new Set(target.querySelectorAll("[autofocus]"));
      const wasTyping = [...sent].some(([field, state]) => fields.read(field) !== state);
      morph(target, fresh, sent);
      if (target === main && !ROW_BUTTONS.includes(button?.name)) {
        // As after a page load, since the preview or the errors are at the top.
        if (!wasTyping) main.focus();
        scrollTo(0, 0);
      } else if (!wasTyping) {
        [...target.querySelectorAll("[autofocus]")].find((field) => !hadAutofocus.has(field))?.focus();
      }
      return [];
    },
  });

  // Deals with the answer to a tap that an earlier page left waiting.
  function finishEarlierTap({ page, body }, html, redirect) {
    if (redirect && asksToSignIn(redirect)) return leaveFor(redirect);
    const answer = parse(html);
    const refusal = answer.querySelector(".error[role=alert]:not([hidden])");
    if (refusal) return showFailure(refusal);
    announce("earlier-tap-answered", { page, body, answer });
    // If it was this same page, that is out of date now.
    if (page === location.pathname && !queue[1]?.page) leaveFor(redirect ?? location.href);
  }

  function leaveFor(url) {
    // Another tap on a form that is done with must not be sent.
    const isSpent = ({ form, repeats, target }) => !repeats && form && (form === queue[0].form || target === main);
    queue.splice(1, Infinity, ...queue.slice(1).filter((request) => !isSpent(request)));
    const isThisPage = url.split("#")[0] === location.href.split("#")[0];
    isLeaving = true;
    if (!isThisPage) return location.assign(url);
    // Going to a #fragment of this page wouldn't load it.
    history.replaceState(null, "", url);
    history.scrollRestoration = "manual";
    location.reload();
  }

  function showFailure(cause) {
    document.getElementById("failure-cause").textContent = cause?.textContent ?? "Try again in a moment.";
    document.getElementById("failure").hidden = false;
  }

  function showQueue({ isOffline } = {}) {
    if (isOffline !== undefined) document.getElementById("offline").hidden = !isOffline;
    document.documentElement.toggleAttribute("data-sending", queue.length > 0);
    announce("queue-changed", { taps: queue.filter((request) => request.button) });
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const asksToSignIn = (url) => new URL(url).searchParams.has("next");
  const pageUrl = () => location.pathname + location.search;
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  const waitForNetwork = (seconds) =>
    Promise.race([pause(seconds), new Promise((resolve) => addEventListener("online", resolve, { once: true }))]);

  // Taps that still wait when the page closes are sent by the next one.
  addEventListener("pagehide", () => {
    const taps = queue.filter((request) => request.key && !request.isAnswered);
    taps.forEach(readForm);
    const stored = taps.map(({ url, key, body, targetId, page = location.pathname }) => {
      return { url, key, body: [...body], targetId, page };
    });
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
  });
  document.addEventListener("DOMContentLoaded", () => {
    history.scrollRestoration = "auto";
    for (const tap of JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]")) {
      const body = new FormData();
      for (const [name, value] of tap.body) body.append(name, value);
      enqueue({ ...tap, body });
    }
    sessionStorage.removeItem(STORAGE_KEY);
  });
  // The Back button may bring this page back as it was left, with a form that has been used.
  addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving || redirected) && location.reload());
})();
