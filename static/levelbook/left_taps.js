// Passes unsent taps from one page to the next. The copy in sessionStorage survives a crash, and the one in
// localStorage survives closing the tab. If two tabs send the same tap, its key makes it count once.
const leftTaps = (() => {
  // The server knows a repeat for a day: see KEEP_FOR in campaigns/common/repeated_posts.py.
  const MAX_AGE_MILLISECONDS = 23 * 60 * 60 * 1000;
  const browserStorage = listsIn(localStorage);
  const loadAll = () => {
    const both = [...tabStorage.load("taps"), ...browserStorage.load("taps")];
    return [...new Map(both.map((tap) => [tap.key ?? tap.time, tap])).values()];
  };
  let isStale = false;

  addEventListener("pagehide", () => browserStorage.save("taps", loadAll()));
  // The Back button may restore this page after another has taken over its taps. If so, reload it.
  addEventListener("pageshow", ({ persisted }) => {
    isStale = persisted && (document.documentElement.hasAttribute("data-sending") || loadAll().length > 0);
    if (isStale) location.reload();
  });

  return {
    save: (waiting) => isStale || tabStorage.save("taps", waiting),
    isTooOld: (tap) => Date.now() - tap.time > MAX_AGE_MILLISECONDS,
    // Returns the taps that earlier pages left, which are this page's to send from now on.
    takeOver() {
      const left = loadAll();
      for (const tap of left) {
        // Signing in again changes the token.
        tap.body.csrfmiddlewaretoken = [document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1]];
        const form = forms.find(tap.formKey);
        for (const field of form ? fields.within(form) : []) {
          if (fields.keyOf(field) in (tap.emptied ?? {})) fields.editedAt.set(field, tap.time);
        }
      }
      tabStorage.save("taps", left);
      browserStorage.save("taps", []);
      return left;
    },
  };
})();
