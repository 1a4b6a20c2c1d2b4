// Keeps puzzles for play with no connection. It never stores a page that the player was shown, only the nameless copies
// that the server makes for it, and it answers with one only when the network does not. A cache is named for a release,
// a player and a language.

const PLAN = "/offline.json";
const LIST = "/offline";
const MOST_PUZZLES = 100;
const PATIENCE = 5000; // on a connection that is there but carries nothing
const AT_ONCE = 3; // which leaves connections free for the player's moves

let work = Promise.resolve();
const refreshInTurn = (opened) => (work = work.then(() => refresh(opened)).catch(() => {}));

addEventListener("install", () => {
  skipWaiting();
  refreshInTurn(); // not waited for: Firefox never finishes a sign-out that comes while a worker is installing
});
addEventListener("activate", (event) => {
  event.waitUntil(clients.claim());
});
addEventListener("message", (event) => {
  // Chromium's first claim misses a page that was still loading. One made before activation fails, and is not needed.
  clients.claim().catch(() => {});
  event.waitUntil(refreshInTurn(event.data.opened));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method === "POST" && pathname.endsWith("/start") && !navigator.onLine) {
    // The daily's own address then shows the list, which says that Start needs a connection.
    event.respondWith(fetch(request).catch(() => Response.redirect(pathname.replace(/\/start$/, ""), 303)));
  }
  if (request.method !== "GET") return;
  if (pathname.startsWith("/static/")) return event.respondWith(fetch(request).catch(() => kept(pathname)));
  // The page after a sign-out carries `Clear-Site-Data`, which only the browser's own request is sure to heed.
  const mayStandIn = isForPlay(pathname) && !/\/account\/(logout|delete)|\/card$/.test(request.referrer);
  if (request.mode === "navigate" && (mayStandIn || !navigator.onLine)) event.respondWith(navigate(request));
});

// Firefox and WebKit may keep a `no-store` page for Back if it came through a worker. These pages have back.js to see
// to that, and all others are left to the browser. /service-worker.js defines GAMES.
function isForPlay(pathname) {
  const [, game, name = "", ...rest] = puzzleAt(pathname).split("/");
  const isPuzzle = (game === "tower" || name.includes("-")) && !rest.length; // and not a pack's page or an archive
  return ["/", "/today", LIST].includes(pathname) || (GAMES.includes(`/${game}`) && isPuzzle);
}

async function navigate(request) {
  const { pathname } = new URL(request.url);
  const answer = fetch(request);
  // Reloading the home page waits as long as it takes, or a very slow link could never reach it.
  const isHome = pathname === "/" && request.cache === "default";
  const standIn = new Promise((resolve) => setTimeout(resolve, PATIENCE)).then(() => kept(isHome ? LIST : puzzleAt(pathname)));
  try {
    return (await Promise.race([answer, standIn])) ?? (await answer);
  } catch {
    return (await kept(puzzleAt(pathname))) ?? (await kept(LIST)) ?? Response.error();
  }
}

// The puzzle's own address, for that of any position in it or of a friend's challenge to it.
function puzzleAt(pathname) {
  const today = new Date().toISOString().slice(0, 10);
  return pathname.replace(/^(\/[^/]+\/[^/]+)\/([0-9a-f]+|beat\/[^/]+)$/, "$1").replace(/\/daily$/, `/daily-${today}`);
}

// Only the newest cache is served. An older one is there just until its puzzles have been fetched again.
async function kept(key) {
  const cacheName = (await caches.keys()).at(-1);
  return cacheName && caches.match(key, { cacheName, ignoreVary: true });
}

async function refresh(opened) {
  const planned = await fetch(PLAN, { cache: "no-store", priority: "low" });
  if (!planned.headers.has("Offline-Cache")) return;
  const plan = await planned.clone().json();
  const earlier = (await caches.keys()).filter((name) => name !== plan.cache);
  const wanted = [...plan.towers];
  for (const name of earlier) {
    // The same player's under another release or language, or those of the guest whom they were, are fetched again.
    if (plan.players.includes(name.split(" ")[1])) wanted.push(...(await puzzlesIn(await caches.open(name))));
    else await caches.delete(name);
  }

  const cache = await caches.open(plan.cache);
  await cache.put(PLAN, planned);
  const held = await pathsIn(cache);
  const isMissing = (path) => !held.includes(path);
  await cache.addAll(plan.files.filter(isMissing)); // first, because a copy without its script cannot be played
  await Promise.all([isMissing(LIST) && keep(cache, plan, LIST, LIST), opened && keep(cache, plan, opened)]);
  const queue = [...new Set(wanted)].filter((path) => isMissing(path) && path !== opened);
  const fetchQueue = async () => {
    while (queue.length) await keep(cache, plan, queue.shift());
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchQueue));

  for (const name of earlier) await caches.delete(name);
  const oldestFirst = (await puzzlesIn(cache)).filter((path) => !plan.towers.includes(path));
  const switchedOff = oldestFirst.filter((path) => !isForPlay(path)); // towers, once Instant moves is off
  for (const path of [...oldestFirst.slice(0, -MOST_PUZZLES), ...switchedOff]) await cache.delete(path, { ignoreVary: true });
}

async function keep(cache, plan, path, address = `${path}/offline`) {
  const response = await fetch(address, { cache: "no-store", priority: "low" });
  if (response.headers.get("Offline-Cache") === plan.cache) await cache.put(path, response);
  else if (response.status === 404) await cache.delete(path, { ignoreVary: true });
  else if (response.status >= 500) throw new Error("The rest can wait for the next page");
}

async function pathsIn(cache) {
  return (await cache.keys()).map(({ url }) => new URL(url).pathname);
}

async function puzzlesIn(cache) {
  return (await pathsIn(cache)).filter((path) => !path.startsWith("/static/") && !path.startsWith(LIST));
}
