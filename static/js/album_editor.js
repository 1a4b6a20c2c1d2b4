// The album form: line numbers, errors that lead to their line, and a preview as you type.
// The server reads the commands, as it does for the Preview button. Nothing here writes to a field.
import { addLineNumbers } from "./line_numbers.js";
import { morph } from "./morph.js";

const PAUSE = 400;
const TIMEOUT = 30_000;
const LONGEST_RETRY = 30_000;

const form = document.getElementById("editor");
const box = form.elements.commands;
const preview = document.getElementById("preview");
const status = document.getElementById("preview-status");
const lineNumbers = addLineNumbers(box);

let wanted = "1"; // the value of the preview button that the next request stands for
let edits = 0;
let isAsking = false;
let failures = 0;
let timer;

function refresh(delay) {
  edits++;
  preview.ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(ask, delay);
}

async function ask() {
  timer = undefined;
  if (isAsking) return;
  isAsking = true;
  const editsAsked = edits;
  const answer = await fetchPreview().catch(() => null);
  isAsking = false;
  if (edits !== editsAsked) {
    timer ??= setTimeout(ask);
  } else if (answer) {
    failures = 0;
    show(answer);
  } else {
    showOutdated(status.dataset.unanswered);
    timer = setTimeout(ask, Math.min(1000 * 2 ** failures++, LONGEST_RETRY));
  }
}

// Null where it is worth asking again.
async function fetchPreview() {
  const body = new FormData(form);
  body.set("preview", wanted);
  body.set("live", "1");
  const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(TIMEOUT) });
  if (response.status >= 500 || response.status === 429) return null;
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function show(page) {
  const fresh = page.getElementById("preview");
  if (!fresh) {
    const refusal = page.querySelector("h1")?.textContent ?? status.dataset.refused;
    return showOutdated(status.dataset.noPreview.replace("{refusal}", refusal));
  }
  const picture = fresh.querySelector("[data-picture]");
  const focused = document.activeElement;
  preview.toggleAttribute("data-outdated", picture.hidden);
  if (!picture.hidden) morph(preview.querySelector("[data-picture]"), picture);
  morph(preview.querySelector("[data-remarks]"), fresh.querySelector("[data-remarks]"));
  if (focused.disabled) preview.querySelector("button:enabled")?.focus();
  preview.ariaBusy = "false";
  status.textContent = "";
  removeSubmittedErrors();
  markFaultyLines();
}

// Only trouble is announced, and only once. A screen reader would otherwise speak after every pause in typing.
function showOutdated(words) {
  preview.toggleAttribute("data-outdated", true);
  preview.ariaBusy = "false";
  if (status.textContent !== words) status.textContent = words;
}

// They came with the page, and the preview now has newer ones.
function removeSubmittedErrors() {
  for (const errors of form.querySelectorAll('[role="alert"], .field .errorlist')) errors.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function markFaultyLines() {
  lineNumbers.markFaulty([...form.querySelectorAll("[data-line]")].map((link) => Number(link.dataset.line)));
}

// The first snapshot that shows the line being typed.
function snapshotAtCaret() {
  const linesBefore = box.value.slice(0, box.selectionStart).split("\n").slice(0, -1);
  return linesBefore.filter((line) => /^\s*snapshot(\s|$)/i.test(line)).length + 1;
}

form.addEventListener("input", ({ target }) => {
  if (target === box) wanted = `show ${snapshotAtCaret()}`;
  if (target !== form.elements.title) refresh(PAUSE);
});

form.addEventListener("click", (event) => {
  const link = event.target.closest("[data-line]");
  const button = event.target.closest("#preview button");
  if (link || button) event.preventDefault();
  if (link) lineNumbers.goTo(Number(link.dataset.line));
  if (button) {
    wanted = button.value;
    refresh(0);
  }
});

addEventListener("online", () => failures && refresh(0));

// After Back or a reload the browser puts back what was typed. On a slow link, typing may have begun before this ran.
function catchUp() {
  const { width, height, file, ovals } = form.elements;
  const isAsServed = [box, width, height, file].every((field) => field.value === field.defaultValue);
  if (isAsServed && ovals.value === (ovals.querySelector("[selected]") ?? ovals[0]).value) return;
  lineNumbers.update();
  refresh(0);
}

addEventListener("pageshow", () => setTimeout(catchUp));
markFaultyLines();
