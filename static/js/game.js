// A game's page. It knows what each cell flips and how it looks. Only the server knows what wins.
import { restartClock } from "./clock.js";
import { morph } from "./morph.js";
import { outbox, unfinished } from "./saved.js";
import { pushPoint } from "./sync.js";

const UNDO = "u";
const isMode = (step) => step === "x" || step === "o";
const isRestart = (step) => step?.startsWith("r");
const isPress = (step) => /^\d/.test(step);
const has = (set, cell) => Boolean((set >> BigInt(cell)) & 1n);
const cellsOf = (page) => [...page.querySelectorAll("[data-cell]")];
const find = (selector) => document.querySelector(selector);

export function gameView() {
  const game = find("[data-game]");
  const { path } = find("#run").dataset;
  const looks = JSON.parse(find("#run").content.textContent);
  let beforeWin, speech, lateHint, hasPlayed;
  let serverAhead = find("#run").dataset.now - Date.now();
  const canPlay = () => game.dataset.state !== "won" || beforeWin;

  function read(page) {
    const run = page.getElementById("run")?.dataset;
    if (!run) return null;
    const { presses, state } = page.querySelector("[data-game]").dataset;
    const trail = run.trail.match(/\S+/g) ?? [];
    return { ...run, presses: Number(presses), trail, over: state === "won" };
  }

  function address({ base, steps }) {
    if (!steps.length) return `${base.address}#game`;
    return `${path}/${replay({ base, steps }).position.toString(16)}?r=${base.token}&m=${steps.join(".")}#game`;
  }

  function paint(point) {
    if (!canPlay()) return;
    if (game.dataset.state === "won" && !point.base.over) morphTo(beforeWin.cloneNode(true));
    const { position, marks, marking, presses, trail } = replay(point);
    const cells = cellsOf(document);
    cells.forEach((cell, number) => {
      const pressed = has(position, number);
      if (pressed !== cell.hasAttribute("data-pressed")) {
        for (const each of looks[number].flips) flip(cells[each]);
        cell.toggleAttribute("data-pressed");
        cell.toggleAttribute("data-unanswered");
      }
      cell.toggleAttribute("data-marked", !pressed && has(marks, number));
      cell.classList.toggle("last", cell.dataset.cell === trail.filter(isPress).at(-1));
      for (const name of ["hint", "hint-leave", "because"]) cell.removeAttribute(`data-${name}`);
    });
    if (find("[data-settles]")) showSettled(cells);
    find('[data-step="x"]')?.setAttribute("aria-current", marking);
    if (!point.steps.every(isMode)) {
      hasPlayed = true;
      save(point, presses || marks > 0);
    }
    const lit = game.querySelectorAll('[data-on="1"]').length;
    game.dataset.presses = presses;
    showNumber("presses", presses);
    showNumber("lit", lit);
    enableUndo(trail.length > 0);
    for (const note of game.querySelectorAll(".instead")) note.hidden = true;
    speakIfUnanswered(point.steps.at(-1), lit);
  }

  function showSettled(cells) {
    const isOpen = (number) => cells[number].matches("a:not([data-pressed], [data-marked])");
    const reachable = looks.flatMap(({ flips }, number) => (isOpen(number) ? flips : []));
    cells.forEach((cell, number) => cell.toggleAttribute("data-settled", !reachable.includes(number)));
  }

  function flip(cell) {
    const on = 1 - cell.dataset.on;
    const { labels, fills } = looks[cell.dataset.cell];
    cell.dataset.on = on;
    cell.classList.add("flipped");
    cell.setAttribute("aria-label", labels[on]);
    cell.querySelectorAll("[fill]").forEach((shape, index) => shape.setAttribute("fill", fills[on][index]));
  }

  // The server has more to say about a move, if it says it soon.
  function speakIfUnanswered(step, lit) {
    clearTimeout(speech);
    if (step !== UNDO && !isPress(step)) return;
    const label = find(`[data-cell="${step}"]`)?.getAttribute("aria-label").split(".")[0];
    const words = step === UNDO ? "Took that back" : `Pressed ${label}`;
    speech = setTimeout(() => (find("#said").textContent = `${words}. ${lit} lit.`), 700);
  }

  function show(page, point) {
    clearTimeout(speech);
    serverAhead = point.base.now - Date.now();
    if (point.base.presses) save(point, !point.base.over);
    if (point.base.over && game.dataset.state !== "won") {
      // So that Back and Restart need no answer. The stars and best just won stay.
      beforeWin = document.body.cloneNode(true);
      morph(beforeWin.querySelector(".status"), page.querySelector(".status").cloneNode(true));
    }
    document.title = page.title;
    morphTo(page.body);
    showLateHint();
    restartClock();
    offerToContinue();
  }

  function save(point, isUnfinished) {
    unfinished.set(path, isUnfinished && { ...point, address: address(point) });
  }

  function offerToContinue() {
    const offer = find("[data-offer]");
    const saved = unfinished.get(path);
    if (!offer || !saved || hasPlayed || game.dataset.presses !== "0" || find("[data-marked]")) return;
    offer.hidden = false;
    offer.querySelector("button").onclick = () => {
      pushPoint(saved.steps, saved.base);
      hasPlayed = false; // so that Back finds the offer again
    };
  }

  // The step carries the server's time, so that Back finds the same run again. The POST clears the stored hints.
  function restart(form) {
    fetch(form.action, { method: "POST", redirect: "manual" }).catch(() => {});
    pushPoint([`r${Date.now() + serverAhead}`], { ...read(document), over: false });
    for (const cell of cellsOf(document)) cell.removeAttribute("data-solution");
    find(".board").scrollIntoView({ block: "nearest" });
  }

  // A hint that a tap overtook has been paid for. It holds until its own cell is pressed, but its reason may not.
  function showLateHint() {
    const was = lateHint?.querySelector("[data-hint], [data-hint-leave]");
    const cell = was && find(`a[data-cell="${was.dataset.cell}"]`);
    if (cell && cell.dataset.pressed === was.dataset.pressed && !find(".note .hint")) {
      cell.toggleAttribute("data-hint", was.hasAttribute("data-hint"));
      const words = lateHint.querySelector(".note .hint");
      words.textContent = words.dataset.plain;
      find(".note").prepend(words);
    }
    lateHint = null;
  }

  restartClock();
  outbox.flush().then(offerToContinue, offerToContinue);
  return {
    cells: "a[data-cell]",
    area: game,
    canPlay,
    restart,
    keepHint: (page) => (lateHint = page),
    reach: (cell) => looks[cell.dataset.cell].flips.map((each) => cellsOf(document)[each]),
    read,
    address,
    paint,
    show,
  };
}

function replay({ base, steps }) {
  if (isRestart(steps[0])) return replay({ base: { position: "0", presses: 0, trail: [] }, steps: steps.slice(1) });
  let position = BigInt(`0x${base.position}`);
  let marks = BigInt(`0x${base.marks ?? 0}`);
  let marking = Boolean(base.marking);
  const trail = [...base.trail];
  for (const step of steps) {
    if (isMode(step)) {
      marking = step === "x";
      continue;
    }
    if (isMode(step[0]) && has(marks, step.slice(1)) === (step[0] === "x")) continue;
    const move = step === UNDO ? trail.pop() : step;
    if (step !== UNDO) trail.push(step);
    if (isPress(move)) position ^= 1n << BigInt(move);
    else if (move) marks ^= 1n << BigInt(move.slice(1));
  }
  const presses = base.presses + trail.filter(isPress).length - base.trail.filter(isPress).length;
  return { position, marks, marking, trail, presses };
}

function showNumber(name, number) {
  const figure = find(`[data-shows="${name}"]`);
  if (figure) figure.textContent = figure.textContent.replace(/\d+/, number);
}

function enableUndo(enabled) {
  const undo = find(`[data-step="${UNDO}"]`);
  undo.toggleAttribute("href", enabled);
  undo.setAttribute("role", "link");
  undo.setAttribute("aria-disabled", !enabled);
}

function morphTo(body) {
  const focused = document.activeElement;
  const hadFocus = focused !== document.body;
  const instead = focused.closest("#comparison") ? "#comparison" : ".note .primary";
  const cells = cellsOf(document);
  cellsOf(body).forEach((fresh, number) => {
    // These have had their animations, and #said is read out as it changes.
    if (fresh.nodeName === cells[number].nodeName) fresh.classList.value = cells[number].classList.value;
    fresh.removeAttribute("aria-describedby");
  });
  // The anchor follows the last press, which would put the cells out of step.
  for (const anchor of [find("#game"), body.querySelector("#game")]) anchor.parentNode.prepend(anchor);
  morph(document.body, body);
  document.dispatchEvent(new CustomEvent("morphed", { detail: { hadFocus, instead } }));
}
