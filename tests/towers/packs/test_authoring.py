import pytest

from harness.players import PASSWORD
from tests.factories import SMALL_TOWER_PAR, PackFactory, PackTowerFactory
from tests.playing import TODAY
from towers import solving
from towers.packs.models import Pack, PackResult, PackTower
from towers.rules.formats import encode, read_plan, write_plan
from towers.rules.generators import KINDS, grow_daily, grow_logic

pytestmark = pytest.mark.usefixtures("without_starter_packs")


def towers_on(page):
    return [link["href"] for link in page.having("data-tower")]


def test_an_account_makes_a_pack_and_adds_a_tower_as_text(ada):
    url = ada.submit("/packs", title="  Docks \n", story="By the <b>sea</b>").url
    page = ada.submit(f"{url}/add", board="...\r\n...\r\n...", name="Loft", look="mill", story="It creaks.")
    assert "Added “Loft”: par 5, no grade." in page
    assert "By the <b>sea</b>" in page
    tower = PackTower.objects.get()
    assert (tower.pack.title, tower.look, towers_on(page)) == ("Docks", "mill", [f"{url}-1"])
    assert "It creaks." in ada.open(f"{url}-1")


def test_a_logic_tower_shows_its_grade_and_takes_marks(ada, url):
    tower = grow_logic(KINDS["plus-2"], "plus-2-1")
    assert f"par {tower.par}, grade 2" in ada.submit(f"{url}/add", board=write_plan(tower.plan))
    assert "Turn on Mark" in ada.open(f"{url}-4")


def test_one_tap_in_the_workshop_adds_its_tower(ada, guest, url):
    workshop = f"/workshop?board={encode(read_plan('...'))}"
    page = ada.open(workshop)
    assert [button["formaction"] for button in page.having("formaction")] == [f"{url}/add"]
    assert "Added “Tower 4”: par 1" in ada.post(f"{url}/add", **page.hidden_fields | {"board": f"own-{workshop[16:]}"})
    assert "Put it in a pack" in guest.open(workshop)
    assert "csrftoken" not in guest.cookies


def test_a_new_pack_begins_with_the_workshops_tower(ada):
    page = ada.submit(f"/packs?board={encode(read_plan('o.o'))}", title="First")
    assert "Add a tower to “First”" in page
    assert "o.o" in page


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("o.", "cannot be solved"),
        ("oo", "nothing to play"),
        ("..\n.?", "Line 2"),
        (".........\n" * 9, "the most is 64"),
        ("https://example.org/tower/own-aaaa", "code is broken"),
        (write_plan(grow_daily(TODAY).plan), "today’s daily tower"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(ada, url, board, cause):
    page = ada.submit(f"{url}/add", board=board, name="My name", story="My story", look="keep")
    assert cause in page
    assert board.strip() in page.text
    assert {"My name", "My story"} <= {field["value"] for field in page.having("value", "input")}
    assert [field["value"] for field in page.having("checked")] == ["keep"]
    assert PackTower.objects.count() == 3


@pytest.mark.parametrize("title", ["", "\u200b", "\u3164", "a\x01", "x" * 81])
def test_a_pack_needs_a_title_that_can_be_read(ada, title):
    assert "The pack was not made" in ada.submit("/packs", title=title)
    assert not Pack.objects.exists()


def test_a_guest_is_sent_to_sign_in(guest):
    guest.open("/account/login")
    assert guest.submit("/packs", "/account/login", title="Docks").url == "/account/login?next=/packs"


def test_reordering_keeps_each_towers_address_and_changes_next(ada, url):
    page = ada.submit(f"{url}/towers/3/move", url, place="1")
    assert towers_on(page) == [f"{url}-3", f"{url}-1", f"{url}-2"]
    assert towers_on(ada.submit(f"{url}/towers/3/move", url, place="1")) == towers_on(page)
    assert f'href="{url}-1">Play on' in ada.play(f"{url}-3", *SMALL_TOWER_PAR).text
    assert towers_on(ada.submit(f"{url}/towers/3/move", url, place="99"))[-1] == f"{url}-3"


def test_a_removed_towers_address_is_never_used_again(ada, guest, url):
    guest.play(f"{url}-3", *SMALL_TOWER_PAR)
    ada.submit(f"{url}/towers/3/remove")
    assert towers_on(ada.submit(f"{url}/add", board="..."))[-1] == f"{url}-4"
    assert (guest.open(f"{url}-3").status, guest.results()) == (404, {})


def test_a_plan_can_change_while_only_its_author_has_played_it(ada, url):
    ada.play(f"{url}-1", *SMALL_TOWER_PAR)
    assert "Saved “Wider”: par 1" in ada.submit(f"{url}/towers/1", board="...", name="Wider")
    assert ada.results() == {}
    assert ada.play(f"{url}-1", 1).state == "won"


@pytest.mark.parametrize("how", ["finish", "hint"])
def test_a_plan_is_fixed_once_somebody_else_has_played_it(ada, guest, url, how):
    guest.play(f"{url}-1", *SMALL_TOWER_PAR[: 4 if how == "finish" else 0])
    if how == "hint":
        guest.push("hint")
    PackResult.objects.all().delete()  # as a prune would in the end
    page = ada.submit(f"{url}/towers/1", board="...", name="Wider", place="3")
    assert (page.status, "its plan is fixed" in page) == (409, True)
    assert "Saved “Renamed”" in ada.submit(f"{url}/towers/1", board="00\n00", name="Renamed")
    assert PackTower.objects.first().plan == write_plan(read_plan("..\n.."))


def test_a_finish_on_a_plan_that_has_just_changed_is_not_saved(guest, url, monkeypatch):
    def solve_while_the_plan_changes(request, plan):
        PackTower.objects.update(plan="..\n..\n..\n")
        return solving.solve_with_limits(request, plan)

    guest.play(f"{url}-1", *SMALL_TOWER_PAR[:3])
    monkeypatch.setattr("towers.packs.game.solve_with_limits", solve_while_the_plan_changes)
    assert "Its author has just changed" in guest.press(SMALL_TOWER_PAR[3])
    assert (guest.results(), PackTower.objects.filter(frozen=True).count()) == ({}, 0)


def test_a_pack_holds_exactly_50_towers(ada, pack, url):
    PackTowerFactory.create_batch(46, pack=pack)
    assert ada.submit(f"{url}/add", board="...").status == 200
    page = ada.submit(f"{url}/add", board="...", name="One more")
    assert (page.status, "holds 50 towers" in page, "One more" in page.text) == (409, True, True)


def test_an_account_has_exactly_20_packs_however_they_are_made(ada, url):
    PackFactory.create_batch(18, author=ada.user)
    assert ada.submit("/packs", title="The last").status == 200
    for page in (ada.submit("/packs", title="More"), ada.submit(f"{url}/copy", url)):
        assert (page.status, "You have 20 packs" in page) == (409, True)


def test_new_packs_are_limited_by_network(new_player, ada, url, settings):
    settings.NEW_PACKS_PER_HOUR = 2
    assert ada.submit(f"{url}/copy", url).status == ada.submit("/packs", title="Two").status == 200
    page = new_player("Bob").submit("/packs", title="Three")
    assert (page.status, "retry-after" in page.headers, "Three" in page.text) == (429, True, True)
    assert new_player("Cy", address="10.0.0.2").submit("/packs", title="Elsewhere").status == 200


def test_costly_solves_are_limited(ada, url, monkeypatch):
    monkeypatch.setattr(solving, "COSTLY_SOLVES", solving.RateLimit("costly-solves", "too many hard boards", 0))
    monkeypatch.setattr(solving, "FREE_STEPS", 0)
    page = ada.submit(f"{url}/add", board="wiring: rook\n" + ".....\n" * 7, name="Hard")
    assert (page.status, "too many hard boards" in page, "Hard" in page.text) == (429, True, True)


def test_a_copy_is_its_makers_and_has_no_results(new_player, guest, url):
    guest.play(f"{url}-1", *SMALL_TOWER_PAR)
    bob = new_player("Bob")
    page = bob.submit(f"{url}/copy", url)
    assert ("Copy of Docks" in page, len(towers_on(page)), page.url != url) == (True, 3, True)
    assert "Saved" in bob.submit(f"{page.url}/towers/1", board="...")


@pytest.mark.parametrize("what", ["pack", "account"])
def test_everybodys_results_go_with_a_pack(ada, guest, url, what):
    guest.play(f"{url}-1", *SMALL_TOWER_PAR)
    if what == "pack":
        ada.submit(f"{url}/delete")
    else:
        ada.submit("/account/delete", password=PASSWORD)
    assert (guest.results(), guest.open(url).status, guest.open(f"{url}-1").status) == ({}, 404, 404)


@pytest.mark.parametrize(("ending", "notice"), [("delete", "pack is deleted"), ("towers/1/remove", "tower is removed")])
def test_deleting_twice_ends_as_deleting_once(ada, url, ending, notice):
    form = ada.open(f"{url}/{ending}").hidden_fields
    first, second = (ada.post(f"{url}/{ending}", **form) for _ in range(2))
    assert (second.url, notice in first, notice in second) == (first.url, True, True)


def test_removing_a_tower_again_does_not_count_as_a_change(ada, url, clock):
    form = ada.open(f"{url}/towers/1/remove").hidden_fields
    ada.post(f"{url}/towers/1/remove", **form)
    changed = Pack.objects.get().changed
    clock.shift(60)
    assert "tower is removed" in ada.post(f"{url}/towers/1/remove", **form)
    assert Pack.objects.get().changed == changed


def test_packs_are_on_their_authors_page_and_in_their_data(ada, guest, url):
    assert "Docks" in ada.open("/me")
    (pack,) = ada.data()["packs"]
    assert (pack["title"], [tower["plan"] for tower in pack["towers"]]) == ("Docks", ["..\n..\n"] * 3)
    assert guest.data()["packs"] == []


def test_adding_a_plan_again_is_pointed_out(ada, url):
    assert "same plan" not in ada.submit(f"{url}/add", board="...", name="Row")
    assert "It has the same plan as “Row”" in ada.submit(f"{url}/add", board="...")


def as_opened(page):
    """What a browser would send if nothing were typed."""
    fields = page.hidden_fields
    return fields | {name.removeprefix("initial-"): value for name, value in fields.items() if "initial-" in name}


def test_a_towers_form_that_was_opened_long_ago_changes_only_what_its_user_changed(ada, url):
    edit = f"{url}/towers/1"
    stale = as_opened(ada.open(edit))
    ada.post(edit, **as_opened(ada.open(edit)) | {"board": "...", "name": "Loft", "look": "mill"})
    ada.submit(f"{edit}/move", url, place="3")
    refused = ada.post(edit, **stale | {"story": "x" * 201})
    page = ada.post(edit, **stale | refused.hidden_fields | {"story": "It creaks."})
    assert ("Saved “Loft”: par 1" in page, towers_on(page)[-1]) == (True, f"{url}-1")
    assert PackTower.objects.values_list("plan", "look", "story").last() == ("...\n", "mill", "It creaks.")


def test_a_packs_form_that_was_opened_long_ago_changes_only_what_its_user_changed(ada, url):
    stale = as_opened(ada.open(f"{url}/edit"))
    ada.submit(f"{url}/edit", title="Piers")
    ada.post(f"{url}/edit", **stale | {"story": "By the sea"})
    assert Pack.objects.values_list("title", "story").get() == ("Piers", "By the sea")


ROW = encode(read_plan("..."))


@pytest.mark.parametrize(
    ("link", "plan"),
    [
        (f"https://example.org/workshop?board={ROW}&brush=lit&solution=1#here", "...\n"),
        (f"/workshop?board={ROW}&brush=wall&paint=0-0", "#..\n"),
        (f" example.org:8000/tower/own-{ROW}/2?r=token\r\n", "...\n"),
        ("http://example.org/tower/walk-up/55", "...\n...\n...\n"),
        ("PACK-2", "..\n..\n"),
        ("/solver?board=00.00&goal=lit&step=1", "..\n..\n"),
        ("/tower/random-7", None),
        ("/tower/daily-2026-06-09", None),
        ("/logic/plus-1-7", None),
    ],
)
def test_any_link_to_a_tower_adds_that_tower(ada, url, link, plan):
    assert "Added “Tower 4”" in ada.submit(f"{url}/add", board=link.replace("PACK", url))
    assert plan in (None, PackTower.objects.last().plan)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"/tower/daily-{TODAY}", "today’s daily tower"),
        ("/tower/nowhere", "There is no tower called"),
        ("/tower/random", "does not name one tower"),
        ("/lanterns/row-1-1", "does not name one tower"),
        ("https://example.org/elsewhere", "not the link of a tower"),
        ("/workshop?board=aaaa", "code is broken"),
        ("/solver?board=01.21&states=3", "more than two states"),
        ("HIDDEN", "A curator has hidden"),
    ],
)
def test_a_link_that_shows_no_tower_is_refused_with_the_cause(ada, url, link, cause):
    link = link.replace("HIDDEN", PackTowerFactory(pack__hidden=True).get_absolute_url())
    page = ada.submit(f"{url}/add", board=link)
    assert (cause in page, link in page, PackTower.objects.count()) == (True, True, 4)
