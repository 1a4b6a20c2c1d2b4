"""The admin's figures and lists, and what a renamed player sees, held to WCAG 2.2 AA and to the width of a phone."""

from harness.chromium import PHONE
from tests.browser.driving import click, faults, sign_up, win_daily

LISTS = ["accounts/player", "accounts/removedname", "daily/entry", "leagues/league", "packs/pack"]


def test_a_curator_and_a_renamed_player_find_no_fault_on_a_phone(browse, live):
    curator, player = browse(scripts=True, viewport=PHONE), browse(scripts=True, viewport=PHONE)
    sign_up(curator, "Moderator_one")
    live.run("curator", "Moderator_one")
    sign_up(player, "M" * 20)
    win_daily(player, "/tower")
    curator.goto(f"/admin/accounts/player/?q={'M' * 20}")
    click(curator, "M" * 20)
    curator.get_by_label("Name:").fill("N" * 20)
    click(curator, "Save")

    curator.goto("/admin/")
    curator.get_by_text("The same figures as a table").click()
    found = faults(curator)
    click(curator, "Daily tower")
    assert curator.get_by_role("img", name="day by day").count() == 2
    found += faults(curator)
    for path in LISTS:
        curator.goto(f"/admin/{path}/")
        found += faults(curator)

    player.goto("/account")
    found += faults(player)
    click(player, "Keep this name or choose another")
    assert found + faults(player) == []
