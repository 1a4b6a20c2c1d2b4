"""Square Lanterns on a phone."""

from harness.chromium import PHONE
from lanterns.rules import LEVELS
from tests.browser.driving import click

# Each group of digits that lies on more than one line.
BROKEN_GROUPS = """() => {
  const broken = [], walker = document.createTreeWalker(document.querySelector('.sums'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const group of walker.currentNode.data.matchAll(/[0-9]+[,²]?/g)) {
      const range = document.createRange();
      range.setStart(walker.currentNode, group.index);
      range.setEnd(walker.currentNode, group.index + group[0].length);
      if (range.getClientRects().length > 1 && !walker.currentNode.parentElement.matches('sup')) broken.push(group[0]);
    }
  }
  return broken;
}"""


def test_in_columns_every_lantern_is_a_fingers_height_and_the_buttons_stay_in_sight(browse):
    page = browse(viewport=PHONE, is_mobile=True)
    page.goto("/lanterns/row-0-0")
    click(page, "Columns")
    for level in range(len(LEVELS)):
        page.goto(f"/lanterns/row-{level}-0")
        board, controls = (page.locator(part).bounding_box() for part in (".board", ".controls"))
        for box in page.locator("[data-cell]").evaluate_all(
            "cells => cells.map(cell => cell.getBoundingClientRect().toJSON())"
        ):
            assert min(box["width"], box["height"]) >= 44
            assert board["y"] <= box["y"] <= board["y"] + board["height"] - box["height"] + 1
        assert controls["y"] + controls["height"] <= PHONE["height"]


def test_a_long_product_breaks_only_between_groups_of_digits(browse):
    page = browse(scripts=True, viewport=PHONE)
    for position in ("1fff", "fff", "ff", "7f"):
        page.goto(f"/lanterns/row-4-0/{position}")
        for text_size in ("100%", "200%"):
            page.evaluate(f"document.documentElement.style.fontSize = '{text_size}'")
            assert page.evaluate(BROKEN_GROUPS) == []
            assert page.locator(".sums").evaluate("sums => sums.scrollWidth <= sums.clientWidth")
