"""What a line of words says. It is a remark only if none of its words can bear on the puzzle."""

import re

from core.text import shorten
from towers.rules import formats
from towers.rules.plan import PlanError
from towers.solver.problem import SETTINGS
from towers.solver.reader.lines import Line

Settings = dict[str, str]

_MARK = r"""["'`“\u2018\[(]?(:[a-z_]{3,30}:|true|false|(?!a \w\w)[^\s"'`=:])["'`”’\])]?"""
_IS = r"(?: ?(?:=>?|:|-+>?|→) ?| (?:is|are|means?|for|stands for|represents?|denotes?|indicates?|marks?) )"
_NOUN = r"(?: ?\b(?:an?|the|(?:light|lamp|cell|bulb|tile|square)s?|that|which|is|are|turned|switched)\b ?){0,6}"
_WRAP = r"(?:wrap(?:s|ping)?(?:[- ]?around)?|torus|toroidal)"
_ON, _OFF = "on|lit|lighted|bright|active", "off|unlit|dark|out|inactive"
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
    "all": rf"\b(?:goal|target)\W{{1,3}}all {_MARK}(?:'?s)?\.?$",
    **{
        name: rf"(?<![^ ,;(]){_MARK}(?:{_IS}|[ ,]){_NOUN}(?:{state})\b|\b(?:{state}){_NOUN}{_IS}{_MARK}(?![^ ,;).])"
        for name, state in (("on", _ON), ("off", _OFF))
    },
}
_PHRASE = re.compile("|".join(f"(?P<{name}>{each})" for name, each in _PHRASES.items()), re.IGNORECASE)
_KEY = re.compile(
    rf"(?<![^ ,;(])(?<!\w\w ){_MARK}{_IS}[a-z]{{2}}|[a-z]{{2}}{_IS}{_MARK}(?![^,;).])"
    rf"|\b(?:red|green|blue|yellow|black|white|gr[ae]y|light){_IS}{_MARK}",
    re.IGNORECASE,
)
_BEARING = re.compile(
    rf"""\b(?:{_ON}|off|unlit|dark|inactive|goals?|targets?|objective|aim|desired|wanted|states|\w+ state board|colou?rs
    |modul\w*|wir(?:ing|e[sd]?)|wrap\w*|tor[ou]\w+|diagonal\w*|neighbo\w+|adjacent|surround\w*|knight|rook|hex\w*|toggl\w+
    |flips|flip(?:lr|ud)|affects?|switch(?:es)?|holes?|walls?|broken|jammed|locked|blocked|disabled|except|invert\w*
    |inverse|negat\w+|transpos\w+|reverse\w*|rot\d+|reshape|order|major|masks?|(?:must|should)\ (?:be|end|look))\b""",
    re.VERBOSE,
)
_GOALS = {"lit": f"{_ON}|up|ones", "dark": f"{_OFF}|zeroe?s", "same": "same|alike|equal"}
_GOAL = {"goal", "target", "objective", "aim", "desired", "wanted"}
# Words that make a board the goal of the one before it, and are harmless elsewhere.
_ENDS = {"end", "final", "finish", "after", "to", "into", "result", "expected", "want", "get", "reach", "solved", "win"}
_ANSWERS = {"solution", "answer", "output", "presses", "clicks", "moves"}
_VERBS = {"turn", "turned", "switch", "switched", "make", "put", "must", "should", "need", "light"}
_FILLER = re.compile(
    r"""\b(?:an?|the|is|are|be|of|and|i|we|you|how|can|do|it|them|this|that|so|with|where|here|in|as|key|legend|note|sample
    |(?:lights|lamps?|cells?|bulbs?|tiles?|squares?)|state|board|grid|pattern|position|configuration|matrix|colou?r
    |(?:fewest|minimum\ number\ of)\ \w+|const|let|var|int|bool|static|local|\[\d*\])(?:\b|(?<=\]))""",
    re.VERBOSE,
)


def understand(line: Line) -> Settings:
    """The settings in the line, or none for a remark. Raises PlanError if it may bear on the puzzle in another way."""
    settings: Settings = {}
    text = " ".join(
        re.sub(r'(?<=[a-z])(?=[A-Z][a-z])|(?<=\w\w)_(?=\w\w)|\*\*|(?<=\w\w)"|"(?=\w\w)', " ", line.text).split()
    )
    for found in _PHRASE.finditer(text):
        value = [group for group in found.groups() if group][-1]
        add_setting(settings, *_as_setting(found.lastgroup or "", value), line.number)
    rest = _PHRASE.sub(" ", text).lower()
    is_ruling = bool(settings.keys() & {"on", "off", "states", "wiring", "goal"})
    for sentence in re.split(r"[.!?()]", rest):
        words = plain_words(sentence)
        goals = [goal for goal, pattern in _GOALS.items() if any(re.fullmatch(pattern, word) for word in words)]
        others = {word for word in words if not any(re.fullmatch(_GOALS[goal], word) for goal in goals[:1])}
        is_of_all = others & _GOAL or (others & (_VERBS | _ENDS) and others & {"all", "every", "everything"})
        if goals and is_of_all and others <= _GOAL | _ENDS | _VERBS | {"all", "every", "everything"}:
            add_setting(settings, "goal", goals[0], line.number)
        elif words & _GOAL and words <= _GOAL | _ENDS:
            settings["role"] = "goal"
        elif _BEARING.search(sentence) or (is_ruling and words & {"not", "no", "never", "only", "but", "or"}):
            raise not_understood(line)
    settings.pop("harmless", None)
    return settings


def plain_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _FILLER.sub(" ", re.sub(r"\[\d*\]|(?<=[a-z]) ?\d+(?=\W*$)", " ", text.lower()))))


def role_of(title: str) -> str:
    words = plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", title))
    if words & _ANSWERS and words <= _ANSWERS | _ENDS and not re.search(r"\d", title):
        return "answer"
    return "goal" if words and words <= _ENDS else ""


def sounds_like_goal(title: str) -> bool:
    return bool(plain_words(title) & (_ENDS | _ANSWERS) - {"to", "moves", "presses", "clicks"})


def check_no_key(words: list[Line], marks: list[str]) -> None:
    """A line such as "X = red" says something of a mark. After a word, a digit is rather a figure, as in "Par: 1"."""
    for line in words:
        rest = _PHRASE.sub(" ", " ".join(line.text.strip("/#-*% ").split()))
        for found in _KEY.finditer(rest) if not line.rows and "left out" not in line.settings else ():
            if found[1] in marks or (found[2] in marks and not found[2].isdigit()) or found[3] in marks:
                raise not_understood(line)


def _as_setting(name: str, value: str) -> tuple[str, str]:
    if name in ("wrap", "plus"):
        return ("wiring", "wrap") if name == "wrap" else ("usual wiring", "plus")
    if name == "byrow":
        return "order", "rows" if value in "tT" else "columns"
    if name == "all":
        return "goal", f"all {value}"
    return name, "" if name == "harmless" else value.lower() if name == "wiring" else shorten(value.strip("\"' ,"))


def add_setting(settings: Settings, name: str, value: str, number: int) -> None:
    if name in ("states", "wiring"):
        formats.read_settings([(number, f"{name}:{value}")], SETTINGS)
    if settings.setdefault(name, value) != value:
        raise PlanError(f"“{name}” is already set to {settings[name]}; put a line of --- between puzzles", number)


def not_understood(line: Line) -> PlanError:
    return PlanError(
        f"“{shorten(line.text.strip())}” may bear on the puzzle, but was not understood. Remove it, or say it as in "
        "“X = on”, “goal: lit”, “states: 3” or “wiring: wrap”",
        line.number,
    )
