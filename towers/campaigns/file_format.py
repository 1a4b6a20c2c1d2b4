"""The campaign file: a TOML document that campaigns and packs are both written to and read from."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from hashlib import sha256
from typing import Any

import tomli_w
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.text import NotTextError, decode, normalize, shorten
from towers.models import Campaign
from towers.scene.looks import LOOKS

Table = dict[str, Any]

FORMAT = 1
CAMPAIGN_KEYS = {"slug": str, "title": str, "story": str, "published": bool, "opens": date}
STREET_KEYS: dict[str, type] = {"name": str, "idea": str}
TOWER_KEYS = {"slug": str, "name": str, "street": str, "look": str, "story": str, "plan": str, "retired": bool}
_KINDS = {
    str: gettext_lazy("%(key)s has to be text in quotes"),
    bool: gettext_lazy("%(key)s has to be true or false"),
    date: gettext_lazy("%(key)s has to be a date such as 2027-01-31, without quotes"),
}
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "?
    | ' [^'\n]*+ '?
    | [#] [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_MOST_BARE_DOTS = 20  # in a line: more than a plan has, so that one whose quotes are missing gets TOML's own message
_MOST_STRAY_CHARACTERS = 50_000
_KNOWN_WORDS = re.compile("|".join([r"\[\[(streets|towers)]]|true|false|[=\s]", *STREET_KEYS, *TOWER_KEYS]))
# Outside an escape, `normalize` drops these, refuses them or takes them for line ends.
_LOST_IN_READING = re.compile("[\x85\u200b\u2028\u2029\u2060\ufeff\ufffe\uffff]")
_TOML_ERROR = re.compile(r"(?P<words>.*) \(at (?:line (?P<line>\d+), column \d+|end of document)\)", re.DOTALL)
_TOML_CAUSES = {  # by how tomllib's message begins
    "Invalid value": gettext_lazy(
        "the value cannot be read; text needs straight quotes, and true and false need small letters"
    ),
    "Invalid date": gettext_lazy("there is no such date"),
    "Expected '='": gettext_lazy("a line needs a key, an = and a value"),
    "Expected newline": gettext_lazy('something follows the value; a quote inside text is written \\"'),
    "Expected ']": gettext_lazy("a heading needs two brackets on each side, as in [[towers]]"),
    "Cannot overwrite": gettext_lazy(
        "this key is there twice; a [[towers]] or [[streets]] line may be missing above it"
    ),
    "Cannot declare": gettext_lazy("a heading needs two brackets on each side, as in [[towers]]"),
    "Illegal character": gettext_lazy(
        'a closing quote is missing; text of several lines needs """ before and after it'
    ),
    "Unterminated string": gettext_lazy("a closing quote is missing"),
    "Unescaped '\\'": gettext_lazy("a backslash inside text has to be written twice"),
    "Invalid statement": gettext_lazy("a line has to begin with a key, a heading or a #"),
}


class CampaignError(ValueError):
    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def export_campaign(campaign: Campaign) -> str:
    """The credit is a comment, so that no import stores a name that its owner cannot change."""
    return _document(campaign) + (f"\n# {campaign.credit}\n" if campaign.credit else "")


def campaign_version(campaign: Campaign) -> str:
    """It changes whenever the campaign, a street or a tower does."""
    return sha256(_document(campaign).encode()).hexdigest() if campaign.pk else ""


def _document(campaign: Campaign) -> str:
    head = table_of(campaign, CAMPAIGN_KEYS) | {"published": campaign.published}
    streets = [table_of(street, STREET_KEYS) for street in campaign.streets.all()]
    towers = [table_of(tower, TOWER_KEYS) for tower in campaign.towers.select_related("street")]
    return write_document(head, streets, towers)


def table_of(row: models.Model, keys: dict[str, type]) -> Table:
    """Empty values are left out, and so are keys that the row's model lacks, such as a street in a pack."""
    values = {key: getattr(row, key, None) for key in keys}
    return {key: str(value) if keys[key] is str else value for key, value in values.items() if value}


def write_document(head: Table, streets: Iterable[Table], towers: Iterable[Table]) -> str:
    # Table by table, because tomli-w would put short ones on one line each.
    blocks = (
        f"\n[[{name}]]\n{tomli_w.dumps(table, multiline_strings=True)}"
        for name, tables in (("streets", streets), ("towers", towers))
        for table in tables
    )
    text = tomli_w.dumps({"format": FORMAT, **head}, multiline_strings=True) + "".join(blocks)
    return _escape_in_strings(text)


def _escape_in_strings(text: str) -> str:
    def escape(string: str) -> str:
        return _LOST_IN_READING.sub(lambda found: f"\\u{ord(found[0]):04x}", string)

    return _STRING_OR_COMMENT.sub(lambda found: escape(found[0]) if found[0].startswith('"') else found[0], text)


def read_document(data: bytes, towers_by: str = "slug") -> Table:
    """Returns the campaign's keys with the lists "streets" and "towers", in which every value has its right type.

    `towers_by` is the key by which a fault names its tower.
    """
    document = _parse(data)
    _check_version(document.pop("format", None))
    streets, towers = _pop_tables(document, "streets"), _pop_tables(document, "towers")
    faults = list(_table_faults(document, CAMPAIGN_KEYS, _("the campaign")))
    for number, street in enumerate(streets, 1):
        faults += _table_faults(street, STREET_KEYS, _("street %(number)s") % {"number": number})
    for number, tower in enumerate(towers, 1):
        faults += _table_faults(tower, TOWER_KEYS, describe_tower(number, tower, towers_by))
    if faults:
        raise CampaignError(*faults)
    return document | {"streets": streets, "towers": towers}


def describe_tower(number: int, table: Table, key: str) -> str:
    value = table.get(key)
    name = shorten(value) if isinstance(value, str) else _("no %(key)s") % {"key": key}
    return _("tower %(number)s (%(name)s)") % {"number": number, "name": name}


def faults_in(errors: Mapping[str, Any], where: str) -> list[str]:
    """The errors of a form or a model, as the faults of one table."""
    return [f"{where}: {key}: {cause}" for key, causes in errors.items() for cause in causes]


def _parse(data: bytes) -> Table:
    try:
        text = normalize(_escape_in_strings(decode(data)))  # the first release exported them as they are
    except NotTextError as error:
        raise CampaignError(str(error)) from None
    _check_keys(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CampaignError(_("this is not valid TOML: %(cause)s") % {"cause": _explain(str(error), text)}) from None


def _explain(message: str, text: str) -> str:
    found = _TOML_ERROR.fullmatch(message)
    if found is None:
        return _("a value is too long, or is nested too deeply")
    causes = (str(cause) for start, cause in _TOML_CAUSES.items() if found["words"].startswith(start))
    cause = next(causes, _("it cannot be read"))
    if found["line"] is None:
        return _("at the end of the file, %(cause)s") % {"cause": cause}
    line = text.split("\n")[int(found["line"]) - 1]
    if "\xa0" in _STRING_OR_COMMENT.sub("", line):
        cause = _("there is a no-break space, as text copied from a web page has; type an ordinary one")
    parts = {"line": found["line"], "text": shorten(line.strip(), 60), "cause": cause}
    return _("in line %(line)s (%(text)s), %(cause)s") % parts


def _check_keys(text: str) -> None:
    """tomllib's memory grows with the square of a dotted key's parts: 24 KB of `a.a.a` takes over 600 MB."""
    bare = _STRING_OR_COMMENT.sub("", text)
    if any(line.count(".") > _MOST_BARE_DOTS for line in bare.split("\n")):
        fault = _("this is no campaign file: a line has more than %(most)s dots outside quotes")
        raise CampaignError(fault % {"most": _MOST_BARE_DOTS})
    if len(_KNOWN_WORDS.sub("", bare)) > _MOST_STRAY_CHARACTERS:
        raise CampaignError(_("the file has more keys than any campaign"))


def _check_version(version: object) -> None:
    formats = {"format": FORMAT, "given": version}
    if version is None:
        raise CampaignError(_("this is no campaign file: it has to begin with format = %(format)s") % formats)
    if type(version) is not int or version.bit_length() > 32:
        raise CampaignError(_("the format has to be a small whole number, as in format = %(format)s") % formats)
    if version != FORMAT:
        raise CampaignError(_("the file is in format %(given)s, and this release reads format %(format)s") % formats)


def _pop_tables(document: Table, key: str) -> list[Table]:
    tables = document.pop(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise CampaignError(_("write each of the %(key)s under a [[%(key)s]] line") % {"key": key})
    return tables


def _table_faults(table: Table, keys: dict[str, type], where: str) -> Iterator[str]:
    for key, value in table.items():
        if key not in keys:
            fault = _("“%(key)s” is not a key; there are %(keys)s") % {"key": shorten(key), "keys": ", ".join(keys)}
        elif type(value) is not keys[key] or "\0" in str(value):
            fault = _KINDS[keys[key]] % {"key": key}
        elif key == "look" and value and value not in LOOKS:
            looks = {"look": shorten(str(value)), "looks": ", ".join(LOOKS)}
            fault = _("there is no look called “%(look)s”; there are %(looks)s") % looks
        else:
            continue
        yield f"{where}: {fault}"
