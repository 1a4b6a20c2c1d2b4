from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import click, faults

FILE = b"""format = 1
slug = "wharf"
title = "The Wharf"
streets = [{name = "Pier"}]
towers = [
    {slug = "wharf-hut", name = "Hut", street = "Pier", plan = ".."},
    {slug = "wharf-hoist", name = "Hoist", street = "Pier", plan = "..."},
]
"""


def test_a_curator_imports_orders_and_previews_on_a_phone(browse_as_curator):
    # axe copies the stylesheets that the admin imports into the page, which the CSP would report.
    page = browse_as_curator(scripts=True, viewport=PHONE, bypass_csp=True)
    page.goto("/admin/towers/campaign/import/")
    page.get_by_label("Campaign file").set_input_files({"name": "wharf.toml", "mimeType": "text/plain", "buffer": FILE})
    click(page, "Show the changes")
    found = faults(page)
    click(page, "Import")
    page.get_by_label("Place: Hoist").fill("1")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#towers .has_original")).to_contain_text(["Hoist", "Hut"])
    found += faults(page)
    click(page, "Add a tower")
    page.get_by_label("Plan").fill("...\n...")
    click(page, "Preview")
    expect(page.get_by_role("complementary")).to_be_in_viewport()
    page.get_by_label("Story").fill("Typed after the preview")
    click(page, "Play it")
    page.go_back()
    expect(page.get_by_label("Plan:")).to_have_value("...\n...")
    expect(page.get_by_label("Story")).to_have_value("Typed after the preview")
    assert found + faults(page) == []


def test_an_old_tab_does_not_put_a_plan_of_several_lines_back(browse_as_curator):
    old = browse_as_curator()
    old.goto("/admin/towers/scheduledtower/")
    old.get_by_role("link", name="Replace").last.click()
    old.get_by_label("Name:").fill("Special")
    old.get_by_label("Plan:").fill("..\n..")
    click(old, "Save and continue editing")
    new = old.context.new_page()
    new.goto(old.url)
    new.get_by_label("Plan:").fill("...\n...")
    click(new, "Save and continue editing")
    old.get_by_label("Name:").fill("Renamed")
    click(old, "Preview")
    click(old, "Save and continue editing")
    expect(old.get_by_label("Name:")).to_have_value("Renamed")
    expect(old.get_by_label("Plan:")).to_have_value("...\n...\n")
