// After signing out, `Clear-Site-Data` may empty what the browser keeps, so a waiting finish is sent first.
import { outbox, removeWorker, unfinished, waitAtMost } from "./saved.js";

const LONGEST_REMOVAL = 2000;
const warning = document.getElementById("unsent");

document.querySelector("main form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (warning.hidden && outbox.all().length) {
    await outbox.flush().catch(() => {});
    warning.hidden = !outbox.all().length;
    if (!warning.hidden) return;
  }
  unfinished.forgetAll();
  // Firefox may never load the next page if it has to remove a busy service worker for it.
  await waitAtMost(LONGEST_REMOVAL, removeWorker());
  event.target.submit();
});
