"""The fixed forms: our own board text, lists of switches, contest lines, and games of Simon Tatham's Flip."""

import re
from collections.abc import Iterator

from core.text import shorten
from core.translation import gettext
from towers.rules import formats
from towers.rules.formats import Lines
from towers.rules.plan import WALL, PlanError
from towers.solver.problem import MAX_NAME, SETTINGS, ParsedProblem, Problem, SwitchList
from towers.solver.reader.lines import END, PADDING, Line, is_words
from towers.solver.reader.marks import from_digits, goal_pattern, to_states
from towers.solver.reader.words import understand

SOUNDS_CLASSIC = "With no goal line, the goal is all lit; to put these lights out, as in Lights Out, add --classic."
_LIGHTS = re.compile(r'[\s",;]*+lights[\s",;]*+:(?=[\s",;]*+\d)(.*)', re.IGNORECASE)
_SWITCH = re.compile(r"switch(?![a-z])([^:]*):(.*)", re.IGNORECASE)
_LIKE_CONTEST = re.compile(r'[\s"]*+\[[^\]\d]++\]\s*+\(\s*+\d')
_CONTEST = re.compile(r"\[([.#]+)\]((?:[\s,]*+\([\d,\s]*+\))++)[\s,]*+(?:\{[\d,\s]*+\})?")
_COMMENT = re.compile(r"(?:^|(?<=\s))(?://|#(?!\d+\s*:)).*")
# Unlike a size or a row's number before a colon, an ID has a link, a seed or a word of hexadecimal.
_PLAINLY_FLIP = re.compile(r"://|#\d|^[\dx×]+[cr]?:(?:[01]*[2-9a-f]|[01]{4,},)|^\d+[x×]\d+[cr]?:\w", re.IGNORECASE)
_RECORD = re.compile(r"\s*([A-Z]+) *:\d+:(.*)")


def read_board_text(section: Lines, side: int) -> ParsedProblem:
    """Here it may be larger than a tower, and may have more states and a pattern for a goal."""
    lines = [(number, text.lower().strip(PADDING)) for number, text in section if formats.bare(text)]
    if not lines or formats.starts_flip_id(lines[0][1]):
        return ParsedProblem(Problem.of(formats.read_lines(lines, side=side)), lines[0][0], is_flip=True)
    settings, goal = _read_settings(lines)
    drawn = [(number, formats.bare(text)) for number, text in lines if ":" not in text]
    states = int(settings.get("states", 2))
    if "states" in settings or not drawn:
        formats.read_rows(lines, lambda cells, _: cells, side)  # for its checks of their lengths
        cells, first = from_digits(drawn + goal, states)
        rows, wanted = cells[: len(drawn)], cells[len(drawn) :]
    else:
        rows, settings = Problem.of(formats.read_lines(drawn, side=side)).rows, {"goal": "lit"} | settings
        wanted, first = to_states(goal, {"0": "0", "1": "1", WALL: WALL}, lambda: "a goal’s digits are 0 and 1"), 0
    if goal:
        settings["goal"] = goal_pattern(rows, wanted, goal[0][0])
    problem = Problem(rows, settings.get("wiring", "plus"), settings.get("goal", "dark"), states=states)
    is_classic = all(text.startswith("wiring") or not formats.bare(text).strip("01") for _, text in lines)
    return ParsedProblem(problem, lines[0][0], first=first, remarks=(SOUNDS_CLASSIC,) if is_classic else ())


def _read_settings(lines: Lines) -> tuple[dict[str, str], Lines]:
    """The settings, and the line of a goal that is a digit for each light, if there is one."""
    bare = [(number, formats.bare(text).lower()) for number, text in lines]
    pattern = [(number, text[5:]) for number, text in bare if re.fullmatch(r"goal:[\d#]+", text)][:1]
    goals = (*SETTINGS["goal"], *(text for _, text in pattern))
    return formats.read_settings(bare, {**SETTINGS, "goal": goals}), pattern


def is_list(section: Lines) -> bool:
    return any(_LIGHTS.match(text) or _LIKE_CONTEST.match(text) for _, text in section)


def read_lists(section: Lines) -> Iterator[ParsedProblem]:
    """After a blank line, a `states` or `lights` line that follows a switch starts another list."""
    lists: list[Lines] = [[]]
    for number, line in section:
        text, lines = _COMMENT.sub("", line.strip(PADDING)).strip(PADDING), lists[-1]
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
    starts, switches, others = [], [], []
    for number, text in lines:
        if found := _LIGHTS.match(text):
            starts.append((number, formats.bare(found[1])))
        elif found := _SWITCH.match(text):
            switches.append((number, found))
        elif formats.bare(text).lower().startswith(("states:", "goal:")):
            others.append((number, text))
        else:
            cause = gettext("“%(text)s” is no line of a list; they are as in “lights: 0 1 1” and “switch: 1 2”")
            raise PlanError(cause % {"text": shorten(text)}, number)
    if len(starts) != 1:
        cause = gettext("a list has one line of lights; put a line of --- between lists")
        raise PlanError(cause, (starts[1:] or lines)[0][0])
    settings, goal = _read_settings(others)
    states, names = int(settings.get("states", 2)), tuple(found[1].strip(PADDING) for _, found in switches)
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


def take_flip_games(section: Lines, side: int) -> tuple[list[ParsedProblem], Lines]:
    """The games, and the section with their lines left blank."""
    if any(text.lstrip().startswith("SAVEFILE:") for _, text in section):
        return [_saved_game(section, side)], []
    ids: dict[int, list[str]] = {}
    rest: Lines = []
    parts: list[str] = []
    for number, text in section:
        bare = text.strip(PADDING)
        if formats.starts_flip_id(bare) and _PLAINLY_FLIP.search(bare):
            parts = ids[number] = [bare]
        elif parts and re.fullmatch("[0-9a-fA-F,]+", bare):  # mail and chat wrap a long ID
            parts.append(text.strip('"; \t'))
        else:
            parts = []
        rest.append((number, "" if parts else text))
    plans = {number: formats.read_flip("".join(parts), number, side) for number, parts in ids.items()}
    return [ParsedProblem(Problem.of(plan), number, is_flip=True) for number, plan in plans.items()], rest


def _saved_game(section: Lines, side: int) -> ParsedProblem:
    """The lights as they were when the game was saved."""
    records = [(number, found[1], found[2].strip()) for number, text in section if (found := _RECORD.fullmatch(text))]
    fields, line = {name: value for _, name, value in records}, section[0][0]
    is_whole = len(records) == sum(bool(text.strip()) for _, text in section)
    if not is_whole or fields.get("GAME") != "Flip" or not re.fullmatch("[1-9][0-9]{0,5}", fields.get("STATEPOS", "")):
        raise PlanError(gettext("this is not one whole saved game of Flip"), line)
    plan = formats.read_flip(f"{fields.get('CPARAMS')}:{fields.get('DESC')}", line, side)
    moves = [record for record in records if record[1] in ("MOVE", "SOLVE", "RESTART")][: int(fields["STATEPOS"]) - 1]
    cells, pressed = {f"M{column},{row}": cell for cell, (row, column) in enumerate(plan.places)}, 0
    for number, name, move in moves:
        if name == "MOVE" and move not in cells:
            raise PlanError(gettext("this is no move on the saved board"), number)
        if name == "MOVE":
            pressed ^= 1 << cells[move]
        elif name == "RESTART":
            pressed = 0
    remarks = (gettext("The moves in the saved game are already made."),) if pressed else ()
    return ParsedProblem(Problem.of(plan.pressed(pressed)), line, is_flip=True, remarks=remarks)
