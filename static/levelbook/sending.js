// Sends taps one at a time and in order. A tap that gets no answer is sent again under the same key, by which the
// server knows a repeat. An answer is morphed into the nearest data-answer-target round its form.
const sending = (() => {
  // A form with a longer text is submitted by the browser, like one with a file.
  const MAX_QUEUED_LENGTH = 100_000;
  const MAX_RETRY_SECONDS = 8;
  // The first tap is the one being sent. A tap with no key only refreshes part of its form.
  const queue = leftTaps.takeOver();
  // A function that goes to another page. It is called once the queue is empty.
  let leave = null;
  // The last tap that led to another page, which may be slow to come.
  let redirected = null;
  let answer, isSending;

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.getAttribute("method") === "get") return;
    const outcome = button?.matches("[data-keeps-input]") ? "uploading" : "finished";
    if (isLeftToBrowser(form)) return announce(outcome, { formKey: forms.keyOf(form), time: fields.now() });
    event.preventDefault();
    const tap = taps.make(form, button);
    if (redirected && taps.repeats(tap, redirected)) return goTo(redirected.redirect);
    const waiting = queue.filter((each) => each.key && each.formKey === tap.formKey);
    const isOnce = tap.targetId === "main" && !tap.isRedraw && (tap.isPageForm || tap.isDoubleTap);
    if (isOnce && waiting.length && taps.repeats(tap, waiting.at(-1))) return;
    tap.isBehind = queue.some(({ key }) => key);
    tap.headers = { "Idempotency-Key": tap.key, ...(tap.isBehind && { "X-Behind-Other-Taps": 1 }) };
    announce("tapped", { tap, waiting });
    drop((each) => !each.key && each.formKey === tap.formKey);
    enqueue(tap);
  });

  // Queues the refresh of an element with hx-trigger. It is safe to repeat, so its form is read only when it is sent.
  document.addEventListener("htmx:confirm", (event) => {
    const { elt, target, path } = event.detail;
    if (elt === document.body) return;
    event.preventDefault();
    const form = elt.closest("form");
    drop((each) => !each.key && each.targetId === target.id);
    enqueue({
      url: path || forms.urlOf(form),
      page: location.pathname,
      formKey: forms.keyOf(form),
      targetId: target.id,
      isRedraw: true,
    });
  });

  // A link with data-fetches leads to a page that has a form in the link's place. Queues a request for that page.
  function fetchForm(link) {
    if (queue.some(({ linkId }) => linkId === link.id)) return;
    link.setAttribute("aria-busy", true);
    enqueue({
      url: link.href.split("#")[0],
      page: location.pathname,
      linkId: link.id,
      targetId: link.closest("[data-answer-target], [data-live]").id,
      label: link.textContent.trim(),
      time: fields.now(),
      isRedraw: true,
      // Like a live refresh, it leaves any message for the next page.
      headers: { "X-Live": 1 },
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-fetches]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    fetchForm(link);
  });

  // The browser sends passwords, so that a password manager sees them, and files, which may take minutes.
  function isLeftToBrowser(form) {
    const hasFile = [...form.querySelectorAll("[type=file]")].some((input) => input.files.length);
    const hasPastedFile = fields.within(form).some((field) => field.value.length > MAX_QUEUED_LENGTH);
    return hasFile || hasPastedFile || form.querySelector(".password-box");
  }

  function enqueue(tap) {
    queue.push(tap);
    showQueue();
    sendAll();
  }

  // Removes the unsent taps for which `test` returns true.
  function drop(test) {
    queue.splice(1, Infinity, ...queue.slice(1).filter((tap) => !test(tap)));
  }

  async function sendAll() {
    if (isSending) return;
    isSending = true;
    while (queue.length) {
      const tap = queue[0];
      for (let seconds = 1; !(await tryToSend(tap)); seconds = Math.min(seconds * 2, MAX_RETRY_SECONDS)) {
        document.getElementById("offline-cause").textContent = answer?.cause ?? "No connection.";
        document.getElementById("offline").hidden = false;
        // A form's error is about what it sent before.
        for (const { formKey } of queue) forms.find(formKey)?.querySelector(".error[role=alert]")?.remove();
        await Promise.race([pause(seconds), new Promise((resolve) => (window.ononline = resolve))]);
      }
      tap.isAnswered = true;
      document.getElementById("offline").hidden = true;
      if (leave && queue.length === 1) {
        showQueue();
        leave();
        leave = null;
        // Later taps wait for the next page, unless that never comes.
        await pause(10);
      }
      queue.shift();
      showQueue();
    }
    isSending = false;
  }

  // Returns whether the tap has had its answer.
  async function tryToSend(tap) {
    const form = tap.page === location.pathname && forms.find(tap.formKey);
    const target = (form || tap.linkId) && document.getElementById(tap.targetId);
    if (!tap.body && !target) return true;
    if (!tap.body && form) Object.assign(tap, { body: forms.read(form), time: fields.now() });
    if (leftTaps.isTooOld(tap)) {
      report(tap, "It waited for a day, so check whether it is still needed.", taps.textsNotShown(tap));
      return true;
    }
    showQueue();
    answer = null;
    await htmx
      .ajax(tap.linkId ? "get" : "post", tap.url, {
        source: document.body,
        target: target || document.body,
        swap: target ? "morph" : "none",
        values: valuesOf(tap),
        headers: { "HX-Target": tap.targetId, "X-In-Use": forms.idsInUse().join(), ...tap.headers },
      })
      .catch(() => null);
    if (!answer || answer.isBusy) return false;
    if (answer.redirect && document.body.dataset.user && new URL(answer.redirect).searchParams.has("next")) {
      // The sign-in has expired. The page that comes after signing in sends the taps.
      location.assign(answer.redirect);
      await pause(10);
      return false;
    }
    if (answer.redirect) followRedirect(tap, answer.redirect);
    else if (answer.fresh) finish(tap, answer);
    else {
      if (form) taps.refill(tap, form);
      report(tap, answer.cause ?? "Try again in a moment.", taps.textsNotShown(tap));
    }
    announce("answered", { tap, ...answer });
    return true;
  }

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    answer = answers.read(event.detail.xhr, queue[0]);
    answer.isShown = answer.fresh && !answer.isOtherPage && event.detail.target !== document.body;
    if (!answer.isShown) event.preventDefault();
  });

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      answers.show(target, fragment.getElementById(queue[0].targetId), queue[0], answer.savedNames);
      return [];
    },
  });

  // Deals with an answer that is a page or a part of one.
  function finish(tap, { page, freshForm, refusal, lostTexts, savedNames, isOtherPage, isShown }) {
    if (refusal || isOtherPage || !taps.hasButton(freshForm, tap)) dropDoubleTap(tap);
    for (const later of queue.slice(1).filter((each) => each.key && each.formKey === tap.formKey)) {
      for (const name of savedNames.filter((each) => tap.body[each])) later.body[`initial-${name}`] = tap.body[name];
      if (freshForm && !refusal) taps.catchUp(later, tap, freshForm);
    }
    const staysInView = !leave && !queue.slice(1).some(({ key }) => key);
    if (isOtherPage && staysInView && tap.page === location.pathname) {
      // Nothing has changed, so the browser can ask for that page itself.
      leave = () => submitInBrowser(tap);
    } else if (refusal && (tap.isBehind || !isShown || !staysInView || taps.textsNotShown(tap).length)) {
      report(tap, refusal, lostTexts);
    } else if (isOtherPage || (tap.key && !isShown && !tap.isRedraw && page.querySelector("[name=reviewed]"))) {
      report(tap, "It has to be confirmed. Tap it again.", lostTexts);
    }
  }

  function followRedirect(tap, redirect) {
    const isSameForm = (later) => later.formKey === tap.formKey;
    announce("finished", tap);
    drop((later) => !later.key && isSameForm(later));
    dropDoubleTap(tap);
    if (new URL(redirect).pathname !== tap.page) {
      // This form is finished, so drop its later taps, and report those that aren't repeats.
      for (const later of queue.slice(1).filter((each) => isSameForm(each) && !taps.repeats(each, tap))) {
        report(later, `It came after “${tap.label}”.`, later.texts);
      }
      drop(isSameForm);
      if (tap.key) redirected = { ...tap, redirect };
    }
    if (tap.page === location.pathname) leave = () => goTo(redirect);
  }

  function dropDoubleTap(tap) {
    drop((later) => later.isDoubleTap && taps.repeats(later, tap));
  }

  function report({ heading, label }, cause, texts) {
    const subject = [heading, label ? `“${label}”` : "That"].filter(Boolean).join(": ");
    announce("failed", { message: `${subject} didn't go through. ${cause.trim()}`, texts });
  }

  function goTo(url) {
    if (url.split("#")[0] !== location.href.split("#")[0]) return location.assign(url);
    // Going to a #fragment of this page wouldn't load it.
    history.replaceState(null, "", url);
    history.scrollRestoration = "manual";
    location.reload();
  }

  function submitInBrowser(tap) {
    const form = createElement("form", { method: "post", action: tap.url });
    const submit = form.submit.bind(form);
    for (const [name, values] of Object.entries(valuesOf(tap))) {
      form.append(...values.map((value) => createElement("input", { type: "hidden", name, value })));
    }
    announce("finished", tap);
    document.body.append(form);
    submit();
  }

  function showQueue() {
    leftTaps.save(queue.filter((tap) => tap.body && !tap.isAnswered));
    document.getElementById("offline-count").textContent = `${queue.length} tap${queue[1] ? "s" : ""}`;
    document.documentElement.toggleAttribute("data-sending", queue.length > 0);
    announce(
      "queue-changed",
      queue.filter((tap) => tap.key && tap.page === location.pathname),
    );
  }

  const valuesOf = ({ body, name, value }) => ({ ...body, ...(name && { [name]: [value] }) });
  const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

  document.addEventListener("DOMContentLoaded", () => {
    history.scrollRestoration = "auto";
    sendAll();
  });
  // The Back button may bring this page back with a form that has been used.
  addEventListener("pageshow", ({ persisted }) => persisted && redirected && location.reload());

  return {
    fetchForm,
    // Asks the server to redraw a form with the values in `body`. Nothing is saved.
    redraw(form, body) {
      const tap = taps.make(form, createElement("button", { name: "redraw" }));
      enqueue({ ...tap, body: { ...body, csrfmiddlewaretoken: tap.body.csrfmiddlewaretoken } });
    },
  };
})();
