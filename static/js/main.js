// Instant moves, for every game.
import { takeOver } from "./controls.js";
import "./copy.js";
import { gameView } from "./game.js";
import * as sync from "./sync.js";

const view = gameView();
takeOver(view);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-help]")) {
    event.preventDefault();
    sync.askForHelp(form);
  } else if (form.matches("[data-restart]") && view.canPlay()) {
    event.preventDefault();
    view.restart(form);
  }
});
