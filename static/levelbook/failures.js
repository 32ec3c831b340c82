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
  document.addEventListener("put-back", ({ detail }) => {
    const isPutBack = ({ texts }) => texts.length && texts.every((text) => detail.texts.includes(text));
    show(tabStorage.load("failures").filter((failure) => !isPutBack(failure)));
  });
  document.addEventListener("tapped", () => show(tabStorage.load("failures").filter(({ texts }) => texts.length)));
  box.lastElementChild.addEventListener("click", () => show([]));
  show();
})();
