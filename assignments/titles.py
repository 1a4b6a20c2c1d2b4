"""The words that the site gives an assignment. They are stored in English, and translated for each reader."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext_lazy

from core.translation import translate_stored
from lanterns.game import LANTERNS
from lanterns.rules import LEVELS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.rules.generators import KINDS

# Assignments hold these word for word, so a reworded one leaves those already set in English.
FIRST_STEPS = gettext_noop("First steps")
REASONING = gettext_noop("Reasoning without guessing")
SQUARES = gettext_noop("Squares and prime factors")
LESSON_NOTES = {
    FIRST_STEPS: gettext_noop("Light every window. Read the tip by each tower first. If a press goes wrong, tap Undo."),
    REASONING: gettext_noop(
        "No guessing! Windows with bars cannot be pressed. Find a window that only one switch can still flip. "
        "Is the window dark? Press that switch. Is it lit? Mark that switch, to leave it alone. "
        "If you are stuck, Hint shows you where to look."
    ),
    SQUARES: gettext_noop(
        "Light lanterns that multiply to make a square number. A lantern’s flames are its prime factors that "
        "have no partner: 12 is 2 × 2 × 3, so its flame is 3. Give every flame a partner, and you have a square."
    ),
}
# A worksheet has no tips and no buttons, and states the rule itself.
PAPER_NOTES = LESSON_NOTES | {
    FIRST_STEPS: "",
    REASONING: gettext_noop(
        "No guessing! Find a window that only one switch can still flip. Is the window dark? Press that switch. "
        "Is it lit? Cross that switch out."
    ),
}

# For each game that generates its puzzles, what one of them is called.
NUMBERED = {
    LOGIC.slug: gettext_lazy("Logic tower %(number)s"),
    GRID.slug: gettext_lazy("Grid %(number)s"),
    LANTERNS.slug: gettext_lazy("Lantern row %(number)s"),
}
_COUNTED = {
    LOGIC.slug: ngettext_lazy("%(count)s logic tower (%(kind)s)", "%(count)s logic towers (%(kind)s)", "count"),
    GRID.slug: ngettext_lazy("%(count)s grid (%(kind)s)", "%(count)s grids (%(kind)s)", "count"),
    LANTERNS.slug: ngettext_lazy("%(count)s lantern row (%(kind)s)", "%(count)s lantern rows (%(kind)s)", "count"),
}
_GRIDS = {
    "easy": gettext_lazy("%(size)s×%(size)s, easy"),
    "normal": gettext_lazy("%(size)s×%(size)s, normal"),
    "hard": gettext_lazy("%(size)s×%(size)s, hard"),
}
_ROWS = ngettext_lazy("%(level)s, %(count)s lantern", "%(level)s, %(count)s lanterns", "count")


def kind_label(game: str, kind: str) -> str:
    """`kind` is a generated puzzle's name without its seed."""
    first, _dash, last = kind.partition("-")
    if game == GRID.slug:
        return _GRIDS[last] % {"size": first}
    if game == LANTERNS.slug:
        level = LEVELS[int(last)]
        return str(_ROWS % {"level": _(level.name), "count": level.lanterns})
    return capfirst(_("%(wiring)s wiring, grade %(grade)s") % {"wiring": KINDS[kind].wiring_label, "grade": last})


def generated_title(game: str, kind: str, count: int) -> str:
    return str(_COUNTED[game] % {"count": count, "kind": kind_label(game, kind)})


def translate_title(title: str, game: str, puzzles: list[str]) -> str:
    if title in LESSON_NOTES:
        return _(title)
    if game in NUMBERED:
        return generated_title(game, puzzles[0].rpartition("-")[0], len(puzzles))
    return translate_stored(title)


def translate_note(note: str, on_paper: bool = False) -> str:
    """Only a ready lesson's own instructions, and not what a teacher has written around them."""
    for lesson, instructions in LESSON_NOTES.items():
        if instructions in note:
            shown = PAPER_NOTES[lesson] if on_paper else instructions
            return note.replace(instructions, _(shown)).strip()
    return note
