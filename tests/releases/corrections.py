"""What a release got wrong, and a migration puts right. Only these differences from a recording are allowed."""

from copy import deepcopy


def correct_row(table, row):
    """`row` maps columns to values."""
    return _correct_entry(row) if table == "daily_entry" else row


def correct_answers(answers):
    corrected = deepcopy(answers)
    for data in corrected["me"].values():
        data["daily"] = [_correct_entry(entry) for entry in data["daily"]]
    return corrected


def _correct_entry(entry):
    """A helped daily entry has one star."""
    return entry | {"stars": 1} if entry["helped"] else entry
