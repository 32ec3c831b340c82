// Makes the − and + buttons of {% stepper %} change the text box between them, as if the user had typed.
(() => {
  const plain = (text) => text.trim().replace("−", "-");
  const tidy = (text) => plain(text).replace(/\s/g, "").toUpperCase();
  // If what is typed can't be read, step from what the server last drew, or else from the placeholder.
  const startingTexts = (input) => [input.value, input.defaultValue, input.placeholder].map(plain);

  function stepThrough(values, input, by) {
    const places = startingTexts(input).map((text) => values.map(tidy).indexOf(tidy(text)));
    const place = places.find((each) => each >= 0);
    return place === undefined ? values[0] : (values[place + by] ?? values[place]);
  }

  // A unit after the number stays, so "2 ranks" goes to "3 ranks", and "5D+1" to "6D+1".
  function stepNumber({ min = -Infinity, max = Infinity }, input, by) {
    const matches = startingTexts(input).map((text) => text.match(/^([+-]?\d+)( ?[a-z].*)?$/i));
    const [, number = 0, unit = ""] = matches.find(Boolean) ?? [];
    return Math.min(Math.max(Number(number) + by, Number(min)), Number(max)) + unit;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".number-stepper > button");
    if (!button) return;
    const { dataset } = button.parentNode;
    const input = button.parentNode.querySelector("input:not([type=hidden])");
    const by = Number(button.value);
    const text = dataset.values ? stepThrough(JSON.parse(dataset.values), input, by) : stepNumber(dataset, input, by);
    document.getElementById("announcer").textContent = text;
    if (text === input.value) return;
    input.value = text;
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
  });

  document.documentElement.classList.add("has-steppers");
})();
