import pytest

from harness.players import PASSWORD
from tests.operations.crowds import Careful, together

pytestmark = pytest.mark.operations
OLD_ACCOUNTS = f"""
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

before = ("accounts", "0008_may_keep")
MigrationExecutor(connection).migrate([before])
apps = MigrationExecutor(connection).loader.project_state(before).apps
for name in ("Alice", "AIice", "A1ice"):
    user = apps.get_model("accounts.User").objects.create(username=name, password=make_password("{PASSWORD}"))
    apps.get_model("accounts.Player").objects.create(user=user)
apps.get_model("accounts.RemovedName").objects.create(name="rude", user=user)
"""


def test_of_look_alikes_that_sign_up_at_once_one_gets_in(migrated_site, vendor):
    names = [f"B{first}b{second}" for first in "o0\u043e\u03bf" for second in "l1I"]
    with migrated_site(vendor).start(workers=2) as site:
        pages = together(lambda name: Careful(site.root).sign_up(name), names)
    assert sum('id="recovery-code"' in page.text for page in pages) == 1


def test_accounts_that_looked_alike_before_the_upgrade_keep_working(migrated_site, vendor):
    site = migrated_site(vendor)
    site.run("shell", "-c", OLD_ACCOUNTS)
    with site.start(workers=1):
        for name in ("Alice", "AIice", "A1ice"):
            player = site.player()
            player.sign_in(name.upper())
            assert f"Your name is {name}." in player.submit("/account/name", username=name)
        assert "out of use" in site.player().sign_up("rud\u0435")
        player.submit("/account/name", username="Bea")
        assert "looks just like" in player.submit("/account/name", username="A1ice")
