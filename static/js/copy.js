// Copy and Share, for the text in a field.
document.documentElement.toggleAttribute("data-can-copy");
document.documentElement.toggleAttribute("data-can-share", "share" in navigator);

// On the window, so that `controls` can first hold a click until the field is up to date.
addEventListener("click", async ({ target, defaultPrevented }) => {
  const field = document.getElementById(target.dataset.copies);
  if (!field || defaultPrevented) return;
  field.select();
  target.textContent = (await copyField(field)) ? target.dataset.copied : target.dataset.selected;
});

// Ahead of `controls`, because a share sheet opens only during the tap, and no move changes a result that is shown.
addEventListener("click", shareField, { capture: true });

async function shareField(event) {
  const button = event.target;
  const field = document.getElementById(button.dataset.shares);
  if (!field) return;
  event.preventDefault();
  event.stopPropagation();
  if (await openShareSheet(field)) return;
  if (await copyField(field)) {
    button.textContent = button.dataset.copied;
  } else {
    field.focus();
    field.select();
  }
}

async function openShareSheet(field) {
  try {
    await navigator.share({ text: field.value });
    return true;
  } catch ({ name }) {
    // The player closed the sheet, or tapped again while it was open.
    return name === "AbortError" || name === "InvalidStateError";
  }
}

async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false; // plain HTTP has no clipboard
  }
}
