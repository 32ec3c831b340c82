// Makes the − and + buttons of {% stepper %} change the text box between them, as if the user had typed.
(() => {
  const tidy = (text) => text.replace(/\s/g, "").replace("−", "-").toUpperCase();
  // If what is typed can't be read, step from what the server last drew, or else from the placeholder.
  const startingTexts = (input) => [input.value, input.defaultValue, input.placeholder].map(tidy);

  function stepThrough(values, input, by) {
    const places = startingTexts(input).map((text) => values.map(tidy).indexOf(text));
    const place = places.find((each) => each >= 0);
    return place === undefined ? values[0] : (values[place + by] ?? values[place]);
  }

  function stepNumber({ min = -Infinity, max = Infinity }, input, by) {
    const number = Number(startingTexts(input).find((text) => /^[+-]?\d+$/.test(text)) ?? 0);
    return String(Math.min(Math.max(number + by, Number(min)), Number(max)));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".stepper > button");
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
