// Light Grid without page loads. It follows the page's own links and forms, and knows no rule of the game.
"use strict";

const game = document.querySelector("[data-game]");
const board = game.querySelector(".lamps");
const side = Number(board.dataset.side);
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const lamp = (number) => board.querySelector(`[data-cell="${number}"]`);

let cursor = Number(board.querySelector("#game + [data-cell]").dataset.cell);
let queue = Promise.resolve();
let shownAt = performance.now();
let shownRun = location.search ? location.href.split("#")[0] : game.querySelector(".long[action]").action.replace("/solution", "");
let leaving = false;

// One request at a time, each made from the page that the last one left, so fast typing loses no press.
function enqueue(step) {
  queue = queue.then(() => leaving || step());
}

async function follow(address, options, plainly, remember = true) {
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(15000) });
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    if (remember) history[response.url === shownRun ? "replaceState" : "pushState"](response.url, "", `${response.url}#game`);
    shownRun = response.url;
  } catch {
    leaving = true;
    plainly();
  }
}

function press(number) {
  enqueue(() => {
    const address = lamp(number).href;
    return address && follow(address, {}, () => location.assign(address));
  });
}

function send(button) {
  enqueue(() => {
    const form = game.querySelector(`form[action*="/${button}"]`);
    return form && follow(form.action, { method: "POST" }, () => form.submit());
  });
}

function copyAttributes(from, to) {
  for (const { name } of [...to.attributes]) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

function show(page) {
  const hadFocus = game.contains(document.activeElement);
  copyAttributes(page.querySelector("[data-game]"), game);
  // Lamps are changed in place, so that focus stays where it is.
  for (const fresh of page.querySelectorAll("[data-cell]")) {
    const old = lamp(fresh.dataset.cell);
    if (old.tagName === fresh.tagName) copyAttributes(fresh, old);
    else old.replaceWith(fresh);
    lamp(fresh.dataset.cell).removeAttribute("aria-describedby");
  }
  for (const part of page.querySelectorAll("[data-live]")) {
    document.querySelector(`[data-live="${part.dataset.live}"]`).replaceWith(part);
  }
  document.querySelector(".top nav").replaceWith(page.querySelector(".top nav"));
  document.getElementById("said").textContent = page.getElementById("said").textContent;
  document.title = page.title;
  shownAt = performance.now();
  aim(cursor);
  if (hadFocus && document.activeElement === document.body) (game.querySelector(".note .primary") ?? lamp(cursor)).focus();
}

// The board is one stop for Tab; the arrows move within it.
function aim(number) {
  cursor = number;
  for (const each of board.querySelectorAll("a")) each.tabIndex = each === lamp(number) ? 0 : -1;
}

board.addEventListener("focusin", ({ target }) => aim(Number(target.dataset.cell ?? cursor)));

board.addEventListener("click", (event) => {
  const target = event.target.closest("a[data-cell]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  press(target.dataset.cell);
});

game.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  send(new URL(event.target.action).pathname.split("/").pop());
});

document.addEventListener("keydown", (event) => {
  const onBoard = board.contains(event.target);
  if (event.altKey || event.ctrlKey || event.metaKey || game.dataset.state !== "playing") return;
  if (!game.contains(event.target) && event.target !== document.body) return;
  if (event.key in STEPS) {
    const within = (place) => Math.min(side - 1, Math.max(0, place));
    const [down, right] = onBoard ? STEPS[event.key] : [0, 0];
    lamp(within(Math.floor(cursor / side) + down) * side + within((cursor % side) + right)).focus();
  } else if (onBoard && (event.key === " " || event.key === "Enter")) {
    if (!event.repeat) press(cursor);
  } else if (event.key.toLowerCase() === "h") {
    if (!event.repeat) send("hint");
  } else {
    return;
  }
  event.preventDefault();
});

// Each history entry holds the address of its point of the run, which a bare address would not come back to.
addEventListener("popstate", ({ state }) => {
  if (state) enqueue(() => state !== shownRun && follow(state, {}, () => location.reload(), false));
});

addEventListener("pageshow", () => (leaving = false));

setInterval(() => {
  if (game.dataset.state !== "playing") return;
  const clock = game.querySelector("[data-seconds]");
  const seconds = Number(clock.dataset.seconds) + Math.floor((performance.now() - shownAt) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  clock.textContent = parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}, 250);

history.replaceState(shownRun, "");
aim(cursor);
