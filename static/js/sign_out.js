// After signing out, `Clear-Site-Data` may empty what the browser keeps, so a waiting finish is sent first.
import { outbox, unfinished } from "./saved.js";

const LONGEST_REMOVAL = 2000;
const warning = document.getElementById("unsent");
let isWarned = false;

document.querySelector("main form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!isWarned && outbox.all().length) {
    await outbox.flush().catch(() => {});
    isWarned = outbox.all().length > 0;
    warning.hidden = !isWarned;
    if (isWarned) return;
  }
  unfinished.forgetAll();
  // Firefox may never load the next page if it has to remove a busy service worker for it.
  await Promise.race([removeWorker().catch(() => {}), new Promise((resolve) => setTimeout(resolve, LONGEST_REMOVAL))]);
  event.target.submit();
});

async function removeWorker() {
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
}
