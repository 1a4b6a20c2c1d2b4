// What the workshop and the solver share: squares to paint, each of some kind.
import { morph } from "./morph.js";

export const cells = "#board-editor [data-step][data-kind]";

export function readKinds(page) {
  return Object.fromEntries([...page.querySelectorAll(cells)].map(({ dataset }) => [dataset.step, dataset.kind]));
}

export function showKinds(kinds, nameOf) {
  for (const square of document.querySelectorAll(cells)) {
    const kind = kinds[square.dataset.step];
    if (!kind || kind === square.dataset.kind) continue;
    square.dataset.kind = kind;
    showName(square, nameOf(kind, square.dataset.step));
  }
}

// A label is the state's name, after a colon if it has the square's too. With many states, the name is drawn.
export function showName(square, name) {
  square.setAttribute("aria-label", square.getAttribute("aria-label").replace(/[^ :][^:]*$/, name));
  square.querySelector(".digit")?.replaceChildren(name.length === 1 ? name : "");
}

export function paintedAddress({ base, steps }) {
  return `${base.address}${steps.length ? "&paint=" : ""}${steps.join(".")}#here`;
}

// What the server said is dimmed while it is about another board.
export function markOutdated(isOutdated) {
  for (const part of document.querySelectorAll(".awaited")) part.classList.toggle("outdated", isOutdated);
}

export function showPainted(page) {
  // Anchors are for a page with no script. One follows the latest stroke, which would put that square out of step.
  for (const anchor of [...document.querySelectorAll(".anchor"), ...page.querySelectorAll(".anchor")]) {
    const cell = anchor.parentNode;
    anchor.remove();
    cell.normalize();
  }
  morph(document.body, page.body);
  document.dispatchEvent(new CustomEvent("morphed", { detail: {} }));
}
