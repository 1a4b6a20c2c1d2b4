// Instant moves in a frame on another site. It leaves out page.js, which would start the service worker.
import { takeOver } from "./controls.js";
import { gameView } from "./game.js";

const playing = gameView();
// A frame shares its history with the page around it, whose Back has to keep working.
takeOver({ ...playing, addsNoHistory: true });

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-restart]");
  if (!link) return;
  event.preventDefault();
  if (playing.canPlay()) playing.restart();
  else location.replace(link.href);
});
