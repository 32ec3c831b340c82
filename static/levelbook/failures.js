// Lists what didn't go through. A failure that holds typed text stays until it is dismissed, over reloads too.
(() => {
  const box = document.getElementById("failure");

  function show(failures = tabStorage.load("failures")) {
    tabStorage.save("failures", failures);
    box.hidden = !failures.length;
    box.firstElementChild.replaceChildren(
      ...failures.flatMap(({ message, texts }) => [
        createElement("p", { textContent: message }),
        ...texts.map((textContent) => createElement("blockquote", { textContent })),
      ]),
    );
  }

  document.addEventListener("failed", ({ detail }) => {
    const others = tabStorage.load("failures").filter((each) => JSON.stringify(each) !== JSON.stringify(detail));
    show([...others, detail]);
  });
  document.addEventListener("tapped", () => show(tabStorage.load("failures").filter(({ texts }) => texts.length)));
  box.lastElementChild.addEventListener("click", () => show([]));
  show();
})();
