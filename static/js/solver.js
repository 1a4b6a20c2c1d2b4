// The solver's page. A step is a square, "swap", "clear", a setting such as "rows:6", or "step:3" of the answer.
import { takeOver } from "./controls.js";
import { cells, markOutdated, paintedAddress, readKinds, showKinds, showPainted } from "./painting.js";
import { takeStep } from "./sync.js";

const form = document.getElementById("board-editor");
const stateNames = () => form.dataset.states.split(" ");
const isWalking = (step) => step.startsWith("step:");

function read(page) {
  const { address, at } = page.getElementById("board-editor")?.dataset ?? {};
  if (!address) return null;
  const lists = [...page.querySelectorAll(".settings select")];
  const settings = lists.map((list) => `${list.name}:${list.querySelector("[selected]").value}`);
  const kinds = readKinds(page);
  return { start: address, address: at === "0" ? address : `${address}&step=${at}`, at, kinds, settings };
}

function paint({ base, steps }) {
  const kinds = { ...base.kinds };
  let names = stateNames();
  for (const step of steps) {
    if (step.startsWith("states:")) names = step === "states:2" ? ["off", "on"] : [..."012345"].slice(0, step.at(-1));
    if (step in kinds) kinds[step] = String((Math.min(kinds[step], names.length - 1) + 1) % names.length);
    if (step !== "swap" && step !== "clear") continue;
    for (const square in kinds) kinds[square] = step === "swap" && kinds[square] === "0" ? "1" : "0";
  }
  showKinds(kinds, (kind) => names[kind]);
  showSettings([...(base.settings ?? []), ...steps]);
  const isSameBoard = base.start === form.dataset.address && steps.every(isWalking);
  markOutdated(!isSameBoard);
  // Only the server draws a board of another size, or says how it is now read.
  form.classList.toggle("unsettled", steps.some((step) => !(step in kinds) && !isWalking(step)));
  const stepper = document.querySelector(".stepper");
  if (!stepper) return;
  stepper.inert = !isSameBoard;
  if (isSameBoard) walkTo(stepper, Number(steps.at(-1)?.slice("step:".length) ?? base.at));
}

// So that Back takes a choice back at once, even offline.
function showSettings(steps) {
  for (const [name, value] of steps.map((step) => step.split(":"))) {
    const list = form.elements.namedItem(name);
    if (list?.querySelector(`option[value="${value}"]`)) list.value = value;
  }
}

function walkTo(stepper, step) {
  const { start, presses, reach, instructions } = JSON.parse(stepper.dataset.walkthrough);
  const names = stateNames();
  const states = [...start];
  const left = start.map(() => 0);
  presses.forEach((pressed, index) => {
    if (index >= step) left[pressed] += 1;
    else for (const cell of reach[pressed]) states[cell] = (states[cell] + 1) % names.length;
  });
  document.querySelectorAll("[data-cell]").forEach((light, cell) => {
    light.dataset.on = light.dataset.kind = states[cell];
    light.setAttribute("aria-label", `${names[states[cell]]}${left[cell] ? ", to press" : ""}`);
    light.classList.toggle("next", cell === presses[step]);
    if (left[cell]) light.dataset.solution = left[cell];
    else delete light.dataset.solution;
  });
  const [instruction, previous, next] = stepper.children;
  instruction.textContent = instructions[step];
  leadTo(previous, step - 1, step > 0);
  leadTo(next, step + 1, step < presses.length);
  scrollToNext();
}

function leadTo(link, step, enabled) {
  link.dataset.step = `step:${step}`;
  link.toggleAttribute("href", enabled);
  link.setAttribute("aria-disabled", !enabled);
}

// Within the picture only, so that the buttons stay under the finger.
function scrollToNext() {
  const light = document.querySelector(".square.next");
  if (!light) return;
  const picture = light.closest(".squares");
  const [inner, outer] = [light, picture].map((element) => element.getBoundingClientRect());
  const margin = 2 * inner.width;
  if (inner.left < outer.left + margin || inner.right > outer.right - margin) {
    picture.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    picture.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

function show(page) {
  showPainted(page);
  form.reset(); // a list that has been chosen from ignores its new markup
}

form.addEventListener("change", ({ target }) => takeStep(`${target.name}:${target.value}`));
scrollToNext();
takeOver({ cells, read, address: paintedAddress, paint, show });
