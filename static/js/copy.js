document.documentElement.toggleAttribute("data-can-copy");

// On the window, so that `controls` can first hold a click until the field is up to date.
addEventListener("click", async ({ target, defaultPrevented }) => {
  const field = document.getElementById(target.dataset.copies);
  if (!field || defaultPrevented) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected"; // plain HTTP has no clipboard
  }
});
