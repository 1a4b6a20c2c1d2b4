// Tells moments in the reader's own time, and keeps every wait current.

// The page's language, as the reader's own region writes it.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.startsWith(lang.slice(0, 2))) ?? lang;
const timeOfDay = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
let deviceIsAhead;
let nextTelling;

// A device's clock can be wrong, so the server's is followed, unless this page may have come out of a cache.
function serverTime(stamp) {
  const isFresh = navigator.onLine && performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
  deviceIsAhead ??= isFresh ? Date.now() - Date.parse(stamp) : 0;
  return Date.now() - deviceIsAhead;
}

function waitInWords(milliseconds, wordings) {
  const total = Math.max(0, Math.ceil(milliseconds / 60_000));
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  let wording = wordings.minutes;
  if (hours) wording = minutes ? wordings.both : wordings.hours;
  return wording.replace("{hours}", hours).replace("{minutes}", minutes);
}

function tellTimes() {
  clearTimeout(nextTelling);
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = timeOfDay.format(Date.parse(time.dateTime));
  }
  const waits = document.querySelectorAll("time[data-now]");
  if (!waits.length) return;
  const now = serverTime(waits[0].dataset.now);
  for (const wait of waits) wait.textContent = waitInWords(Date.parse(wait.dateTime) - now, wait.dataset);
  for (const part of document.querySelectorAll("[data-until] [data-when]")) {
    const isOver = now >= Date.parse(part.closest("[data-until]").dataset.until);
    part.hidden = part.dataset.when !== (isOver ? "after" : "before");
  }
  nextTelling = setTimeout(tellTimes, 60_000 - (now % 60_000));
}

tellTimes();
document.addEventListener("morphed", tellTimes);
// Timers stand still while a phone sleeps.
document.addEventListener("visibilitychange", tellTimes);
addEventListener("pageshow", tellTimes);
