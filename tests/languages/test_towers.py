import pytest
from django.utils.translation import override

from tests.languages.pseudo import plain_words, ringed, speaking
from tests.playing import answer
from towers.campaigns.catalog import catalog, invalidate
from towers.models import Campaign
from towers.rules.formats import read_plan
from towers.rules.plan import PlanError
from towers.rules.tower import Tower


@pytest.mark.parametrize("path", ["/towers", "/grid", "/logic"])
def test_the_menus(pseudo, ada, path):
    for puzzle in ("/tower/first-light", "/grid/3-easy-1", "/logic/plus-1-1"):
        ada.win(puzzle)
    assert not plain_words(speaking(pseudo, ada).open(path), but="Ada")


@pytest.mark.parametrize(
    "path",
    ["/tower/mill", "/tower/school-only-switch-2", "/tower/random-7", "/grid/4-normal-1", "/logic/plus-3-1"],
)
def test_a_puzzle_played_by_its_hints(pseudo, guest, path):
    guest.open(path)
    player = speaking(pseudo)
    assert not plain_words(player.open(path))
    for cell in answer(path):
        assert not plain_words(player.push("hint"))
        assert not plain_words(player.press(cell))
    assert ringed("o") not in guest.open(path).text


def test_the_end_of_a_campaign(pseudo, guest):
    assert not plain_words(speaking(pseudo, guest).win("/tower/school-far-5"))
    assert not plain_words(guest.open("/campaign/school"))


def test_one_catalog_serves_every_language(pseudo, ada):
    Campaign.objects.filter(slug="city").update(designer=ada.user)
    invalidate()
    deal = catalog().deals["first-light"]
    invalidate()
    with override(pseudo):
        assert catalog().deals["first-light"] is deal
        assert deal.title == ringed("First Light")
    assert deal.title == "First Light"


@pytest.mark.parametrize("text", ["", "..\n.", "?", "#", "oo", "o.", "." * 17, "..\n---\n..", "2x2:1", "3x3#123"])
def test_why_a_plan_is_refused(pseudo, text):
    with override(pseudo), pytest.raises(PlanError) as refusal:
        Tower.of(read_plan(text))
    assert not any(letter.isascii() and letter.isalpha() for letter in str(refusal.value))
