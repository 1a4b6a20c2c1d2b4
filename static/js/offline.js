// Has the service worker keep this puzzle and the next towers, and sends finishes that were made with no connection.
import { morph } from "./morph.js";
import { isShared, outbox, removeWorker } from "./saved.js";

let lastKept;

async function keepForOffline() {
  if (isShared) return keepNothing();
  const game = document.querySelector("[data-game]")?.dataset;
  const run = document.getElementById("run")?.dataset;
  // A copy shows the player's stars and help, so it is made again when they change.
  const state = `${game?.state} ${game?.hints}`;
  if (state === lastKept || run?.copy || !navigator.serviceWorker) return;
  lastKept = state;
  // Registering again would wait for the browser's check for updates, which it may put off for a long time.
  const worker = navigator.serviceWorker.controller ?? (await registerWorker());
  worker.postMessage({ opened: run?.path });
}

// A worker from before the sign-in would answer a slow request with somebody else's copy.
async function keepNothing() {
  await removeWorker();
  for (const name of await caches.keys()) await caches.delete(name);
}

async function registerWorker() {
  const registration = await navigator.serviceWorker.register("/service-worker.js");
  return registration.active ?? registration.waiting ?? registration.installing;
}

async function sendWaiting() {
  const waiting = outbox.all().length;
  await outbox.flush();
  if (outbox.all().length === waiting || document.querySelector("[data-game]")) return;
  // This page was drawn before those finishes were saved.
  const response = await fetch(location.href, { cache: "no-store" });
  if (!response.ok) return;
  morph(document.body, new DOMParser().parseFromString(await response.text(), "text/html").body);
  document.dispatchEvent(new CustomEvent("morphed", { detail: {} }));
}

// Whatever fails here is tried again on the next page.
const quietly = (task) => () => task().catch(() => {});

// After the page has loaded, so that nothing here competes with it.
addEventListener("load", quietly(keepForOffline));
document.addEventListener("morphed", quietly(keepForOffline));
addEventListener("pageshow", quietly(sendWaiting));
addEventListener("online", quietly(sendWaiting));
