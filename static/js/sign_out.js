// After signing out, `Clear-Site-Data` may empty what the browser keeps, so a waiting finish is sent first.
import { outbox, unfinished } from "./saved.js";

const warning = document.getElementById("unsent");
let isReady = false;

document.querySelector("main form").addEventListener("submit", async (event) => {
  if (!isReady && outbox.all().length) {
    event.preventDefault();
    await outbox.flush().catch(() => {});
    isReady = true;
    warning.hidden = !outbox.all().length;
    if (warning.hidden) event.target.requestSubmit();
    return;
  }
  unfinished.forgetAll();
});
