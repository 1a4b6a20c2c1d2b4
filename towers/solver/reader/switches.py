"""Lists of switches, and contest lines such as [.##.] (3) (1,3) {3,5,4,7}."""

import re
from collections.abc import Iterator

from core.text import shorten
from core.translation import gettext
from towers.rules import formats
from towers.rules.formats import Lines
from towers.rules.plan import PlanError
from towers.solver.problem import MAX_NAME, ParsedProblem, SwitchList
from towers.solver.reader.lines import END, Line, is_words
from towers.solver.reader.own import from_digits, read_settings
from towers.solver.reader.words import understand

_LIGHTS = re.compile(r'[\s",;]*+lights[\s",;]*+:(?=[\s",;]*+\d)(.*)', re.IGNORECASE)
_SWITCH = re.compile(r"switch(?![a-z])([^:]*):(.*)", re.IGNORECASE)
_LIKE_CONTEST = re.compile(r'[\s"]*+\[[^\]\d]++\]\s*+\(\s*+\d')
_CONTEST = re.compile(r"\[([.#]+)\]((?:[\s,]*+\([\d,\s]*+\))++)[\s,]*+(?:\{[\d,\s]*+\})?")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?://|#(?!\d+\s*:)).*")


def is_list(section: Lines) -> bool:
    return any(_LIGHTS.match(text) or _LIKE_CONTEST.match(text) for _, text in section)


def read_lists(section: Lines) -> Iterator[ParsedProblem]:
    """After a blank line, a `states` or `lights` line that follows a switch starts another list."""
    lists: list[Lines] = [[]]
    for number, line in section:
        text, lines = _COMMENT.sub("", line.strip('",; \t')).strip('",; \t'), lists[-1]
        is_apart = lines and lines[-1][0] < number - 1 and _SWITCH.match(lines[-1][1])
        if text.startswith("["):
            yield _contest(text, number)
        elif is_apart and text.lower().startswith(("states", "lights")):
            lists.append([(number, text)])
        elif text and text != END.text and not text.startswith("```"):
            lines.append((number, text))
    yield from (_list(lines) for lines in lists if lines and not all(map(_is_title, lines)))


def _is_title(line: tuple[int, str]) -> bool:
    return ":" not in line[1] and is_words(line[1]) and not understand(Line(*line))


def _list(lines: Lines) -> ParsedProblem:
    name = Line(*lines.pop(0)).title if _is_title(lines[0]) else ""
    starts = [(number, formats.bare(found[1])) for number, text in lines if (found := _LIGHTS.match(text))]
    switches = [(number, found) for number, text in lines if (found := _SWITCH.match(text))]
    others = [(number, text) for number, text in lines if not (_LIGHTS.match(text) or _SWITCH.match(text))]
    for number, text in others:
        if not formats.bare(text).lower().startswith(("states:", "goal:")):
            cause = gettext("“%(text)s” is no line of a list; they are as in “lights: 0 1 1” and “switch: 1 2”")
            raise PlanError(cause % {"text": shorten(text)}, number)
    if len(starts) != 1:
        cause = gettext("a list has one line of lights; put a line of --- between lists")
        raise PlanError(cause, (starts[1:] or lines)[0][0])
    settings, goal = read_settings(others)
    states, names = int(settings.get("states", 2)), tuple(found[1].strip('",; \t') for _, found in switches)
    for (number, _), each in zip(switches, names, strict=True):
        if len(each) > MAX_NAME:
            raise PlanError(gettext("a switch’s name has at most %(most)s characters") % {"most": MAX_NAME}, number)
    (lights, *pattern), first = from_digits(starts + goal, states, holes="")
    reach = tuple(_lights_in(found[2], 1, len(lights), number) for number, found in switches)
    wanted = "".join(pattern) or settings.get("goal", "dark")
    problem = SwitchList(lights, reach, wanted, states, names if any(names) else ())
    problem.check((goal or starts)[0][0])
    return ParsedProblem(problem, lines[0][0], name, first=first)


def _contest(text: str, number: int) -> ParsedProblem:
    if not (found := _CONTEST.fullmatch(text)):
        raise PlanError(gettext("a contest line reads as in [.##.] (3) (1,3) {3,5,4,7}"), number)
    goal = found[1].replace(".", "0").replace("#", "1")
    reach = tuple(_lights_in(each, 0, len(goal), number) for each in re.findall(r"\((.*?)\)", found[2]))
    problem = SwitchList("0" * len(goal), reach, goal)
    problem.check(number)
    return ParsedProblem(problem, number)


def _lights_in(text: str, first: int, count: int, number: int) -> tuple[int, ...]:
    words = re.findall(r'[^\s,;"]+', text)
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 9 and first <= int(word) < first + count):
            cause = gettext("there is no light “%(light)s”; they are %(first)s to %(last)s")
            raise PlanError(cause % {"light": shorten(word), "first": first, "last": first + count - 1}, number)
    return tuple(sorted(int(word) - first for word in words))
