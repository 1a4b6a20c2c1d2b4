// What this browser keeps: points, each with its address. Storage may be refused, and then the address holds the game.
// A point belongs to the player whom its page was for, because the next person may use the same browser.

const MOST_UNFINISHED = 30;
const SEND_TIMEOUT = 15000;

export const isShared = document.body.hasAttribute("data-shared");
export const isEmbed = document.body.hasAttribute("data-embed");
// On a shared device, only a finish that is not yet sent outlasts the tab.
const storageFor = (name) => (isShared && name === "unfinished" ? sessionStorage : localStorage);

// What a game's page says of its run, or null for any other page.
export function readGame(page) {
  const game = page.querySelector("[data-players]")?.dataset;
  if (!game) return null;
  const run = page.getElementById("run")?.dataset;
  const shared = page.body.hasAttribute("data-shared");
  const trail = run?.trail.match(/\S+/g) ?? [];
  // Each opening of a kept copy is a run of its own, and what the server should show instead is this address.
  const opening = run?.copy && { opening: `r${Date.now()}`, address: location.pathname + location.search };
  return { ...game, ...run, ...opening, presses: Number(game.presses), trail, over: game.state === "won", shared };
}

// The 503 page gives the time of a move's first try, signed, so that the wait adds nothing to a race.
export const firstTry = (page) => new URLSearchParams(page.getElementById("retry")?.search).get("made");

// A page names its player first, and then the guest whom they were before signing in.
export const belongsTo = (point, { players }) => players.split(" ").includes(point.base?.players?.split(" ")[0]);

function readStored(name) {
  if (isEmbed) return [];
  try {
    return Object.entries(JSON.parse(storageFor(name).getItem(name)) ?? {});
  } catch {
    return [];
  }
}

function writeStored(name, entries) {
  if (isEmbed) return;
  try {
    storageFor(name).setItem(name, JSON.stringify(Object.fromEntries(entries)));
  } catch {}
}

function own(name) {
  const page = document.querySelector("[data-players]")?.dataset;
  return page ? readStored(name).filter(([, point]) => belongsTo(point, page)) : [];
}

const without = (entries, key) => entries.filter(([other]) => other !== key);

export const unfinished = {
  get: (path) => Object.fromEntries(own("unfinished"))[path],
  set(path, point) {
    const others = without(readStored("unfinished"), path);
    writeStored("unfinished", (point ? [...others, [path, point]] : others).slice(-MOST_UNFINISHED));
  },
  forgetOthers: () => writeStored("unfinished", own("unfinished")),
  forgetAll: () => writeStored("unfinished", []),
};

// A finish stays here until the server has stored it, or says that it never can.
const notBefore = {};
let flushing = Promise.resolve();

export const outbox = {
  shown: null, // the address of the one on the page, which `sync` is sending
  tell: null, // shows the player that a finish is "waiting", "lost" or "saved"
  all: () => own("outbox").map(([, point]) => point),
  replace(address, point) {
    if (address || point) writeStored("outbox", [...without(readStored("outbox"), address), ...(point ? [[point.address, point]] : [])]);
  },
  flush: (evenIfEarly) => (flushing = flushing.catch(() => {}).then(() => sendAll(evenIfEarly))),
};

async function sendAll(evenIfEarly) {
  for (const point of outbox.all()) {
    if (point.address !== outbox.shown && (evenIfEarly || !(Date.now() < notBefore[point.address]))) await sendFinish(point);
  }
}

async function sendFinish(point) {
  const response = await fetch(point.address, { signal: AbortSignal.timeout?.(SEND_TIMEOUT), cache: "no-store" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [base, made] = [readGame(page), firstTry(page)];
  // Anything else may come from a proxy or a network's sign-in page, or be meant for another player.
  const isFinal = base ? belongsTo(point, base) && !base.retry : [400, 404].includes(response.status);
  // The answer's address holds the time of this try, so that the wait adds nothing to a race.
  let next = base?.retry && base.address ? { base, steps: [], address: base.address } : point;
  if (made && !point.address.includes("made=")) next = { ...point, made, address: point.address.replace("#", `&made=${made}#`) };
  let fate = "waiting";
  if (isFinal) fate = base?.judged ? "saved" : "lost";
  // A lost one stays until a page can say so.
  const isDone = fate === "saved" || (fate === "lost" && outbox.tell);
  outbox.replace(point.address, !isDone && next);
  notBefore[next.address] = Date.now() + (base?.retry || 5) * 1000;
  outbox.tell?.(fate, next.address, point.base.path);
}

export async function removeWorker() {
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
}

// For tidying up before a sign-out, which goes ahead even if the task fails or hangs.
export function waitAtMost(milliseconds, task) {
  return Promise.race([task.catch(() => {}), new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}
