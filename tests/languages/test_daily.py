from datetime import timedelta

import pytest

from core.accounts.models import User
from core.daily.game import daily_games
from core.daily.models import Entry
from harness.site import ROOT
from tests.core.daily.test_challenges import link_in, preview
from tests.languages.pseudo import plain_words, speaking
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, answer


@pytest.mark.parametrize("path", [DAILY, DAILY_ROW, DAILY_LOGIC])
def test_a_race_and_its_challenge(pseudo, ada, guest, path):
    guest.open(path)
    speaking(pseudo, ada).play(path)
    ada.push("hint")
    cells = answer(path)
    won = ada.press(cells[0], cells[0], *cells)
    link = link_in(won)
    pages = [won, ada.open(link), ada.push("restart")]
    speaking(pseudo, guest)
    pages += [guest.open(link), guest.play(link), guest.win(path), guest.open(path)]
    Entry.objects.update(voided=True)
    pages += [ada.open(path), ada.win(path)]
    assert [plain_words(page, but="Ada") for page in pages] == [set()] * len(pages)
    assert "10 Jun" in speaking("en", guest).open(path)


def test_the_archive_and_days_that_have_no_puzzle(pseudo, guest):
    earlier = f"/tower/daily-{TODAY - timedelta(3)}"
    archive = str(daily_games()[0].archive)
    pages = [speaking(pseudo, guest).open(archive), guest.win(earlier), guest.open(archive)]
    pages += [guest.open(f"/tower/daily-{day}") for day in ("2020-01-01", TODAY + timedelta(1), "2999-01-01")]
    assert [plain_words(page) for page in pages] == [set()] * len(pages)


def test_a_challenges_picture_is_drawn_for_each_language(pseudo, ada, guest):
    picture = preview(guest.open(link_in(ada.win(DAILY))))["og:image"]
    english = guest.open(picture).body
    assert speaking(pseudo, guest).open(picture).body != english
    assert speaking("en", guest).open(picture).body == english


def test_the_rows_of_a_leaderboard_follow_the_language_and_the_standings(ada, guest):
    ada.play(DAILY)
    ada.push("hint")
    ada.press(*answer(DAILY))
    assert "<small>1 with help</small>" in speaking("en", guest).open("/leaderboard/week").text.partition("<tbody>")[2]
    assert "<small>1 mit Hilfe</small>" in speaking("de", guest).open("/leaderboard/week").text.partition("<tbody>")[2]
    User.objects.filter(username="Ada").update(username="Grace")
    assert ">Grace</a>" in guest.open("/leaderboard/week").text


def test_every_copy_button_brings_the_scripts_words():
    files = (ROOT / "templates").rglob("*.html")
    assert [file.name for file in files if "data-copies" in file.read_text("utf-8")] == ["copy_button.html"]
