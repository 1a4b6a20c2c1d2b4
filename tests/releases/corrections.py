"""What a release got wrong, and a migration puts right. Only these differences from a recording are allowed."""

from copy import deepcopy

DROPPED_COLUMNS = {
    ("daily_entry", "contenders"),  # they joined the result's finishes, and /me.json shows them still
    ("albums_report", "pack_id"),  # reports of packs have a table of their own
    ("figures_daytotal", "race_revisions"),
    ("assignments_assignment", "due"),  # it became the instant at which that day ended, and /me.json shows it still
}


def without_added_keys(item):
    """A stored finish gains the keys that its release left out, and takes its entry's exact time."""
    is_finish = isinstance(item, dict) and "finish" in item
    return {key: item[key] for key in ("began", "finish")} if is_finish else item


def correct_row(table, row):
    """`row` maps columns to values."""
    if table == "towers_campaign" and row["story"] == "Designed by Bea.":
        return row | {"story": ""}  # the credit is a link to the account, so that it follows the name
    return _correct_entry(row) if table == "daily_entry" else row


def correct_answers(answers):
    corrected = deepcopy(answers)
    for data in corrected["me"].values():
        data["daily"] = [_correct_entry(entry) for entry in data["daily"]]
    return corrected


def correct_downloads(downloads):
    """Dan's finish was picked up from a link, so it is not done and shows no presses."""
    was, now = "Daniel C,1,1,2,on time,2,5,5,no,2026-06-10 12:00,", "Daniel C,0,0,0,from a link,0,,5,no,,"
    return {path: text.replace(was, now) for path, text in downloads.items()}


def _correct_entry(entry):
    """A helped daily entry has one star."""
    return entry | {"stars": 1} if entry["helped"] else entry
