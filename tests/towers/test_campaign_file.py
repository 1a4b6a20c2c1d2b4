import pytest
from django.core.management import CommandError, call_command

from core.signals import site_migrated
from towers.campaigns.file_format import CampaignError, export_campaign, read_document
from towers.campaigns.importing import import_campaign
from towers.models import Campaign, CampaignTower, FrozenPlan, Street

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
        same, changes = import_campaign(export_campaign(campaign).encode())
        assert (same, changes.lines) == (campaign, [])
    assert CampaignTower.objects.count() == 25 + 39 + 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_the_same_campaign(encoding):
    import_campaign(DOCKS.encode())
    assert not import_campaign(DOCKS.replace("\n", "\r\n").encode(encoding))[1].lines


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
        ("format = 1", "format =\xa01", "a no-break space"),
        ('name = "Shed"', "name = “Shed”", "in line 11 (name = “Shed”), the value cannot be read; text needs straight"),
        ('name = "Shed"', 'name = "Shed', "a closing quote is missing"),
        ('[[towers]]\nslug = "crane"', 'slug = "crane"', "this key is there twice"),
        ('name = "Shed"', 'name = ""', "name: This field cannot be blank"),
        ('name = "Pier"', 'name = "Pier"\n[[streets]]\nname = "Pier"', "an earlier street has the same name"),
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
    assert import_campaign(draft.replace("..\n..\n", "...\n").encode())[1].lines


def test_a_restart_neither_undoes_edits_nor_brings_back_what_was_deleted():
    CampaignTower.objects.filter(slug="grand").update(name="Renamed")
    CampaignTower.objects.filter(slug="walk-up").delete()
    site_migrated.send(None)
    assert CampaignTower.objects.get(slug="grand").name == "Renamed"
    assert CampaignTower.objects.filter(campaign__slug="city").count() == 24


def changes_of(text):
    import_campaign(DOCKS.encode())
    return import_campaign(text.encode())[1]


def streets():
    return list(Street.objects.filter(campaign__slug="docks").values_list("name", flat=True))


def test_a_renamed_street_is_the_same_street():
    assert changes_of(DOCKS.replace("Pier", "Quay")).lines == ["Street “Pier”: name from “Pier” to “Quay”."]
    assert streets() == ["Quay"]


def test_a_street_that_the_file_leaves_out_goes_unless_a_tower_stays_in_it():
    head, shed, crane = DOCKS.replace('[[streets]]\nname = "Pier"', "").split("[[towers]]")
    assert changes_of(f"{head}[[towers]]{crane}").kept == [
        "The street “Pier” stays, because towers are in it.",
        "1 tower stays, at the end: “Shed”.",
    ]
    assert streets() == ["Pier"]
    assert "Street “Pier”: removed." in changes_of(head + "[[towers]]" + shed.replace('street = "Pier"', "")).lines
    assert streets() == []


def test_each_change_is_told_and_a_tower_that_is_only_passed_is_not():
    head, *towers = export_campaign(Campaign.objects.get(slug="city")).split("[[towers]]")
    towers.insert(0, towers.pop(2).replace("The Early Bakery", "Pie") + "retired = true\n")
    towers.append('\nslug = "new"\nname = "New"\nplan = ".."')
    text = "[[towers]]".join([head.replace("The City", "Town"), *towers])
    assert import_campaign(text.encode())[1].lines == [
        "Campaign “The City”: title from “The City” to “Town”.",
        "Tower “The Early Bakery” (bakery): retired, name from “The Early Bakery” to “Pie”"
        " and moved from place 3 to 1.",
        "Tower “New” (new): added at place 26.",
    ]


@pytest.mark.parametrize(
    ("state", "warning"),
    [
        ("published = false", "goes offline. Players can no longer open its 2 towers"),
        ("published = true\nopens = 2999-01-02", "goes offline until 2 January 2999"),
        ("opens = 2999-01-02", "goes offline until 2 January 2999"),
    ],
)
def test_every_way_of_going_offline_is_warned_of(state, warning):
    changes = changes_of(DOCKS.replace("published = true", state))
    assert (warning in changes.warning, changes.goes_offline) == (True, True)


def test_a_dry_run_of_a_public_campaign_stores_nothing_and_fixes_no_plan():
    assert "goes online" in import_campaign(DOCKS.encode(), dry_run=True)[1].warning
    assert not Campaign.objects.filter(slug="docks").exists()
    assert not FrozenPlan.objects.filter(slug="shed").exists()


def test_whatever_the_form_stores_comes_back_from_its_file():
    odd = "a\x85b\u2028c\u200bd\ufeffe\uffff\x01f"
    Campaign.objects.filter(slug="city").update(title=odd, story=f"{odd}\r\n{odd}")
    assert import_campaign(export_campaign(Campaign.objects.get(slug="city")).encode())[1].lines == []


def test_the_command_imports_an_export_of_any_size(tmp_path):
    story = "Fog. " * 900_000
    towers = "".join(f'[[towers]]\nslug = "t{n}"\nname = "T"\nplan = ".."\n' for n in range(501))
    file = tmp_path / "docks.toml"
    file.write_text(f'format = 1\nslug = "docks"\ntitle = "Docks"\nstory = "{story}"\n{towers}')
    call_command("campaign", "import", str(file), verbosity=0)
    docks = Campaign.objects.get(slug="docks")
    assert (len(docks.story), docks.towers.count()) == (len(story), 501)


def test_only_keys_that_no_campaign_has_count_against_a_file():
    tower = '[[towers]]\nslug = "a"\nname = "a"\nstreet = "a"\nlook = "mill"\nstory = "a"\nplan = "a"\nretired = true\n'
    assert len(read_document(f"format = 1\n{tower * 5000}".encode())["towers"]) == 5000


def test_the_command_says_what_it_changes_or_would(tmp_path, capsys):
    call_command("campaign", "export", "city")
    file = tmp_path / "city.toml"
    file.write_text(capsys.readouterr().out.replace("The Grand", "The Grander").replace("= true", "= false"))
    call_command("campaign", "import", "--dry-run", str(file))
    foretold = capsys.readouterr().out
    with pytest.raises(CommandError, match=r"would take “The City” offline.*--unpublish"):
        call_command("campaign", "import", str(file))
    assert Campaign.objects.get(slug="city").published
    assert CampaignTower.objects.get(slug="grand").name == "The Grand"
    call_command("campaign", "import", "--unpublish", str(file))
    told = capsys.readouterr().out
    assert told == foretold.replace("Would import", "Imported")
    assert told.startswith("Imported city: 25 towers, not public yet.\n“The City” goes offline.")
    assert "name from “The Grand” to “The Grander”" in told
    assert CampaignTower.objects.get(slug="grand").name == "The Grander"
