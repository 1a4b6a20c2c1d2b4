import pytest
from django.core.management import call_command

from core.operations.initial_data import load_initial_data
from towers.campaign_file import export_campaign, import_campaign
from towers.campaign_format import CampaignError
from towers.models import Campaign, CampaignTower

pytestmark = pytest.mark.django_db

DOCKS = '''format = 1
slug = "docks"
title = "The Docks, \\"café\\" and all"
published = true

[[streets]]
name = "Pier"

[[towers]]
slug = "shed"
name = "Shed"
street = "Pier"
plan = """
..
..
"""

[[towers]]
slug = "crane"
name = "Crane"
plan = "wiring: ring\\n...\\n.#."
'''


def faults(text):
    with pytest.raises(CampaignError) as caught:
        import_campaign(text.encode())
    return caught.value.faults


def test_importing_an_export_changes_nothing():
    for campaign in (*Campaign.objects.all(), import_campaign(DOCKS.encode())[0]):
        assert import_campaign(export_campaign(campaign).encode()) == (campaign, False)
    assert CampaignTower.objects.count() == 25 + 39 + 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_the_same_campaign(encoding):
    import_campaign(DOCKS.encode())
    assert not import_campaign(DOCKS.replace("\n", "\r\n").encode(encoding))[1]


def test_every_faulty_tower_is_named_and_nothing_is_imported():
    found = faults(DOCKS.replace("..\n..\n", "..\n.\n").replace('"crane"', '"daily-2"'))
    assert found[0].startswith("tower 1 (shed): plan: Line 2: this row has 1 cells")
    assert found[1].startswith("tower 2 (daily-2): slug:")
    assert not Campaign.objects.filter(slug="docks").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "in format 2"),
        ("format = 1", "", "no campaign file"),
        ("format = 1", "format = ", "not valid TOML"),
        ("published = true", "published = 1", "true or false"),
        ('name = "Shed"', 'name = "Shed"\npar = 3', "“par” is not a key"),
        ('name = "Shed"', 'name = "Shed"\nlook = "igloo"', "look"),
        ('name = "Shed"', 'name = "a\\u0000b"', "has to be text"),
        ('street = "Pier"', 'street = "Quay"', "no street called"),
        ('"crane"', '"shed"', "tower 2 (shed)"),
        ('"crane"', '"walk-up"', "tower 2 (walk-up)"),
        ("..\n..\n", "oo\n", "already lit"),
        ("..\n..\n", "x\n", "cannot be solved"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(old, new, cause):
    assert cause in "\n".join(faults(DOCKS.replace(old, new)))


def test_a_published_plan_cannot_change_even_after_its_tower_is_deleted():
    import_campaign(DOCKS.encode())[0].delete()
    assert "published with another plan" in faults(DOCKS.replace("..\n..\n", "...\n"))[0]


def test_a_drafts_plan_can_change():
    draft = DOCKS.replace("published = true", "")
    import_campaign(draft.encode())
    assert import_campaign(draft.replace("..\n..\n", "...\n").encode())[1]


def test_a_restart_neither_undoes_edits_nor_brings_back_what_was_deleted():
    CampaignTower.objects.filter(slug="grand").update(name="Renamed")
    CampaignTower.objects.filter(slug="walk-up").delete()
    load_initial_data()
    assert CampaignTower.objects.get(slug="grand").name == "Renamed"
    assert CampaignTower.objects.filter(campaign__slug="city").count() == 24


def test_the_command_exports_and_imports(tmp_path, capsys):
    call_command("campaign", "export", "city")
    (tmp_path / "city.toml").write_text(capsys.readouterr().out.replace("The Grand", "The Grander"))
    call_command("campaign", "import", str(tmp_path / "city.toml"))
    assert "Imported city: 25 towers" in capsys.readouterr().out
    assert CampaignTower.objects.get(slug="grand").name == "The Grander"
