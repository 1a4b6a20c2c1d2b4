// A game's page. It knows what each cell flips, how it looks and what wins. The server judges the run.
import { restartClock } from "./clock.js";
import { morph } from "./morph.js";
import { belongsTo, firstTry, isEmbed, outbox, readGame, unfinished } from "./saved.js";
import { MAX_STEPS, pushPoint } from "./sync.js";

const UNDO = "u";
const RESTART_ON_ARRIVAL = "r999999999999999"; // the server takes any time to come for the present
const isMode = (step) => step === "x" || step === "o";
const isRestart = (step) => step?.startsWith("r");
const isPress = (step) => /^\d/.test(step);
const has = (set, cell) => Boolean((set >> BigInt(cell)) & 1n);
const cellsOf = (page) => [...page.querySelectorAll("[data-cell]")];
const find = (selector) => document.querySelector(selector);

export function gameView() {
  const game = find("[data-game]");
  const { path, goal, copy, now } = find("#run").dataset;
  const looks = JSON.parse(find("#run").content.textContent);
  const wins = goal === "square" ? squareRule() : lightsRule(looks, goal);
  const restartTimes = new Map(); // what to send for a restart step, where that is not its own time
  let beforeWin, speech, lateHint, hasPlayed, kept, unsent, restartUrl;
  let help; // "awaited" from asking for it until the next page is shown, or "overtaken" by a restart meanwhile
  let serverAhead = copy ? 0 : now - Date.now();
  const canPlay = () => game.dataset.state !== "won" || beforeWin;
  const isSolved = (point) => point.steps.length > 0 && wins(replay(point).position);
  // One with more steps than an address holds is kept as unfinished, until the first of them are answered.
  const isFinish = (point) => point.base.retry || (isSolved(point) && point.steps.length <= MAX_STEPS);

  function address({ base, steps, made }) {
    if (!steps.length) return isEmbed ? base.address : `${base.address}#game`;
    const sent = base.opening && !isRestart(steps[0]) ? [base.opening, ...steps] : steps;
    const query = `r=${base.token}&m=${sent.map((step) => restartTimes.get(step) ?? step).join(".")}`;
    const position = replay({ base, steps }).position.toString(16);
    if (isEmbed) return `${path}/embed?p=${position}&${query}`;
    return `${path}/${position}?${query}${made ? `&made=${made}` : ""}#game`;
  }

  function begin(point) {
    const isUnjudged = point.base.over && !point.base.judged;
    const finish = outbox.all().findLast((each) => each.base.path === path && isFinish(each));
    unfinished.forgetOthers();
    if (finish && (!location.search || isUnjudged)) {
      outbox.replace(finish.address, null);
      pushPoint(finish.steps, finish.base, finish.made);
    } else {
      keep(point);
      offerToContinue();
    }
    outbox.flush().catch(() => {});
  }

  function keep(point) {
    // An answer for another player says nothing about this one's finish.
    if (kept && !belongsTo(kept, point.base)) leave();
    if (kept && !isFinish(point) && !point.base.over) showUnsent("lost", kept.address);
    kept = isFinish(point) && { ...point, address: address(point) };
    outbox.replace(outbox.shown, kept);
    outbox.shown = kept.address;
  }

  // The server dates help by its arrival, so whatever came before it has to get there first.
  async function beforeRequest(helpForm) {
    if (helpForm) help = "awaited";
    await outbox.flush(Boolean(helpForm));
    // One that the server has seen carries the time of that try.
    if (helpForm && outbox.all().some(({ base }) => base.path === path && !base.retry)) throw new Error("Unsent");
    if (restartUrl && (await fetch(restartUrl, { method: "POST", redirect: "manual" })).status < 500) restartUrl = null;
  }

  function showUnsent(fate, address) {
    if (fate && unsent?.fate !== "lost") unsent = { fate, address };
    const link = find("[data-unsent] a");
    if (!link) return;
    const words = link.dataset[unsent?.fate];
    link.parentNode.hidden = !words;
    if (words) Object.assign(link, { href: unsent.address, textContent: words });
  }

  function leave() {
    kept = outbox.shown = null;
  }

  function paint(point) {
    if (!canPlay()) return;
    if (game.dataset.state === "won" && !point.base.over) morphTo(beforeWin.cloneNode(true));
    showUnsent();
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
    if (!point.steps.every(isMode) && belongsTo(point, game.dataset)) {
      hasPlayed = true;
      save(point, (presses || marks > 0) && !isFinish(point));
    }
    const lit = game.querySelectorAll('[data-on="1"]').length;
    game.dataset.presses = presses;
    showNumber("presses", presses);
    showNumber("lit", lit);
    const solved = point.base.over || isSolved(point);
    enableUndo(trail.length > 0 && !solved);
    showNote(solved && "solved");
    speakIfUnanswered(point.steps.at(-1), solved, lit);
  }

  function showNote(name) {
    for (const note of game.querySelectorAll(".instead")) note.hidden = note.dataset.note !== name;
    for (const part of game.querySelectorAll("[data-words]")) part.textContent = part.dataset.words;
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
  function speakIfUnanswered(step, solved, lit) {
    clearTimeout(speech);
    if (step !== UNDO && !isPress(step)) return;
    const { afterUndo, afterPress, afterWin, howMany } = find("#said").dataset;
    const move = step === UNDO ? afterUndo : afterPress.replace("{cell}", looks[step].name);
    const outcome = solved ? afterWin : howMany.replace("{count}", lit);
    speech = setTimeout(() => (find("#said").textContent = `${move} ${outcome}`), 700);
  }

  function show(page, point) {
    clearTimeout(speech);
    serverAhead = point.base.now - Date.now();
    for (const [step, sent] of restartTimes) if (sent === RESTART_ON_ARRIVAL) restartTimes.set(step, `r${point.base.now}`);
    if (point.base.over || (hasPlayed && point.base.presses)) save(point, !point.base.over);
    if (point.base.over && game.dataset.state !== "won") {
      // So that Back and Restart need no answer. The stars and best just won stay.
      beforeWin = document.body.cloneNode(true);
      morph(beforeWin.querySelector(".status"), page.querySelector(".status").cloneNode(true));
    }
    // A finished daily's result stays above its board, or the board would move under the player's finger.
    if (!point.base.over) page.getElementById("result")?.replaceWith(find("#result").cloneNode(true));
    document.title = page.title;
    morphTo(page.body);
    help = null;
    showLateHint();
    showUnsent();
    restartClock();
    offerToContinue();
  }

  function save(point, isUnfinished) {
    unfinished.set(path, isUnfinished && { ...point, address: address(point) });
  }

  function offerToContinue() {
    const offer = find('[data-note="offer"]');
    const saved = unfinished.get(path);
    if (!offer || !saved || hasPlayed || game.dataset.presses !== "0" || find("[data-marked]")) return;
    if (!find(".note .hint")) showNote("offer");
    offer.querySelector("button").onclick = () => {
      pushPoint(saved.steps, saved.base);
      hasPlayed = false; // so that Back finds the offer again
    };
  }

  // The step carries the server's time, so that Back finds the same run again. The POST clears the stored hints.
  function restart(postUrl) {
    const step = `r${Date.now() + serverAhead}`;
    restartUrl = postUrl;
    lateHint = null;
    // Help that is on its way belongs to the run before.
    if (help) {
      help = "overtaken";
      restartTimes.set(step, RESTART_ON_ARRIVAL);
    }
    pushPoint([step], { ...readGame(document), over: false, retry: "" });
    for (const cell of cellsOf(document)) cell.removeAttribute("data-solution");
  }

  // A hint that a tap overtook has been paid for. It holds until its own cell is pressed, but its reason may not.
  function showLateHint() {
    const was = lateHint && lateHint.querySelector("[data-hint], [data-hint-leave]");
    const cell = was && find(`a[data-cell="${was.dataset.cell}"]`);
    if (cell && cell.dataset.pressed === was.dataset.pressed && !find(".note .hint")) {
      cell.toggleAttribute("data-hint", was.hasAttribute("data-hint"));
      const words = lateHint.querySelector(".note .hint");
      words.textContent = words.dataset.plain;
      find(".note").prepend(words);
    }
    lateHint = null;
  }

  outbox.tell = showUnsent;
  restartClock();
  return {
    cells: "a[data-cell]",
    area: game,
    canPlay,
    isSolved,
    restart,
    beforeRequest,
    keepHint: (page) => (lateHint = help === "awaited" && page),
    reach: (cell) => looks[cell.dataset.cell].flips.map((each) => cellsOf(document)[each]),
    read: (page) => (page.getElementById("run") ? readGame(page) : null),
    begin,
    keep,
    leave,
    address,
    firstTry,
    paint,
    show,
  };
}

// Each rule returns a function that says whether a position wins.
function lightsRule(looks, goal) {
  const cells = cellsOf(document);
  const shown = cells.map(({ dataset }) => ({ on: Number(dataset.on), pressed: "pressed" in dataset }));
  return (position) => {
    const lights = shown.map(({ on }) => on);
    shown.forEach(({ pressed }, number) => {
      if (pressed !== has(position, number)) for (const each of looks[number].flips) lights[each] ^= 1;
    });
    return lights.every((on) => on === Number(goal === "lit"));
  };
}

function squareRule() {
  const numbers = cellsOf(document).map(({ dataset }) => BigInt(dataset.number));
  return (position) => {
    const product = numbers.reduce((sofar, each, number) => (has(position, number) ? sofar * each : sofar), 1n);
    let root = product;
    while (root * root > product) root = (root + product / root) / 2n;
    return position > 0n && root * root === product;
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
  const instead = focused.closest("#comparison") ? "#comparison" : ".window .primary";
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
