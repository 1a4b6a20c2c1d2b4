import json
import re
from html import unescape

import pytest
from django.utils.translation import override

from lanterns.board import LAYOUT_COOKIE, LAYOUTS
from lanterns.rules import LEVELS, deal_row, with_reason
from tests.languages.pseudo import plain_words, speaking
from tests.playing import DAILY_ROW, WALK_UP, answer

ROW = "/lanterns/row-2-0"


def cells_for_the_script(page):
    return json.loads(unescape(re.search(r'<template id="run".*?>(.*?)</template>', page.text, re.DOTALL)[1]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_from_its_opening_to_a_finish_over_par(pseudo, guest, layout):
    guest.cookies[LAYOUT_COOKIE] = layout
    english = cells_for_the_script(guest.open(ROW))
    first, *rest = answer(ROW)
    pages = [speaking(pseudo, guest).open(ROW), guest.press(first), guest.push("hint"), guest.push("solution")]
    pages += [guest.press(first), guest.press(first, *rest), guest.open("/lanterns/")]
    assert [plain_words(page) for page in pages] == [set()] * len(pages)
    for cell in cells_for_the_script(pages[0]):
        assert not re.search("[a-z]", "".join([cell["name"], *cell["labels"]]))
    assert cells_for_the_script(speaking("en", guest).open(ROW)) == english


def test_covers_embeds_and_refusals(pseudo, guest):
    paths = [DAILY_ROW, f"{DAILY_ROW}/embed", f"{ROW}/embed", f"{ROW}/embed?p=x", f"{WALK_UP}/embed?p=155"]
    paths += [f"{ROW}/fffff", "/lanterns/row-9-0", "/lanterns/row-0-x"]
    for path in paths:
        speaking("en", guest).open(path)
        assert plain_words(speaking(pseudo, guest).open(path)) == set(), path


def test_every_reason_that_a_lantern_is_hinted_for(pseudo):
    row = deal_row("row-1-0", LEVELS[1])
    with override(pseudo):
        for position in range(row.pressable):
            for lantern in range(len(row.numbers)):
                assert not re.search("[a-z]", with_reason(row, position, lantern, "").words)


def test_a_comparisons_drawing_has_no_decimal_comma(guest):
    first = answer(ROW)[0]
    page = speaking("de", guest).win(ROW, detour=(first, first))
    assert 'id="comparison"' in page.text
    assert not re.search(r'="\d+,\d+"', page.text)
