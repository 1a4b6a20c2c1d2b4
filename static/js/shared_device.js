// "Not you?" and a card sign the player out, so a finish that is waiting is sent first.
import { isShared, outbox, unfinished, waitAtMost } from "./saved.js";

const LONGEST_GOODBYE = 3000; // after that, the finish waits here for its player's next visit

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-signs-out]")) return;
  if (isShared) unfinished.forgetAll();
  if (!outbox.all().length) return;
  event.preventDefault();
  outbox.shown = null; // this page is leaving, and will not send its own
  await waitAtMost(LONGEST_GOODBYE, outbox.flush(true));
  form.submit();
});
