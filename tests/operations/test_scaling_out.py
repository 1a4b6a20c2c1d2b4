import pytest

from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations


def test_two_servers_started_at_once_migrate_once_and_are_one_site(new_site, postgres):
    shared = {"DATABASE_URL": postgres.new_database(), "SECRET_KEY": "k" * 50}
    sites = [new_site(**shared).launch() for _ in range(2)]
    assert sorted("Set up a new database" in site.ready().log for site in sites) == [False, True]
    player = sites[0].player()
    player.open(WALK_UP)
    for turn, cell in enumerate(WALK_UP_PAR, 1):
        player.root = sites[turn % 2].root
        player.press(cell)
    player.sign_up("Ada")
    player.root = sites[0].root
    assert (player.data()["name"], player.results()["walk-up"]["stars"]) == ("Ada", 3)


def test_a_server_without_the_shared_key_is_caught(new_site, postgres):
    database = postgres.new_database()
    new_site(DATABASE_URL=database).start()
    done = new_site(DATABASE_URL=database).run("serve", "--bind=127.0.0.1:0", check=False)
    assert (done.returncode, "same SECRET_KEY" in done.stderr) == (1, True)
