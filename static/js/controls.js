// Takes over a page's taps and keys. Each stands for a link or button that works without this.
import { holdUntilAnswered, startSync, takeStep } from "./sync.js";

const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };
const LONG_PRESS = 400;
const SLOP = 12; // pixels

const markButton = () => document.querySelector('[data-step="x"]');

function press(control) {
  const isMarking = markButton()?.matches('[aria-current="true"]');
  if (isMarking && control === markButton()) takeStep("o");
  else if (isMarking && control.dataset.cell) mark(control);
  else takeStep(control.dataset.cell ?? control.dataset.step);
}

// False where the game takes no marks.
function mark(cell) {
  if (!markButton()) return false;
  if (!cell.matches("[data-pressed]")) takeStep(`${cell.matches("[data-marked]") ? "o" : "x"}${cell.dataset.cell}`);
  return true;
}

// A Latin letter goes by what it types, which suits AZERTY and Dvorak. Any other script goes by the key's place.
function letterOf({ key, code }) {
  const isOtherScript = /^(?!\p{Script=Latin})[\p{Letter}\p{Mark}]$/u.test(key);
  return (isOtherScript ? code.replace(/^Key/, "") : key).toLowerCase();
}

export function takeOver(view) {
  startSync(view);
  listenForKeys(view);
  listenForTouches(view);
  document.addEventListener("click", (event) => {
    const control = event.target.closest("a[href], [type=submit]");
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (control.matches("[data-cell], [data-step]")) {
      event.preventDefault();
      press(control);
    } else if (event.detail > 1 && control.closest("[data-help]")) {
      event.preventDefault(); // a double tap buys one hint
    } else if (!control.closest("[data-restart], [data-signs-out], [target], .while-offline")) {
      holdUntilAnswered(event, control);
    }
  });
}

// Each board is one stop for Tab, and the arrows move within it.
function listenForKeys(view) {
  const cells = () => [...document.querySelectorAll(view.cells)];
  let cursor = Math.max(0, cells().indexOf(document.querySelector("#game + a")));
  const boardOf = (cell) => view.boards && cell?.closest(view.boards);

  function makeOneStop() {
    const all = cells();
    all.forEach((cell, index) => {
      const beginsOther = boardOf(cell) !== boardOf(all[cursor]) && boardOf(cell) !== boardOf(all[index - 1]);
      cell.tabIndex = index === cursor || beginsOther ? 0 : -1;
    });
  }

  makeOneStop();
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(view.cells)) return;
    cursor = cells().indexOf(target);
    makeOneStop();
  });
  document.addEventListener("morphed", ({ detail }) => {
    makeOneStop();
    if (!detail.hadFocus || document.activeElement !== document.body) return;
    (cells()[cursor] ?? document.querySelector(detail.instead))?.focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    const { key, target, repeat } = event;
    const onBoard = target.matches(view.cells);
    const inGame = view.area && (target === document.body || view.area.contains(target));
    if (event.altKey || event.ctrlKey || event.metaKey || !(onBoard || inGame) || !cells().length) return;
    if (key in ARROWS) {
      cells()[onBoard ? neighbour(cells(), cursor, ...ARROWS[key]) : cursor].focus();
    } else if (onBoard && (key === " " || key === "Enter")) {
      if (!repeat) press(target);
    } else if (onBoard && letterOf(event) === "m") {
      if (!repeat) mark(target);
    } else if (letterOf(event) === "h") {
      if (!repeat) document.querySelector('[data-help="hint"] button')?.click();
    } else if (letterOf(event) === "u") {
      document.querySelector('[href][data-step="u"]')?.click();
    } else {
      return;
    }
    event.preventDefault();
  });
}

// The nearest cell that way, in line if there is one, so that walls and jams are jumped.
function neighbour(cells, from, axis, sign) {
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const here = boxes[from];
  const places = boxes.map((box) => ({ x: (box.x - here.x) / here.width, y: (box.y - here.y) / here.height }));
  const beyond = places
    .map((place, index) => ({ index, ahead: place[axis] * sign, aside: Math.abs(axis === "x" ? place.y : place.x) }))
    .filter(({ ahead }) => ahead > 0.4)
    .sort((a, b) => a.ahead + a.aside - (b.ahead + b.aside));
  const inLine = beyond.find(({ aside }) => aside < 0.75);
  if (inLine) return inLine.index;
  if (axis === "y") return beyond[0]?.index ?? from;
  // Where there are gaps, a row leads on to the next. Otherwise a cell with none in line could not be reached.
  const lines = (along) => new Set(places.map((place) => Math.round(place[along]))).size;
  const hasGaps = lines("x") * lines("y") > cells.length;
  return hasGaps && cells[from + sign] ? from + sign : from;
}

// A browser makes no click of two touches that overlap, as quick thumbs do, so each touch is followed here.
function listenForTouches(view) {
  const touches = new Map();

  function end(identifier) {
    const touch = touches.get(identifier);
    touches.delete(identifier);
    clearTimeout(touch?.timer);
    for (const cell of touch?.reached ?? []) cell.classList.remove("reached");
    return touch;
  }

  function onEach(type, handle) {
    const listener = (event) => [...event.changedTouches].forEach((touch) => handle(touch, event));
    document.addEventListener(type, listener, { passive: type !== "touchend" });
  }

  onEach("touchstart", ({ identifier, target, clientX, clientY }) => {
    const touch = { cell: target.closest(view.cells), clientX, clientY };
    if (!touch.cell) return;
    touches.set(identifier, touch);
    if (!view.reach) return;
    touch.timer = setTimeout(() => {
      mark(touch.cell);
      touch.reached = view.reach(touch.cell);
      for (const cell of touch.reached) cell.classList.add("reached");
    }, LONG_PRESS);
  });
  onEach("touchmove", ({ identifier, clientX, clientY }) => {
    const touch = touches.get(identifier);
    if (touch && !touch.reached && Math.hypot(clientX - touch.clientX, clientY - touch.clientY) > SLOP) end(identifier);
  });
  onEach("touchcancel", ({ identifier }) => end(identifier));
  onEach("touchend", ({ identifier }, event) => {
    const touch = end(identifier);
    // A touch that stops a scroll cannot be cancelled, and is no tap.
    if (!touch || !event.cancelable) return;
    event.preventDefault();
    if (!touch.reached) press(touch.cell);
  });
  // A long touch on a link would open its menu, or drag it.
  document.addEventListener("dragstart", (event) => touches.size && event.preventDefault());
  document.addEventListener("contextmenu", (event) => {
    const cell = event.target.closest(view.cells);
    if (touches.size || (cell && mark(cell))) event.preventDefault();
  });
}
