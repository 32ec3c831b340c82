// Reads the server's answer to a tap, and shows it.
const answers = {
  read(xhr, tap) {
    const page = parseHtml(xhr.response);
    const redirect = xhr.getResponseHeader("HX-Redirect");
    // An error page says what went wrong.
    const cause = page.getElementById("cause")?.textContent;
    // The new version of the tap's target. It is missing if something else answered, such as a Wi-Fi sign-in page.
    const fresh = xhr.status < 400 && page.getElementById(tap.targetId);
    const freshForm = fresh && forms.find(tap.formKey, page);
    return {
      page,
      fresh,
      freshForm,
      cause,
      redirect: redirect && new URL(redirect, location.href).href,
      // The server can't take the tap yet, or a proxy couldn't reach it.
      isBusy: xhr.status !== 429 && (xhr.getResponseHeader("Retry-After") || (xhr.status > 500 && !cause)),
      isOtherPage: tap.targetId === "main" && new URL(tap.url, location.href).pathname !== tap.page,
      refusal: fresh && tap.key && !tap.isRedraw && fresh.querySelector(".error[role=alert]")?.textContent,
      // Read this before showing the answer, which puts a refused text back in its field only until the next answer.
      lostTexts: taps.textsNotShown(tap),
      savedNames: answers.savedNamesIn(tap.key ? freshForm : fresh),
    };
  },

  // Returns the names of the fields whose text the server has stored.
  savedNamesIn(part) {
    const isSaved = (field) => part.querySelector(`[name="initial-${field.name}"]`)?.value === field.value;
    return (part ? fields.within(part) : []).filter(isSaved).map(({ name }) => name);
  },

  show(target, fresh, { formKey, time, body, isRedraw, linkId }, savedNames) {
    const hadAutofocus = new Set(target.querySelectorAll("[autofocus]"));
    const wasTyping = fields.within(target).some((field) => fields.isEditedAfter(field, time));
    morph(target, fresh, { form: forms.find(formKey), time, body, savedNames });
    // The browser folds a new disclosure if another of its group is open.
    if (linkId) return document.getElementById(linkId)?.closest("details")?.setAttribute("open", "");
    // A refusal that has no form left to be in may be far from where the tap was.
    if (!forms.find(formKey)) target.querySelector(".error[role=alert]")?.scrollIntoView({ block: "nearest" });
    if (target.matches("main") && !isRedraw) {
      // As after a page load, since the preview or the errors are at the top.
      if (!wasTyping) target.focus();
      scrollTo(0, 0);
    } else if (!wasTyping) {
      [...target.querySelectorAll("[autofocus]")].find((field) => !hadAutofocus.has(field))?.focus();
    }
  },
};
