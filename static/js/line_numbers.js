// Line numbers for a textarea. A copy of its text lies unseen behind it and wraps the same way, with a number beside
// each line, so the browser's own layout keeps the numbers right at any width or text size.

export function addLineNumbers(box) {
  const frame = document.createElement("div");
  const copy = document.createElement("div");
  frame.className = "line-numbers";
  frame.setAttribute("aria-hidden", "true");
  frame.append(copy);
  box.before(frame);
  let shown = [];

  // Only the lines that changed are made again, because a game's file has thousands.
  function update() {
    const lines = box.value.split("\n");
    const most = Math.min(lines.length, shown.length);
    let start = 0;
    while (start < most && lines[start] === shown[start]) start++;
    let end = 0;
    while (end < most - start && lines.at(-1 - end) === shown.at(-1 - end)) end++;
    const changed = new Range();
    changed.setStart(copy, start);
    changed.setEnd(copy, shown.length - end);
    changed.deleteContents();
    const rows = new DocumentFragment();
    for (const line of lines.slice(start, lines.length - end)) {
      rows.appendChild(document.createElement("div")).textContent = line;
    }
    changed.insertNode(rows);
    shown = lines;
    box.parentNode.style.setProperty("--digits", Math.max(2, String(lines.length).length));
    follow();
  }

  function follow() {
    frame.style.top = `${box.offsetTop + box.clientTop}px`;
    frame.style.height = `${box.clientHeight}px`;
    // `clientWidth` is rounded, and a fraction of a pixel can move a word to the next row.
    frame.style.width = `${box.getBoundingClientRect().width - (box.offsetWidth - box.clientWidth)}px`;
    copy.style.translate = `0 ${-box.scrollTop}px`;
  }

  function markFaulty(numbers) {
    for (const row of copy.querySelectorAll(".faulty")) row.classList.remove("faulty");
    for (const number of numbers) copy.children[number - 1]?.classList.add("faulty");
  }

  // It leaves a caret and no selection, which the next key would replace.
  function goTo(number) {
    const row = copy.children[number - 1];
    if (!row) return;
    const end = shown.slice(0, number).join("\n").length;
    box.setSelectionRange(end, end);
    box.focus({ preventScroll: true });
    box.scrollTop = row.offsetTop - box.clientHeight / 3;
    box.scrollIntoView({ block: "nearest" });
  }

  box.addEventListener("input", update);
  box.addEventListener("scroll", follow);
  new ResizeObserver(follow).observe(box);
  update();
  return { update, markFaulty, goTo };
}
