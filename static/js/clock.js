// Runs a clock on from the seconds that the server last gave it.

let ticking;

export function restartClock() {
  const shownAt = Date.now();
  clearInterval(ticking);
  ticking = setInterval(() => {
    const clock = document.querySelector('[data-state="playing"] [data-seconds]');
    if (!clock || document.querySelector("#run[data-copy]")) return; // a kept copy does not know the time
    const seconds = Number(clock.dataset.seconds) + Math.floor((Date.now() - shownAt) / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    if (!parts[0]) parts.shift();
    clock.textContent = parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
  }, 250);
}
