"""Nothing on a play page is cut off or printed over anything else."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import click, expect_game, press, win_daily
from tests.playing import answer
from tests.sampling import sampled
from towers.rules.formats import own_name
from towers.rules.plan import Plan

SHORT_PHONE = {"width": 360, "height": 520}
# Each piece of text that is shown, against the boxes that should hold it and against every other piece.
FAULTS = """() => {
  const faults = [], lines = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, words = node.data.trim();
    if (!words || parent.closest('.visually-hidden, .skip, svg, sup, textarea')) continue;
    if (!parent.checkVisibility({visibilityProperty: true})) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      const margin = box.height / 4;  // a font's box is taller than its letters
      const line = {node, words, left: box.left + 1, right: box.right - 1,
                    top: box.top + margin, bottom: box.bottom - margin};
      if (box.width < 3) continue;
      for (let holder = parent; holder; holder = holder.parentElement) {
        if (getComputedStyle(holder).display == 'inline') continue;
        const room = holder.getBoundingClientRect();
        if (line.left < room.left || line.right > room.right || line.top < room.top || line.bottom > room.bottom)
          faults.push(`“${words}” leaves its ${holder.className || holder.tagName}`);
      }
      for (const other of lines)
        if (other.node != node && line.left < other.right && other.left < line.right
            && line.top < other.bottom && other.top < line.bottom) faults.push(`“${words}” is on “${other.words}”`);
      lines.push(line);
    }
  }
  return faults;
}"""
FLAMES = """() => [...document.querySelectorAll('[data-cell] .prime')].map(flame => {
  const box = flame.getBoundingClientRect();
  const lantern = flame.parentNode.querySelector('.target').getBoundingClientRect();
  return {size: flame.getScreenCTM().a * flame.getAttribute('font-size'), left: box.left, right: box.right,
          middle: (box.top + box.bottom) / 2, inset: Math.min(box.left - lantern.left, lantern.right - box.right)};
})"""


@pytest.mark.parametrize("text_size", sampled("200%", "100%"))
def test_text_stays_in_its_place(browse, text_size):
    page, faults = browse(scripts=True, viewport=PHONE), []

    def look():
        page.evaluate(f"document.documentElement.style.fontSize = '{text_size}'")
        faults.extend(f"{page.url[:60]}: {fault}" for fault in page.evaluate(FAULTS))

    for path in ("/tower/daily", "/lanterns/daily", "/logic/daily"):
        page.goto(path)
        look()
        click(page, "Start")
        look()
        cells = answer(page.url)
        page.goto(f"{page.url.partition('?')[0]}/{1 << cells[0]:x}")
        look()
    for path in ("/tower/great-beacon", "/lanterns/row-4-0/1fff", "/tower/school-quiet-1", "/logic", "/"):
        page.goto(path)
        look()
    for path in ("/tower/walk-up", "/grid/7-easy-1", "/lanterns/row-4-0"):
        page.goto(path)
        click(page, "Hint")
        look()
        press(page, 1, 1, *answer(path))
        expect_game(page, state="won")
        look()
    assert faults == []


def test_every_campaign_tower_fits_a_phone_with_its_buttons(browse, sweep):
    page = browse(viewport=PHONE, is_mobile=True)
    page.goto("/towers")
    paths = {link.get_attribute("href") for link in page.locator('main li a[href^="/tower/"]').all()}
    assert len(paths) >= 64
    for path in sweep(sorted(paths)):
        page.goto(path)
        controls = page.locator(".controls").bounding_box()
        assert controls["y"] + controls["height"] <= 640, path


# The cells and buttons that are partly off the screen or under something else.
OUT_OF_REACH = """() => [...document.querySelectorAll('[data-cell], .window :is(button, .button)')].filter(element => {
  const {left, right, top, bottom} = (element.querySelector('.target') ?? element).getBoundingClientRect();
  const isOnScreen = left > -1 && top > -1 && right < innerWidth + 1 && bottom + scrollY < innerHeight + 1;
  const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  return element.checkVisibility() && !(isOnScreen && isOnTop);
}).map(element => element.dataset.cell ?? element.textContent)"""


@pytest.mark.parametrize("screen", sampled((740, 330), (667, 320), (915, 360)), ids=str)
def test_a_phone_held_sideways_shows_the_whole_board_and_its_buttons(browse, screen):
    width, height = screen
    page = browse(scripts=True, viewport={"width": width, "height": height}, is_mobile=True)
    tallest, widest = (own_name(Plan(rows).pressed(0b10001)) for rows in (("oooo",) * 16, ("o" * 16,) * 4))
    towers = (f"/tower/{name}" for name in (tallest, widest, "great-beacon", "school-only-switch-3"))
    for path in (*towers, "/logic/plus-3-1", "/grid/7-hard-1", "/lanterns/row-4-0/1fff"):
        page.goto(path)
        assert page.evaluate(OUT_OF_REACH) == [], path
        assert page.locator(".board").bounding_box()["height"] == height
        click(page, "Hint")
        assert page.evaluate(OUT_OF_REACH) == [], path
    click(page, "Columns")
    assert page.evaluate(OUT_OF_REACH) == []
    for prefix in ("/tower", "/lanterns", "/logic"):
        page.goto(f"{prefix}/daily")
        assert page.evaluate(OUT_OF_REACH) == [], prefix
        win_daily(page, prefix)
        assert page.evaluate(OUT_OF_REACH) == [], prefix


def test_no_hint_moves_the_buttons_on_the_narrowest_phone(browse):
    page = browse(scripts=True, viewport={"width": 320, "height": 568}, is_mobile=True)
    page.goto("/tower/great-beacon")
    before = page.locator(".controls").bounding_box()
    click(page, "Hint")
    expect(page.get_by_role("link", name="See the lesson")).to_be_visible()
    assert page.locator(".controls").bounding_box() == before


def test_a_daily_with_the_longest_date_keeps_its_title_on_one_line(browse):
    page = browse(viewport=PHONE, is_mobile=True)
    for prefix in ("/tower", "/lanterns", "/logic"):
        page.goto(f"{prefix}/daily-2026-09-30")
        assert page.locator(".bar").bounding_box()["height"] < 35, prefix


@pytest.mark.parametrize("viewport", [PHONE, SHORT_PHONE], ids=["640", "520"])
def test_every_flame_is_legible_and_inside_its_own_lantern(browse, viewport):
    page = browse(scripts=True, viewport=viewport, is_mobile=True)
    for row in ("row-4-0", "row-4-3", "row-3-1"):
        page.goto(f"/lanterns/{row}")
        flames = page.evaluate(FLAMES)
        assert min(flame["size"] for flame in flames) >= 13, row
        assert min(flame["inset"] for flame in flames) >= 8, row
        for one, other in combinations(flames, 2):
            gap = max(one["left"] - other["right"], other["left"] - one["right"])
            assert gap >= 6 or abs(one["middle"] - other["middle"]) >= 18, row


def test_at_320_pixels_the_header_and_the_buttons_each_keep_to_one_row(browse):
    page = browse(viewport={"width": 320, "height": 568}, is_mobile=True)
    for path in ("/tower/walk-up", "/grid/5-easy-1", "/lanterns/row-4-0", "/logic/plus-1-1"):
        page.goto(path)
        assert max(page.locator(part).bounding_box()["height"] for part in (".top", ".controls")) < 50, path


def test_sign_in_is_never_cut_short(browse):
    page = browse(is_mobile=True)
    for width in (320, 360, 864):
        page.set_viewport_size({"width": width, "height": 640})
        page.goto("/privacy")
        assert page.locator(".who").evaluate("link => link.scrollWidth <= link.clientWidth"), width
