// The page that lists what the service worker has kept. It stands in for any page that cannot be reached.
import { outbox, unfinished } from "./saved.js";

const RETRY = 5000;
const DAY = 86_400_000;
const isStandIn = location.pathname !== "/offline";
const part = (name) => document.querySelector(`[data-part="${name}"]`);
const fates = new Map(); // of the finishes that this page has sent, by puzzle

function tile(path, page) {
  const item = part("tile").content.firstElementChild.cloneNode(true);
  const board = page.querySelector(".board");
  board.querySelector("#game").remove();
  for (const cell of board.querySelectorAll("a")) cell.removeAttribute("href");
  item.querySelector("a").setAttribute("href", path);
  item.querySelector(".thumbnail").append(...board.children);
  item.querySelector("h3").textContent = page.querySelector("h1").textContent;
  item.querySelector("p").textContent = page.querySelector(".bar span").textContent;
  return item;
}

function showProgress() {
  const waiting = outbox.all().map(({ base }) => base.path);
  for (const link of document.querySelectorAll(".tile")) {
    const path = link.getAttribute("href");
    const progress = waiting.includes(path) ? "waiting" : (fates.get(path) ?? (unfinished.get(path) && "unfinished"));
    for (const words of link.querySelectorAll("[data-progress]")) words.hidden = words.dataset.progress !== progress;
  }
}

async function sendFinishes() {
  await outbox.flush().catch(() => {});
  showProgress();
  const isBack = [...fates.values()].some((fate) => fate !== "waiting");
  part("away").hidden = isBack;
  part("back").hidden = !isBack;
}

// Today's or yesterday's, whose clock may be running.
function isLatestDaily(path) {
  return Date.now() - Date.parse(path.split("/daily-")[1]) < 2 * DAY;
}

async function showKept() {
  const name = (await self.caches?.keys())?.at(-1);
  const cache = name?.split(" ")[1] === part("page").dataset.players.split(" ")[0] && (await caches.open(name));
  const towers = (cache && (await (await cache.match("/offline.json", { ignoreVary: true }))?.json()))?.towers ?? [];
  const latestFirst = (cache ? await cache.keys() : []).map(({ url }) => new URL(url).pathname).reverse();
  const puzzles = latestFirst.filter((path) => !/^\/(static\/|offline)/.test(path));
  part("nothing").hidden = puzzles.length > 0;
  for (const path of new Set([...towers.filter((each) => puzzles.includes(each)), ...puzzles])) {
    const copy = await (await cache.match(path, { ignoreVary: true })).text();
    const section = isLatestDaily(path) ? part("dailies") : part(towers.includes(path) ? "towers" : "opened");
    section.querySelector("ul").append(tile(path, new DOMParser().parseFromString(copy, "text/html")));
    section.hidden = false;
  }
  showProgress();
}

outbox.tell = (fate, address, path) => fates.set(path, fate);
part("stand-in").hidden = !isStandIn;
part("stand-in").querySelector("button").onclick = () => location.reload();
addEventListener("online", async () => {
  await sendFinishes();
  // No other page will say that a finish was lost.
  if (isStandIn && ![...fates.values()].includes("lost")) location.reload();
});
setInterval(async () => {
  await sendFinishes();
  // A browser may say that it is online before it is, and then that reload has brought this page again.
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!isStandIn || !wasReloaded || fates.size) return;
  if (await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null)) location.reload();
}, RETRY);
showKept().then(sendFinishes);
