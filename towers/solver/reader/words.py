"""What a line of words says. It is a remark only if none of its words can bear on the puzzle."""

import re

from core.text import shorten
from core.translation import gettext, thousands
from towers.rules import formats
from towers.rules.plan import PlanError
from towers.solver.problem import SETTINGS
from towers.solver.reader.lines import Line

Settings = dict[str, str]

_LONGEST = 1000
_BETWEEN_WORDS = re.compile(r'(?<=[a-z])(?=[A-Z][a-z])|(?<=\w\w)_(?=\w\w)|\*\*|\||(?<=\w\w)"|"(?=\w\w)')
_MARK = r"""["'`“\u2018\[(]?(:[a-z_]{3,30}:|true|false|(?!a \w\w)[^\s"'`=:])["'`”’\])]?"""
_IS = r"(?: ?(?:=>?|:|-+>?|→) ?| (?:is|are|means?|for|stands for|represents?|denotes?|indicates?|marks?) )"
_NOUN = r"(?: ?\b(?:an?|the|(?:light|lamp|cell|bulb|tile|square)s?|that|which|is|are|turned|switched)\b ?){0,6}"
_WRAP = r"(?:wrap(?:s|ping)?(?:[- ]?around)?|torus|toroidal)"
_ON, _OFF = "on|lit|lighted|bright|active", "off|unlit|dark|inactive"
# Each phrase is a setting, whose value is the one group in it. The leftmost is taken first.
_PHRASES = {
    "title": r"^\W*+(?:name|title) ?[:=] ?(.+)",
    "harmless": r"(^\W*+(?:id|author) ?:.*|https?://\S+|\b(?:level|puzzle|case|stage) #?\d+\b(?![x×])[-:. ]*"
    r"|\b(?:stuck|based|found|posted) on\b|^\W*+lights off\b)",
    "wiring": r"\bwiring\W{1,9}(\w+)",
    "wrap": rf"\b({_WRAP} ?[:=] ?(?:true|yes|on)\b|(?:edges|board|grid) {_WRAP}|on a torus)",
    "plus": rf"\b((?:{_WRAP}|diagonals?) ?[:=] ?(?:false|no|off)\b|no (?:{_WRAP}|diagonals?))",
    "byrow": r"\bbyrow: ([tf])(?:rue|alse)?$",
    "states": r"\b(?:states|colou?rs|mod|modul[ou]s?)[ :=,]{1,9}(\d+)\b|\b(\d+)[- ](?:state|colou?r)s?\b",
    "size": r"\b(?:size|side)[ :=]{1,3}(\d{1,3}(?:[ x×,]{1,3}\d{1,3})?)\b|\b(\d{1,3} ?(?:[x×]|by) ?\d{1,3})\b",
    "height": r"\b(?:height|n?rows|nrow|h) ?[:=] ?(-1|\d{1,3})\b(?! \d)",
    "width": r"\b(?:width|n?cols?|columns|w) ?[:=] ?(-1|\d{1,3})\b(?! \d)",
    "all": r"\b(?:goal|target|objective|end|final|make|get|turn|set)(?: state| them)?\W{1,3}(?:all|every)"
    rf"{_NOUN}(?: ?to)? ?(?<= ){_MARK}(?:'?s)?\.?$",
    **{
        name: rf"(?<![^ ,;(]){_MARK}(?:(?:{_IS}|,| \(?){_NOUN}(?:{state})\b|(?<!\d)(?<!\w\w .) ?= ?{also}(?![^,;).]))"
        rf"|(?:\b(?:{state}){_NOUN}{_IS}|^ ?(?:{state})[, ](?=.$)){_MARK}(?![^ ,;).])"
        for name, state, also in (("on", _ON, "(?:1|light)"), ("off", _OFF, "0"))
    },
}
_PHRASE = re.compile("|".join(f"(?P<{name}>{each})" for name, each in _PHRASES.items()), re.IGNORECASE)
_KEY = re.compile(
    rf"(?<![^ ,;(])(?!(?<=\w\w )\d){_MARK}{_IS}[a-z]{{2}}|[a-z]{{2}}{_IS}{_MARK}(?![^,;).])"
    rf"|\b(?:red|green|blue|yellow|black|white|gr[ae]y|light){_IS}{_MARK}",
    re.IGNORECASE,
)
_BEARING = re.compile(
    rf"""\b(?:{_ON}|{_OFF}|all|every\w*|whole|fill|rules?|mode|variant|goals?|targets?|objective|aim|desired|wanted
    |states|colou?rs|modul\w*|wir(?:ing|e[sd]?)|wrap\w*|tor[ou]\w+|diagonal\w*|neighbo\w+|adjacent|surround\w*|knight
    |rook|hex\w*|toggl\w+|press(?:ing|es)?\ (?:an?|each)|changes|corners?|buttons?|flips|affects?|switch(?:es)?|holes?
    |walls?|broken|jammed|locked|blocked|disabled|except|inver[st]\w*|negat\w+|transpos\w+|reverse\w*|flip(?:lr|ud)
    |rot\d+|reshape|byrow|order|major|masks?|(?:must|should)\ (?:be|end|look)
    |ziel|alle|objetivo|tod[ao]s|objectif|toutes|cel|wszystkie)\b""",
    re.VERBOSE,
)
_GOALS = {
    "lit": {*_ON.split("|"), "up", "ones"},
    "dark": {*_OFF.split("|"), "out", "zeros"},
    "same": {"same", "alike", "equal"},
}
_ALL = {"all", "every", "everything", "whole"}
_DOUBTS = {"not", "no", "never", "only", "but", "or"}
_GOAL = {"goal", "target", "objective", "aim", "desired", "wanted"}
# Words that make a board the goal of the one before it, and are harmless elsewhere.
_ENDS = {"end", "final", "finish", "after", "to", "into", "result", "expected", "want", "get", "reach", "solved", "win"}
_ANSWERS = {"solution", "answer", "output", "presses", "clicks", "moves"}
_VERBS = {"turn", "turned", "switch", "switched", "make", "put", "must", "should", "need", "light", "solve", "task"}
_FILLER = re.compile(
    r"""\b(?:an?|the|is|are|be|of|and|i|we|you|how|can|do|it|them|this|that|so|with|where|here|in|as|for|while
    |key|legend|note|sample|condition|(?:lights|lamps?|cells?|bulbs?|tiles?|squares?)|state|board|grid|pattern|position
    |configuration|matrix|colou?r|(?:fewest|minimum\ number\ of)\ \w+|const|let|var|int|bool|static|local)\b""",
    re.VERBOSE,
)


def understood(line: Line) -> Line:
    """A key such as "X = 1" has so few letters that it may have been taken for cells."""
    if line.settings or line.is_sure or (line.rows and not re.search(r"\S ?= ?[01]\b", line.text)):
        return line
    return Line(line.number, line.text, settings=understand(line)) if line.text.strip() else line


def understand(line: Line) -> Settings:
    """The settings in the line, or none for a remark. Raises PlanError if it may bear on the puzzle in another way."""
    if len(line.text) > _LONGEST:
        cause = gettext("this is no row of cells, and a remark has at most %(most)s characters")
        raise PlanError(cause % {"most": thousands(_LONGEST)}, line.number)
    settings: Settings = {}
    text = " ".join(_BETWEEN_WORDS.sub(" ", line.text).split())
    for found in _PHRASE.finditer(text):
        value = [group for group in found.groups() if group][-1]
        add_setting(settings, *_as_setting(found.lastgroup or "", value), line.number)
    # A key has to fill its sentence, or "Row 1 off" would be one.
    rest = _PHRASE.sub(lambda found: " § " if found.lastgroup in ("on", "off") else " ", text).lower()
    is_ruling = bool(settings.keys() & {"on", "off", "states", "wiring", "goal"})
    for sentence in re.split(r"[.!?()]", rest):
        words = _plain_words(re.sub(r"\blight (?=all|every|the whole)", "turn on ", sentence))
        goal = next((goal for goal, names in _GOALS.items() if words & names), "")
        is_wanted = words & _GOAL or (words & (_VERBS | _ENDS) and words & _ALL)
        if goal and is_wanted and words <= _GOALS[goal] | _GOAL | _ENDS | _VERBS | _ALL:
            add_setting(settings, "goal", goal, line.number)
        elif words & _GOAL and words <= _GOAL | _ENDS:
            settings["role"] = "goal"
        elif _BEARING.search(sentence) or (is_ruling and words & _DOUBTS) or ("§" in sentence and words - {"light"}):
            raise not_understood(line)
    settings.pop("harmless", None)
    return settings


def _plain_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _FILLER.sub(" ", re.sub(r"\[\d*\]|(?<=[a-z]) ?\d+(?=\W*$)", " ", text.lower()))))


def role_of(title: str) -> str:
    words = _plain_words(_BETWEEN_WORDS.sub(" ", title))
    if words & _ANSWERS and words <= _ANSWERS | _ENDS and not re.search(r"\d", title):
        return "answer"
    return "goal" if words and words <= _ENDS else ""


def hints_at_role(title: str) -> bool:
    return bool(_plain_words(title) & (_ENDS | _ANSWERS) - {"to", "moves", "presses", "clicks"})


def check_no_key(prose: list[Line], marks: set[str]) -> None:
    """A line such as "X = red" says something of a mark. After a word, a digit is rather a figure, as in "Par: 1"."""
    for line in prose:
        rest = _PHRASE.sub(" ", " ".join(line.text.strip("/#-*% ").split()))
        for found in _KEY.finditer(rest) if "left out" not in line.settings else ():
            if found[1] in marks or (found[2] in marks and not found[2].isdigit()) or found[3] in marks:
                raise not_understood(line)


def _as_setting(name: str, value: str) -> tuple[str, str]:
    if name in ("wrap", "plus"):
        return "wiring", name
    if name == "all":
        return "goal", f"all {value}"
    if name in ("wiring", "byrow"):
        return name, value.lower()
    return name, "" if name == "harmless" else shorten(value.strip("\"' ,") or value)


def add_setting(settings: Settings, name: str, value: str, number: int) -> None:
    if name in ("states", "wiring"):
        formats.read_settings([(number, f"{name}:{value}")], SETTINGS)
    if settings.setdefault(name, value) != value:
        cause = gettext("“%(setting)s” is already set to %(value)s; put a line of --- between puzzles")
        raise PlanError(cause % {"setting": name, "value": settings[name]}, number)


def not_understood(line: Line) -> PlanError:
    cause = gettext(
        "“%(text)s” may bear on the puzzle, but was not understood. Remove it, or say it as in "
        "“X = on”, “goal: lit”, “states: 3” or “wiring: wrap”"
    )
    return PlanError(cause % {"text": shorten(line.text.strip())}, line.number)
