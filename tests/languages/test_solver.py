import re

import pytest

from tests.languages.pseudo import plain_words, speaking
from towers.solver.presets import PRESETS


def assert_translated(pseudo, guest, fetch, but=""):
    english = plain_words(fetch(speaking("en", guest)))
    assert plain_words(fetch(speaking(pseudo, guest)), but) == set()
    assert plain_words(fetch(speaking("en", guest))) == english


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("paint", ["0-0.w0-0", "states:2.goal:pattern.0-0.watch:1"])
def test_every_preset(pseudo, guest, name, paint):
    assert_translated(pseudo, guest, lambda player: player.open(f"/solver/{name}?paint={paint}"))


@pytest.mark.parametrize(
    ("address", "but"),
    [
        ("/solver?board=010.111.01x&wiring=knight&on=X", ""),
        ("/solver?board=120.000&states=3&first=1&step=1", ""),
        ("/solver/row?board=10000&states=3", ""),
        ("/solver/lines?board=11.00", ""),
        ("/solver/levers?board=00&switches=2&paint=w0-0", ""),
        ("/solver/list?size=50&switches=50", ""),
        ("/solver?board=01.", ""),
        ("/solver?rows=99", "rows"),
        ("/solver?goal=x", "goal dark lit same pattern"),
        ("/solver/list?changes=x", ""),
        ("/solver/squares", ""),
    ],
)
def test_answers_and_faulty_addresses(pseudo, guest, address, but):
    assert_translated(pseudo, guest, lambda player: player.open(address), but)


@pytest.mark.parametrize("text", ["", "ab\nba", "10\n01\n---\n11\n00", "10\n01", "10", "1\n" * 4001], ids=range(6))
def test_pasted_text(pseudo, guest, text):
    assert_translated(pseudo, guest, lambda player: player.post("/solver/circle", text=text), but="ab ba")


def test_what_is_typed_or_drawn_is_the_same_in_every_language(pseudo, guest):
    def fixed_parts(language):
        page = speaking(language, guest).open("/solver/lines?board=11.00")
        return re.findall(r'<pre.*?</pre>|(?:transform|viewBox|data-address|data-step)="[^"]*"', page.text, re.DOTALL)

    assert fixed_parts(pseudo) == fixed_parts("de") == fixed_parts("en")
