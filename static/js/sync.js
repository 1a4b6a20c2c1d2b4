// Keeps the history and the server in step with the player.
// A point is a base, which the view has read from one of the server's pages, and the steps made since.
// Its address holds both, so any request can be lost, late or repeated.

const PAUSE = 200; // taps closer than this share a request
const LONGEST_WAIT = 1000;
const SLOW = 3000;
const TIMEOUT = 15000;
export const MAX_STEPS = 399; // core/play/run.py takes one more, which a kept copy needs

let view, point, request, timer, heldClick;
let pending = false; // the page shows more than the server has answered for
let unsure = false; // help may have been counted, and its answer lost
let movedAt = 0;
let sentAt = 0;
let failures = 0;

const flag = (name, on) => document.documentElement.toggleAttribute(`data-${name}`, on);
const firstPart = () => ({ ...point, steps: point.steps.slice(0, MAX_STEPS) });

export function startSync(pageView) {
  view = pageView;
  flag("instant", true);
  point = { base: view.read(document), steps: [] };
  // A page that Back brings out of a cache may be older than a hint or a finish.
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  // On a shared device, Back does not lead into the last person's game.
  const isOthers = history.state?.base?.shared && history.state.base.players !== point.base.players;
  if (isOthers) {
    document.body.hidden = true;
    return location.replace("/");
  }
  // A reload may not say where it came from, and then the server does not take it for the winning move.
  const isUnjudged = point.base.over && !point.base.judged && !point.base.retry;
  if (point.base.copy) resumeOnCopy(history.state);
  else if (history.state && (cameBack || isUnjudged)) switchTo(history.state);
  else history.replaceState(point, "");
  view.begin?.(point);
  retryIfAsked();

  addEventListener("pageshow", ({ persisted }) => persisted && showPoint(point));
  addEventListener("popstate", ({ state }) => {
    if (!state) history.replaceState(point, "");
    else if (JSON.stringify(state) !== JSON.stringify(point)) switchTo(state);
  });
  addEventListener("online", () => (pending || failures) && !request?.form && send());
  addEventListener("pagehide", () => {
    if (view.isSolved?.(point)) fetch(view.address(point), { keepalive: true }).catch(() => {});
  });
}

// The service worker has answered a reload with its copy of the first page, so only the history knows the position.
function resumeOnCopy(state) {
  const canResume = state && !state.base.over && state.base.players === point.base.players;
  showPoint(canResume ? state : point);
  history.replaceState(point, "");
}

export function takeStep(name) {
  if (point.base.over || view.isSolved?.(point)) return;
  showPoint({ base: point.base, steps: [...point.steps, name] });
  saveHistory("pushState");
  // A race's clock runs until the server hears of the win.
  if (view.isSolved?.(point) && !request?.form) send();
}

// Goes to a point that does not follow from this one.
export function pushPoint(steps, base, made) {
  switchTo({ base, steps, made });
  saveHistory("pushState");
}

export function askForHelp(form) {
  pending = flag("pending", true);
  form.ariaBusy = true;
  send(form);
}

// Other links and forms hold the position, so they are out of date until the answer comes.
export function holdUntilAnswered(event, control) {
  if (!pending || (failures && control.matches("a"))) return;
  event.preventDefault();
  // The answer may turn this element into another link.
  const words = control.textContent;
  heldClick = () => control.textContent === words && control.click();
  if (!request) send();
}

function switchTo(next) {
  view.leave?.();
  showPoint(next);
}

function showPoint(next) {
  point = next;
  heldClick = null;
  movedAt = Date.now();
  pending = flag("pending", true);
  view.paint(point);
  for (const link of document.querySelectorAll("a[href]:is([data-cell], [data-step])")) {
    const steps = [...point.steps, link.dataset.cell ?? link.dataset.step];
    link.setAttribute("href", view.address({ base: point.base, steps }));
  }
  schedule();
}

function saveHistory(method) {
  view.keep?.(point);
  try {
    history[view.addsNoHistory ? "replaceState" : method](point, "", view.address(point));
  } catch {
    // Safari limits how often history may change. The next answer mends the address.
  }
}

function schedule() {
  clearTimeout(timer);
  if (request?.form) return;
  let due = Math.min(movedAt + PAUSE, sentAt + LONGEST_WAIT);
  if (request) due = sentAt + SLOW;
  else if (failures) due = sentAt + Math.min(failures, 5) * 1000;
  timer = setTimeout(send, Math.max(0, due - Date.now()));
}

async function send(form) {
  clearTimeout(timer);
  request?.abort();
  const mine = (request = Object.assign(new AbortController(), { form }));
  const asked = firstPart();
  const timers = [setTimeout(() => flag("offline", true), SLOW), setTimeout(() => mine.abort(), TIMEOUT)];
  sentAt = Date.now();
  const page = await load(asked, mine).catch(() => null);
  timers.forEach(clearTimeout);
  if (request !== mine) return;
  request = null;
  failures = page ? 0 : failures + 1;
  unsure = !page && (unsure || Boolean(form));
  flag("offline", !page);
  form?.removeAttribute("aria-busy");
  if (!page) heldClick = null;
  // After Back or Restart the base is another, and this answer is of no use.
  if (page && point.base === asked.base) return accept(page, asked.steps.length, form);
  if (form) view.keepHint(page);
  schedule();
}

// The server could not save a finish, and said when it may be able to.
function retryIfAsked() {
  if (point.base.retry && !pending) timer = setTimeout(send, point.base.retry * 1000);
}

async function load(asked, { form, signal }) {
  await view.beforeRequest?.(form);
  const address = form?.action ?? view.address(asked).replace("#", unsure ? "&recount#" : "#");
  const response = await fetch(address, { method: form ? "POST" : "GET", signal, cache: "no-store" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status < 500 || view.read(page)) return page;
  const made = view.firstTry?.(page);
  if (made && view.isSolved(asked) && view.address(asked) === view.address(point)) {
    point = { ...point, made };
    saveHistory("replaceState");
  }
  throw new Error(response.statusText);
}

function accept(page, answered, form) {
  const base = view.read(page);
  // Help was refused, and the player has tapped on. Those taps matter more than the reason.
  if (!base && form && point.steps.length > answered) return schedule();
  if (!base) {
    // A refusal. Asking again without the script shows the page that says why.
    history.replaceState(null, "");
    return form ? form.submit() : location.reload();
  }
  // The server makes no step after a win.
  point = { base, steps: base.over ? [] : point.steps.slice(answered) };
  saveHistory(form && !point.steps.length && !base.over ? "pushState" : "replaceState");
  if (point.steps.length) {
    if (form) view.keepHint(page);
    return schedule();
  }
  clearTimeout(timer);
  view.show(page, point);
  pending = flag("pending", false);
  retryIfAsked();
  const click = heldClick;
  heldClick = null;
  click?.();
}
