// Gives each password box a button that shows what was typed. The admin site loads this too.
for (const input of document.querySelectorAll("input[type=password]")) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  const setShown = (isShown) => {
    input.type = isShown ? "text" : "password";
    button.textContent = isShown ? "Hide" : "Show";
  };
  button.addEventListener("click", () => setShown(input.type === "password"));
  // A browser would remember a text box's value, and offer it to the next person.
  input.form.addEventListener("submit", () => setShown(false));
  setShown(false);
  // A keyboard must neither change a password that is shown, nor send it to a spelling service.
  for (const name of ["autocapitalize", "autocorrect"]) input.setAttribute(name, "off");
  input.spellcheck = false;
  button.setAttribute("aria-controls", input.id);

  const box = Object.assign(document.createElement("span"), { className: "password-box" });
  const hadFocus = document.activeElement === input;
  input.replaceWith(box);
  box.append(input, button);
  if (hadFocus) input.focus();
}
