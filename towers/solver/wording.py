"""A problem and its answer in words, which are the same on the page and from the command."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.text import isolate
from core.translation import gettext as _
from core.translation import ngettext, pgettext
from towers.rules.plan import CUSTOM
from towers.rules.wiring import Place, wiring_label
from towers.solver.nouns import Lights, Switches
from towers.solver.presets import LIST, Preset
from towers.solver.problem import PATTERN, ParsedProblem, Problem, SwitchList


@dataclass(frozen=True)
class Wording:
    parsed: ParsedProblem
    preset: Preset = LIST  # for its nouns
    light_labels: Sequence[str] = ()  # unless a list's lights go by their numbers
    is_rewired: bool = False

    @property
    def problem(self) -> Problem | SwitchList:
        return self.parsed.problem

    @cached_property
    def lights(self) -> Lights:
        return self.preset.lights(self.problem.windows)

    @cached_property
    def switches(self) -> Switches:
        return self.preset.switches(len(self.problem.switches) if isinstance(self.problem, SwitchList) else 0)

    @cached_property
    def how_often(self) -> dict[int, str]:
        return {1: _("once"), 2: _("twice"), 3: _("three times"), 4: _("four times"), 5: _("five times")}

    @cached_property
    def states(self) -> list[str]:
        if self.problem.states == 2:
            return list(self.lights.off_and_on)
        return [str(self.parsed.first + state) for state in range(self.problem.states)]

    @property
    def goals(self) -> dict[str, str]:
        lit = {"lit": self.all_in(1)} if self.problem.states == 2 else {}
        return {"dark": self.all_in(0), **lit, "same": _("all alike"), PATTERN: _("a pattern")}

    @cached_property
    def switch_labels(self) -> list[str]:
        """Of a list. A name that could be taken for another switch is told apart by its place in the list."""
        assert isinstance(self.problem, SwitchList)
        names = [self.problem.name(switch) for switch in range(len(self.problem.switches))]
        if self.preset.name == "lines":  # whose names are also those in the puzzle as text, and so stay English
            lines = {"row": _("row %(name)s"), "column": _("column %(name)s")}
            return [lines[kind] % {"name": name} for kind, name in map(str.split, names)]
        uses, labels = Counter(names), []
        for number, name in enumerate(names, 1):
            is_doubtful = name != str(number) and (uses[name] > 1 or name.lstrip("#").isdigit())
            if is_doubtful:
                labels.append(_("“%(name)s” (no. %(number)s)") % {"name": isolate(name), "number": number})
            elif self.preset is LIST and not name.isalnum():  # or a link's words would pass for the site's own
                labels.append(_("“%(name)s”") % {"name": isolate(name)})
            else:
                labels.append(isolate(name))
        return labels

    @cached_property
    def _cell(self) -> str:
        return _("row %(row)s, column %(column)s")

    def cell(self, place: Place) -> str:
        return self._cell % {"row": place[0] + 1, "column": place[1] + 1}

    def light(self, light: int) -> str:
        if isinstance(self.problem, Problem):
            return self.cell(self.problem.places[light])
        return self.lights.name % {"name": self.light_labels[light] if self.light_labels else light + 1}

    def switch(self, switch: int) -> str:
        if isinstance(self.problem, Problem):
            return self.light(switch)
        return self.switches.name % {"name": self.switch_labels[switch]}

    def presses(self, presses: Iterable[int]) -> str:
        """Such as "cube 2 twice, cube 5 once"."""
        words, counts = _("%(switch)s %(how_often)s"), sorted(Counter(presses).items())
        return ", ".join(words % {"switch": self.switch(each), "how_often": self.how_often[n]} for each, n in counts)

    def light_repair(self, light: int, state: int) -> str:
        return _("%(light)s is %(state)s") % {"light": self.light(light), "state": self.states[state]}

    def wire_repair(self, switch: int, light: int, times: int) -> str:
        if not times:
            words = _("%(switch)s does not change %(light)s")
        elif self.problem.states == 2:
            words = _("%(switch)s changes %(light)s")
        else:
            words = _("%(switch)s changes %(light)s by %(steps)s")
        return words % {"switch": self.switch(switch), "light": self.light(light), "steps": times}

    def all_in(self, state: int) -> str:
        if self.problem.states == 2:
            return self.lights.all_off_and_on[state]
        return pgettext("lights in one state", "all %(digit)s") % {"digit": self.states[state]}

    @property
    def sentence(self) -> str:
        """How the puzzle was read, so that a misreading can be seen, such as "5×5, X is on, all off wanted"."""
        parsed, problem = self.parsed, self.problem
        words = [self._size()]
        if parsed.is_flip:
            words.append(_("from Flip"))
        if problem.states > 2:
            if parsed.first and "first" not in self.preset.rules:
                states = ngettext("%(count)s state counted from 1", "%(count)s states counted from 1", problem.states)
            else:
                states = ngettext("%(count)s state", "%(count)s states", problem.states)
            words.append(states % {"count": problem.states})
        elif mark := parsed.on or parsed.off:
            words.append(_("%(mark)s is %(state)s") % {"mark": mark, "state": self.states[bool(parsed.on)]})
        if isinstance(problem, Problem) and problem.wiring == CUSTOM:
            words.append(_("its own wiring"))
        elif isinstance(problem, Problem) and problem.wiring != "plus":
            words.append(pgettext("within a sentence", "%(wiring)s wiring") % {"wiring": wiring_label(problem.wiring)})
        if self.is_rewired:
            words.append(_("wires changed"))
        goal = self.goals[PATTERN if problem.goal.isdigit() else problem.goal]
        return ", ".join([*words, _("%(goal)s wanted") % {"goal": goal}])

    def _size(self) -> str:
        problem = self.problem
        if isinstance(problem, Problem):
            height, width = problem.height, problem.width
            # People differ on which comes first in 4×6.
            rows = ngettext("%(count)s row of %(width)s", "%(count)s rows of %(width)s", height)
            return f"{height}×{width}" if height == width else rows % {"count": height, "width": width}
        size = self.lights.how_many % {"count": problem.windows}
        if not self.switches.how_many:
            return size
        return f"{size}, {self.switches.how_many % {'count': len(problem.switches)}}"
