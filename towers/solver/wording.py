"""A problem and its answer in words, which are the same on the page and from the command."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.text import counted, isolate
from towers.rules.plan import CUSTOM
from towers.rules.wiring import Place, wiring_label
from towers.solver.presets import LIST, Preset
from towers.solver.problem import PATTERN, ParsedProblem, Problem, SwitchList

HOW_OFTEN = {1: "once", 2: "twice", 3: "three times", 4: "four times", 5: "five times"}


def cell_name(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"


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
    def states(self) -> list[str]:
        if self.problem.states == 2:
            return list(self.preset.off_and_on)
        return [str(self.parsed.first + state) for state in range(self.problem.states)]

    @property
    def goals(self) -> dict[str, str]:
        lit = {"lit": self.all_in(1)} if self.problem.states == 2 else {}
        return {"dark": self.all_in(0), **lit, "same": "all alike", PATTERN: "a pattern"}

    @cached_property
    def switch_labels(self) -> list[str]:
        """Of a list. A name that could be taken for another switch is told apart by its place in the list."""
        assert isinstance(self.problem, SwitchList)
        names = [self.problem.name(switch) for switch in range(len(self.problem.switches))]
        uses, labels = Counter(names), []
        for number, name in enumerate(names, 1):
            is_doubtful = name != str(number) and (uses[name] > 1 or name.lstrip("#").isdigit())
            if is_doubtful:
                labels.append(f"“{isolate(name)}” (no. {number})")
            elif self.preset is LIST and not name.isalnum():  # or a link's words would pass for the site's own
                labels.append(f"“{isolate(name)}”")
            else:
                labels.append(isolate(name))
        return labels

    def light(self, light: int) -> str:
        if isinstance(self.problem, Problem):
            return cell_name(self.problem.places[light])
        return f"{self.preset.light} {self.light_labels[light] if self.light_labels else light + 1}"

    def switch(self, switch: int) -> str:
        if isinstance(self.problem, Problem):
            return self.light(switch)
        return f"{self.preset.switch} {self.switch_labels[switch]}".lstrip()

    def presses(self, presses: Iterable[int]) -> str:
        """Such as "cube 2 twice, cube 5 once"."""
        return ", ".join(f"{self.switch(each)} {HOW_OFTEN[times]}" for each, times in sorted(Counter(presses).items()))

    def light_repair(self, light: int, state: int) -> str:
        return f"{self.light(light)} is {self.states[state]}"

    def wire_repair(self, switch: int, light: int, times: int) -> str:
        if not times:
            return f"{self.switch(switch)} does not change {self.light(light)}"
        if self.problem.states == 2:
            return f"{self.switch(switch)} changes {self.light(light)}"
        return f"{self.switch(switch)} changes {self.light(light)} by {times}"

    def all_in(self, state: int) -> str:
        return f"all {self.states[state]}"

    @property
    def sentence(self) -> str:
        """How the puzzle was read, so that a misreading can be seen, such as "5×5, X is on, all off wanted"."""
        parsed, problem = self.parsed, self.problem
        words = [self._size()]
        if parsed.is_flip:
            words.append("from Flip")
        if problem.states > 2:
            is_unusual = parsed.first and "first" not in self.preset.rules
            words.append(f"{problem.states} states counted from 1" if is_unusual else f"{problem.states} states")
        elif parsed.on or parsed.off:
            words.append(f"{parsed.on} is {self.states[1]}" if parsed.on else f"{parsed.off} is {self.states[0]}")
        if isinstance(problem, Problem) and problem.wiring != "plus":
            words.append("its own wiring" if problem.wiring == CUSTOM else f"{wiring_label(problem.wiring)} wiring")
        if self.is_rewired:
            words.append("wires changed")
        goal = self.goals[PATTERN if problem.goal.isdigit() else problem.goal]
        return ", ".join([*words, f"{goal} wanted"])

    def _size(self) -> str:
        problem, preset = self.problem, self.preset
        if isinstance(problem, Problem):
            height, width = problem.height, problem.width
            # People differ on which comes first in 4×6.
            return f"{height}×{width}" if height == width else f"{counted(height, 'row')} of {width}"
        lights = counted(problem.windows, preset.light, preset.lights)
        if preset.switch == preset.light:  # each light is its own switch
            return lights
        nouns = ("lever", "levers") if preset.switch == "lever" else ("switch", "switches")
        return f"{lights}, {counted(len(problem.switches), *nouns)}"
