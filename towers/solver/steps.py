"""What was done since the board in the address, in order: `paint=0-1.rows:6.swap.5-0`."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from towers.diagram import place_in
from towers.solver.board_setup import BoardSetup
from towers.solver.forms import SETTINGS, SetupForm


def apply_steps(setup: BoardSetup, steps: list[str]) -> BoardSetup:
    """Applies the steps in order, and skips any that makes no sense."""
    for step in steps:
        name, _, value = step.partition(":")
        if place := place_in(step):
            setup = setup.tapped(*place)
        elif step == "swap":
            setup = setup.swapped()
        elif step == "clear":
            setup = setup.cleared()
        elif value.strip() and name in (*SETTINGS, "step"):
            with suppress(ValidationError):
                setup = setup.changed(**{name: SetupForm.base_fields[name].clean(value)})
    return setup.filled()
