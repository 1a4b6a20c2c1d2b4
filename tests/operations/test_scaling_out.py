import re

import pytest

from tests.operations.databases import refusal
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations


def test_two_servers_started_at_once_migrate_once_and_are_one_site(new_site, postgres):
    shared = {"DATABASE_URL": postgres.new_database(), "SECRET_KEY": "k" * 50}
    sites = [new_site(**shared).launch(1) for _ in range(2)]
    assert sorted("Set up a new database" in site.ready().log for site in sites) == [False, True]
    player = sites[0].player()
    player.open(WALK_UP)
    for turn, cell in enumerate(WALK_UP_PAR, 1):
        player.root = sites[turn % 2].root
        player.press(cell)
    player.sign_up("Ada")
    player.root = sites[0].root
    assert (player.data()["name"], player.results()["walk-up"]["stars"]) == ("Ada", 3)


def test_a_server_without_the_shared_key_is_caught(migrated_site, new_site):
    other = new_site(DATABASE_URL=migrated_site("postgresql").start(1).environment["DATABASE_URL"])
    assert "same SECRET_KEY" in refusal(other, "serve", "--bind=127.0.0.1:0")


def test_a_short_key_stops_serve_alone_and_replacing_it_as_told_loses_nothing(migrated_site, vendor):
    site = migrated_site(vendor, SECRET_KEY="k" * 32).start(1)
    ada, bea, guest = (site.player() for _ in range(3))
    ada.sign_up("Ada")
    code = re.search(r'id="recovery-code">([^<]+)', bea.sign_up("Bea").text)[1]
    invitation = re.search(r"/leagues/join/\w+", ada.submit("/leagues", name="Owls").text)[0]
    for player in (ada, guest):
        player.play(WALK_UP, *WALK_UP_PAR)
    site.stop()

    site.environment["SECRET_KEY"] = "k" * 31
    assert "under 32 characters" in refusal(site, "serve", "--bind=127.0.0.1:0")
    site.run("backup", "site.zip")

    site.environment["SECRET_KEY"] = "n" * 64
    site.launch(1, ["--new-key"]).ready()
    assert "Owls" not in ada.open("/leagues")
    ada.sign_in("ada")
    assert [player.results()["walk-up"]["stars"] for player in (ada, guest)] == [3, 3]
    new = dict.fromkeys(("new_password1", "new_password2"), "another lamp post")
    bea.submit("/account/recover", username="bea", code=code, **new)
    assert "2 members" in bea.submit(invitation)
