// Keeps a lesson's live view up to date, while its tab is in sight.
import "./back.js";
import { morph } from "./morph.js";

const EVERY = 5000;
const PATIENCE = 10000;
const view = document.getElementById("live");
const warning = document.getElementById("live-alert");
let timer, asking;

function warn(name) {
  const words = warning.dataset[name] ?? "";
  if (warning.textContent !== words) warning.textContent = words;
}

// Returns the name of what is wrong, if anything is.
async function update() {
  const response = await fetch(location.href, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE) });
  if (response.type === "opaqueredirect") return "signedOut";
  if (response.status === 404) return "gone";
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  if (!fresh) return "stale";
  morph(view, fresh);
}

async function refresh() {
  clearTimeout(timer);
  if (document.hidden || asking) return;
  asking = true;
  const problem = await update().catch(() => "stale");
  asking = false;
  warn(problem);
  // Whoever is at this screen now may not be a teacher.
  if (problem === "signedOut" || problem === "gone") view.replaceChildren();
  timer = setTimeout(refresh, EVERY);
}

document.addEventListener("visibilitychange", refresh);
timer = setTimeout(refresh, EVERY);
