from concurrent.futures import ThreadPoolExecutor
from itertools import count, product

import pytest

from core import clock
from harness.players import PASSWORD
from harness.site import Site
from tests.factories import SMALL_TOWER_PAR
from tests.operations.crowds import Careful

pytestmark = pytest.mark.operations
TABS = 12
NUMBERS = count(1000)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory, template):
    url = request.getfixturevalue("postgres").new_database(migrated=True) if request.param == "postgresql" else ""
    site = Site(tmp_path_factory.mktemp("packs"), DATABASE_URL=url, NEW_PACKS_PER_HOUR="27", TRUSTED_PROXIES="1")
    with site.copy_data_from(template):
        yield site


def signed_up(site, network=""):
    """On a network of their own unless one is given, so that the tests share the site but no limit."""
    player, number = Careful(site.root), next(NUMBERS)
    player.extra["X-Forwarded-For"] = network or f"2001:db8:{number}::1"
    player.sign_up(f"Author{number}")
    return player


def post_from_many_tabs(player, path, times, **fields):
    """With no submission id, so that each counts as a form of its own."""
    fields["csrfmiddlewaretoken"] = player.open("/packs").hidden_fields["csrfmiddlewaretoken"]
    with ThreadPoolExecutor(TABS) as pool:
        return sum(pool.map(lambda _: player.send("POST", path, fields).status == 302, range(times)))


def about_to_finish(site, tower):
    guest, (*most, last) = Careful(site.root), SMALL_TOWER_PAR
    return guest, guest.play(tower, *most).links[last]


def test_many_tabs_meet_every_limit_on_packs_and_assignments_exactly(site):
    ada, bob = signed_up(site, "192.0.2.1"), signed_up(site, "192.0.2.1")
    assert post_from_many_tabs(ada, "/packs", 28, title="Docks") == len(ada.data()["packs"]) == 20
    assert post_from_many_tabs(bob, "/packs", 14, title="Piers") == len(bob.data()["packs"]) == 7

    pack = f"/pack/{ada.data()['packs'][0]['id']}"
    assert post_from_many_tabs(ada, f"{pack}/add", 58, board="..") == 50
    assert [link["href"] for link in bob.open(pack).having("data-tower")] == [f"{pack}-{n}" for n in range(1, 51)]

    league = ada.submit("/leagues", name="Year 9").url
    assert post_from_many_tabs(ada, f"{league}/assignments", 108, what=pack, due=clock.today() + clock.DAY) == 100
    assert len(ada.data()["assignments"]) == 100


@pytest.mark.parametrize("ending", ["towers/1", "towers/1/remove", "delete"])
def test_no_result_outlives_its_plan_when_the_author_acts_amid_finishes(site, ending):
    ada = signed_up(site)
    for _ in range(4):
        pack = ada.submit("/packs", title="Docks").url
        ada.submit(f"{pack}/add", board="..\n..")
        finishers = [about_to_finish(site, f"{pack}-1") for _ in range(6)]
        form = ada.open(pack).hidden_fields | {"board": "..."}
        with ThreadPoolExecutor(7) as pool:
            change = pool.submit(ada.send, "POST", f"{pack}/{ending}", form)
            list(pool.map(lambda finisher: finisher[0].open(finisher[1]), finishers))
        results = sum(len(guest.results()) for guest, _ in finishers)
        was_refused = ending == "towers/1" and "its plan is fixed" in change.result()
        assert (change.result().status == 302, results) == ((False, 6) if was_refused else (True, 0))


def at_once(*posts):
    """Each is a player, a form's address and what they type. Returns the statuses."""
    sent = [(player, path, player.open(path).hidden_fields | fields) for player, path, fields in posts]
    with ThreadPoolExecutor(len(sent)) as pool:
        return list(pool.map(lambda post: post[0].send("POST", post[1], post[2]).status, sent))


def with_a_pack(site):
    author = signed_up(site)
    pack = author.submit("/packs", title="Docks").url
    author.submit(f"{pack}/add", board="..")
    return author, pack


def test_authors_who_have_played_each_others_packs_can_delete_their_accounts_at_once(site):
    for _ in range(2):
        authors = [with_a_pack(site) for _ in range(3)]
        for (author, _), (_, pack) in product(authors, repeat=2):
            author.play(f"{pack}-1", 0)
        assert at_once(*((author, "/account/delete", {"password": PASSWORD}) for author, _ in authors)) == [302] * 3


def test_a_pack_that_is_set_while_its_author_deletes_it_is_either_kept_or_refused(site):
    ada = signed_up(site)
    league = ada.submit("/leagues", name="Year 9").url
    for _ in range(6):
        pack = ada.submit("/packs", title="Docks").url
        ada.submit(f"{pack}/add", board="..")
        setting = (ada, f"{league}/assignments", {"what": pack, "due": clock.today() + clock.DAY})
        statuses = at_once(setting, (ada, f"{pack}/delete", {}))
        assert (*statuses, ada.open(f"{pack}-1").status) in [(302, 302, 200), (200, 302, 404), (409, 302, 404)]


def test_two_teachers_can_set_the_same_packs_at_once_in_opposite_orders(site):
    teachers, packs = zip(with_a_pack(site), with_a_pack(site), strict=True)
    leagues = [teacher.submit("/leagues", name="Year 9").url for teacher in teachers]
    chosen = [*packs, "lesson:first-steps"]
    forms = [{"what": what, "due": clock.today() + clock.DAY} for what in (chosen, chosen[::-1])]
    for _ in range(6):
        assert at_once(*zip(teachers, (f"{league}/assignments" for league in leagues), forms, strict=True)) == [302] * 2
