"""Worksheets at the size of paper."""

import pytest

from core.clock import DAY, today
from tests.browser.driving import new_account

pytestmark = pytest.mark.operations
MM = 96 / 25.4
# What A4's width and Letter's height leave inside the margins. Each is the smaller of the two papers'.
PAPER = {"width": round((210 - 24) * MM), "height": round((279 - 24) * MM)}
WIDE, TALL, SMALL = "." * 16, "\n".join("." * 16), "...\n...\n..."


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def test_the_largest_towers_fit_the_paper_with_room_to_write_and_small_ones_share_a_row(browse, live):
    page = browse(viewport=PAPER)
    teacher = new_account(page, live, "MsPrinter")
    pack = teacher.submit("/packs", title="Harbour").url
    for board in (WIDE, TALL, *[SMALL] * 4):
        teacher.submit(f"{pack}/add", board=board)
    league = teacher.submit("/leagues", name="Year 4").url
    url = teacher.submit(f"{league}/assignments", what=pack, due=today() + DAY).url
    page.emulate_media(media="print")
    for sheet in ("worksheet", "answers"):
        page.goto(f"{url}/{sheet}")
        squares, puzzles = boxes(page, ".sheet rect"), boxes(page, ".puzzles li")
        assert len(squares) == 16 + 16 + 4 * 9
        assert min(min(each["width"], each["height"]) for each in squares) >= 8 * MM
        assert max(each["x"] + each["width"] for each in squares) <= PAPER["width"]
        assert max(each["height"] for each in puzzles) <= PAPER["height"]
        assert len({each["y"] for each in puzzles[1:5]}) == 1
        assert page.locator("a:visible, button:visible").count() == 0
    assert min(each["width"] for each in boxes(page, ".press")) >= 3.5 * MM
