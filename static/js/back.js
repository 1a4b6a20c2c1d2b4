// A browser may keep even a `no-store` page for Back, with what was typed, and ignore `Clear-Site-Data`.
// WebKit does on plain HTTP, and Firefox too if the page came through the service worker.
addEventListener("pageshow", (event) => {
  if (!event.persisted || document.body.hasAttribute("data-public")) return;
  event.stopImmediatePropagation();
  document.body.replaceChildren();
  location.reload();
});
