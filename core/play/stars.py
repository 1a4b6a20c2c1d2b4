"""How many stars a finish earns."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.play.models import Finish
from core.play.run import Run


def judge_finish(run: Run, par: int, hints: int, helped: bool, ended: int) -> Finish:
    """`hints` is the count since the run began, and `helped` is whether help was ever used on this puzzle."""
    had_help = hints > 0 if run.from_start else helped
    if had_help:
        stars = 1
    elif run.from_start and run.presses == par:
        stars = 3
    else:
        stars = 2
    return Finish(
        began=run.began,
        ended=ended,
        par=par,
        from_start=run.from_start,
        stars=stars,
        presses=run.presses,
        hints=hints,
        seconds=max(0, ended - run.began) // 1_000_000,
        unaided=run.from_start and not helped,
    )


def next_star_advice(finish: Finish, par: int) -> str:
    if finish.stars == 3:
        return _("That is par: it cannot be done better.")
    if finish.stars == 1:
        return _("For more stars, play it again with no help.")
    if finish.from_start:
        return ngettext("Three stars take %(par)s press.", "Three stars take %(par)s presses.", par) % {"par": par}
    return ngettext(
        "Three stars take %(par)s press from the start.", "Three stars take %(par)s presses from the start.", par
    ) % {"par": par}
