// <time-ago at="seconds since 1970"> shows "5 minutes ago" in place of the date in it, for up to four weeks.
// It draws in a shadow root, so the page's own HTML stays as the server sent it, for morph.js to compare.
(() => {
  const MINUTES_IN = { week: 7 * 24 * 60, day: 24 * 60, hour: 60, minute: 1 };
  const words = new Intl.RelativeTimeFormat("en");

  class TimeAgo extends HTMLElement {
    static observedAttributes = ["at"];

    attributeChangedCallback() {
      this.draw();
    }

    draw() {
      const minutes = (Date.now() / 1000 - this.getAttribute("at")) / 60;
      const unit = Object.keys(MINUTES_IN).find((each) => minutes >= MINUTES_IN[each]);
      const isRecent = minutes < 4 * MINUTES_IN.week;
      const shown = document.createElement(isRecent ? "span" : "slot");
      if (isRecent) {
        shown.textContent = unit ? words.format(-Math.floor(minutes / MINUTES_IN[unit]), unit) : "just now";
        shown.onpointerenter = () => (shown.title = this.textContent);
      }
      (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(shown);
    }
  }

  customElements.define("time-ago", TimeAgo);
  setInterval(() => document.querySelectorAll("time-ago").forEach((each) => each.draw()), 60_000);
})();
