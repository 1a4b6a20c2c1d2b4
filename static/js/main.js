// Instant moves, for every game.
import { takeOver } from "./controls.js";
import { gameView } from "./game.js";
import "./page.js";
import { askForHelp } from "./sync.js";

const playing = gameView();
takeOver(playing);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-help]")) {
    event.preventDefault();
    askForHelp(form);
  } else if (form.matches("[data-restart]") && playing.canPlay()) {
    event.preventDefault();
    playing.restart(form.action);
    document.querySelector(".board").scrollIntoView({ block: "nearest" });
  }
});
