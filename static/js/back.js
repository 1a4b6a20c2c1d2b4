// On plain HTTP, WebKit keeps even a `no-store` page for Back, with what was typed, and ignores `Clear-Site-Data`.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.replaceChildren();
  location.reload();
});
