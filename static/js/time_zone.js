// Suggests the device's time zone.

// A zone may have several names. This gives the browser's own, and with no argument that of the device's zone.
const zoneName = (timeZone) => Intl.DateTimeFormat(undefined, { timeZone }).resolvedOptions().timeZone;
const deviceZone = zoneName();

function suggestZone(field) {
  const place = deviceZone.split("/").pop().replaceAll("_", " ");
  if (field.options) {
    // A form that came back with an error keeps what was chosen.
    if (field.querySelector("[selected]:not([value='UTC'])")) return;
    // The server knows more names than it lists.
    if (![...field.options].some((option) => option.value === deviceZone)) field.add(new Option(place, deviceZone), 0);
  } else if (field.form.hidden && zoneName(field.value) !== deviceZone) {
    field.form.querySelector("[data-place]").textContent = place;
    field.form.hidden = false;
  }
  field.value = deviceZone;
}

if (deviceZone && deviceZone !== "Etc/Unknown") document.querySelectorAll("[data-browser-zone]").forEach(suggestZone);
