"""What each kind of puzzle calls its lights and its switches, in the reader's language.

`name`, `each`, `plural` and `how_many` go into sentences, and are never inflected: they stand alone, or as the subject.
"""

from typing import NamedTuple

from core.translation import gettext as _
from core.translation import ngettext, pgettext


class Lights(NamedTuple):
    name: str
    each: str
    plural: str
    how_many: str
    off_and_on: tuple[str, str]
    all_off_and_on: tuple[str, str]
    swap: str
    no_single_slip: str
    never_changes: str


class Verb(NamedTuple):
    step: str
    watch: str
    skipped: str


class Switches(NamedTuple):
    name: str
    each: str
    next: str
    verb: Verb
    how_many: str = ""  # unless each light is its own switch


def _pressing() -> Verb:
    return Verb(
        _("%(number)s of %(total)s: press %(switch)s"),
        _("Press %(switch)s once in your game."),
        _("If you did not press it:"),
    )


def lights(count: int) -> Lights:
    return Lights(
        _("light %(name)s"),
        _("each light"),
        _("lights"),
        ngettext("%(count)s light", "%(count)s lights", count),
        (pgettext("a light", "off"), pgettext("a light", "on")),
        (pgettext("lights", "all off"), pgettext("lights", "all on")),
        _("Swap on and off"),
        _("No single light, if it was copied wrongly, would explain that."),
        _("No press changes the light with a ring."),
    )


def torches(count: int) -> Lights:
    return Lights(
        _("torch %(name)s"),
        _("each torch"),
        _("torches"),
        ngettext("%(count)s torch", "%(count)s torches", count),
        (pgettext("a torch", "out"), pgettext("a torch", "lit")),
        (pgettext("torches", "all out"), pgettext("torches", "all lit")),
        _("Swap"),
        _("No single torch, if it was copied wrongly, would explain that."),
        _("No press changes the torch with a ring."),
    )


def cubes(count: int) -> Lights:
    return Lights(
        _("cube %(name)s"),
        _("each cube"),
        _("cubes"),
        ngettext("%(count)s cube", "%(count)s cubes", count),
        (pgettext("a cube", "off"), pgettext("a cube", "on")),
        (pgettext("cubes", "all off"), pgettext("cubes", "all on")),
        _("Swap on and off"),
        _("No single cube, if it was copied wrongly, would explain that."),
        _("No press changes the cube with a ring."),
    )


def gates(count: int) -> Lights:
    return Lights(
        _("gate %(name)s"),
        _("each gate"),
        _("gates"),
        ngettext("%(count)s gate", "%(count)s gates", count),
        (pgettext("a gate", "shut"), pgettext("a gate", "open")),
        (pgettext("gates", "all shut"), pgettext("gates", "all open")),
        _("Swap"),
        _("No single gate, if it was copied wrongly, would explain that."),
        _("No press changes the gate with a ring."),
    )


def arrows(count: int) -> Lights:
    return Lights(
        _("arrow %(name)s"),
        _("each arrow"),
        _("arrows"),
        ngettext("%(count)s arrow", "%(count)s arrows", count),
        (pgettext("an arrow", "up"), pgettext("an arrow", "down")),
        (pgettext("arrows", "all up"), pgettext("arrows", "all down")),
        _("Swap"),
        _("No single arrow, if it was copied wrongly, would explain that."),
        _("No press changes the arrow with a ring."),
    )


def switches(count: int) -> Switches:
    counted = ngettext("%(count)s switch", "%(count)s switches", count)
    return Switches(_("switch %(name)s"), _("each switch"), _("Next switch"), _pressing(), counted)


def line_switches(count: int) -> Switches:
    return switches(count)._replace(name="%(name)s")


def levers(count: int) -> Switches:
    pulling = Verb(
        _("%(number)s of %(total)s: pull %(switch)s"),
        _("Pull %(switch)s once in your game."),
        _("If you did not pull it:"),
    )
    counted = ngettext("%(count)s lever", "%(count)s levers", count)
    return Switches(_("lever %(name)s"), _("each lever"), _("Next lever"), pulling, counted)


def light_switches(count: int) -> Switches:
    return Switches(_("light %(name)s"), _("each light"), _("Next light"), _pressing())


def torch_switches(count: int) -> Switches:
    touching = Verb(
        _("%(number)s of %(total)s: touch %(switch)s"),
        _("Touch %(switch)s once in your game."),
        _("If you did not touch it:"),
    )
    return Switches(_("torch %(name)s"), _("each torch"), _("Next torch"), touching)


def cube_switches(count: int) -> Switches:
    hitting = Verb(
        _("%(number)s of %(total)s: hit %(switch)s"),
        _("Hit %(switch)s once in your game."),
        _("If you did not hit it:"),
    )
    return Switches(_("cube %(name)s"), _("each cube"), _("Next cube"), hitting)


def arrow_switches(count: int) -> Switches:
    return Switches(_("arrow %(name)s"), _("each arrow"), _("Next arrow"), _pressing())
