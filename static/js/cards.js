// Prints a page of cards, and warns against leaving it unprinted, since its codes cannot be shown again.

const printButton = document.querySelector("[data-prints]");
const askBeforeLeaving = (event) => event.preventDefault();

printButton.hidden = false;
printButton.addEventListener("click", () => print());
addEventListener("beforeunload", askBeforeLeaving);
addEventListener("afterprint", () => removeEventListener("beforeunload", askBeforeLeaving));
