// The solver's page. A step is a tap, "swap", "clear", a setting such as "rows:6", or "step:3" of the answer.
// A tap is a place such as "0-1", after a letter if it is in the goal, the table of wires or the lights after a press.
import { takeOver } from "./controls.js";
import { cells, markOutdated, paintedAddress, readKinds, showKinds, showName, showPainted } from "./painting.js";
import { takeStep } from "./sync.js";

const form = document.getElementById("board-editor");
const stateNames = () => form.dataset.states.split("|");
const DOUBLE_TAP = 500;
let wiresAskedAt = 0; // when a button asked for another switch, or for the table, that has not come yet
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
  const lights = Object.keys(kinds).filter((tap) => /^\d/.test(tap));
  let names = stateNames();
  let brush = base.settings.find((setting) => setting.startsWith("brush:"));
  for (const step of steps) {
    if (step === "states:2") names = form.dataset.offAndOn.split("|");
    else if (step.startsWith("states:")) names = [..."012345"].slice(0, step.at(-1));
    if (step.startsWith("brush:")) brush = step;
    if (kinds[step] === "wall") kinds[step] = "0";
    else if (brush === "brush:hole" && lights.includes(step)) kinds[step] = "wall";
    else if (step in kinds) kinds[step] = String((Math.min(kinds[step], names.length - 1) + 1) % names.length);
    if (step !== "swap" && step !== "clear") continue;
    for (const tap of lights) if (kinds[tap] !== "wall") kinds[tap] = step === "swap" && kinds[tap] === "0" ? "1" : "0";
  }
  const wireNames = form.dataset.wires.split("|");
  showKinds(kinds, (kind, tap) => (kind === "wall" ? form.dataset.hole : ((tap.startsWith("w") ? wireNames : names)[kind] ?? kind)));
  showSettings([...base.settings, ...steps]);
  const isSameBoard = base.start === form.dataset.address && steps.every(isWalking);
  markOutdated(!isSameBoard);
  // Only the server draws a board of another size, or says how it is now read.
  form.classList.toggle("unsettled", steps.some((step) => !(step in kinds) && !isWalking(step)));
  awaitWires(steps.some((step) => /^(made:|watch:|table:|unwire)/.test(step)));
  const stepper = document.querySelector(".stepper");
  if (!stepper) return;
  stepper.inert = !isSameBoard;
  if (isSameBoard) walkTo(stepper, Number(steps.at(-1)?.slice("step:".length) ?? base.at));
}

// Meanwhile a tap would go to a switch that is not the one in view.
function awaitWires(isAwaited) {
  wiresAskedAt = isAwaited ? wiresAskedAt || Date.now() : 0;
  document.querySelector(".wires")?.toggleAttribute("inert", isAwaited);
}

// The new buttons stand where the old ones did, and the second half of a double tap must not press them.
function releaseWires() {
  const wires = document.querySelector(".wires");
  if (!wiresAskedAt) return;
  wires.inert = true;
  wires.scrollIntoView({ block: "nearest" });
  setTimeout(() => {
    wires.inert = false;
    if (document.activeElement === document.body) wires.querySelector("h2").focus({ preventScroll: true });
  }, wiresAskedAt + DOUBLE_TAP - Date.now());
  wiresAskedAt = 0;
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
  const left = {};
  presses.forEach((pressed, index) => {
    if (index >= step) left[pressed] = (left[pressed] ?? 0) + 1;
    else for (const cell of reach[pressed]) states[cell] = (states[cell] + 1) % names.length;
  });
  const lights = document.querySelectorAll("#answer [data-cell]");
  const ownSwitches = document.querySelectorAll("#answer [data-switch]");
  lights.forEach((light, cell) => {
    light.dataset.on = light.dataset.kind = states[cell];
    showName(light, names[states[cell]]);
  });
  const toPress = `, ${form.dataset.toPress}`;
  (ownSwitches.length ? ownSwitches : lights).forEach((each, number) => {
    const label = each.getAttribute("aria-label");
    const name = label.endsWith(toPress) ? label.slice(0, -toPress.length) : label;
    each.setAttribute("aria-label", left[number] ? name + toPress : name);
    each.classList.toggle("next", number === presses[step]);
    if (left[number]) each.dataset.solution = left[number];
    else delete each.dataset.solution;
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
  const light = document.querySelector("#answer .next");
  if (!light) return;
  const picture = light.closest(".squares, .shape");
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
  releaseWires();
}

form.addEventListener("change", ({ target }) => takeStep(`${target.name}:${target.value}`));
scrollToNext();
takeOver({ cells, boards: ".squares, .shape", read, address: paintedAddress, paint, show });
