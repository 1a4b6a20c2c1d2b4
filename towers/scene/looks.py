"""What gives a tower its character. A look changes the picture and never the puzzle."""

from dataclasses import dataclass

from core.dice import Dice
from core.picture import Color, rgb
from core.picture.sky import Sky

SKIES = {
    "midnight": Sky(rgb(0x080C24), rgb(0x18224F), rgb(0x41488A)),
    "violet": Sky(rgb(0x0F0A28), rgb(0x2C1F5C), rgb(0x8A4F8C)),
    "harbour": Sky(rgb(0x05111F), rgb(0x0F3350), rgb(0x2F7C85)),
    "ember": Sky(rgb(0x120F2E), rgb(0x3A2757), rgb(0xC06A5A)),
    "frost": Sky(rgb(0x0A1430), rgb(0x1F3A6B), rgb(0x6F8FBF)),
}


@dataclass(frozen=True)
class Look:
    wall: Color
    trim: Color
    accent: Color
    roof: str
    windows: str
    sky: str


_TABLE = (
    ("cottage", 0x7A4A44, 0xC9A48A, 0x3F7A6B, "chimneys", "shuttered", "ember"),
    ("shop", 0x3F6660, 0xC8C3A0, 0xB8483F, "sign", "square", "violet"),
    ("brownstone", 0x6B3F3A, 0xB08A76, 0x2F5F7A, "tank", "square", "midnight"),
    ("hotel", 0x6E5F72, 0xD2BFA8, 0x9C3648, "dome", "arched", "violet"),
    ("offices", 0x3B4A68, 0x93A3C2, 0xC2503F, "mast", "wide", "frost"),
    ("chapel", 0x595A70, 0xB4B2C0, 0x7A3F4A, "spire", "arched", "midnight"),
    ("gatehouse", 0x62574F, 0xAFA08C, 0xB03A3A, "battlements", "arched", "ember"),
    ("terraces", 0x7A5A48, 0xD1B48F, 0x4F8A5A, "garden", "wide", "harbour"),
    ("courtyard", 0x80503F, 0xD8B088, 0x35707A, "gable", "shuttered", "violet"),
    ("twins", 0x35566B, 0x9CC0CC, 0xD07A3A, "mast", "square", "harbour"),
    ("bakery", 0x7D5560, 0xE0C2B0, 0x55799C, "gable", "arched", "ember"),
    ("library", 0x44594C, 0xBCB796, 0x8A4A36, "clock", "arched", "midnight"),
    ("laundry", 0x47607F, 0xC0CCDA, 0xC9607A, "chimneys", "round", "violet"),
    ("theatre", 0x6A2F48, 0xD4A866, 0x2F2F66, "sign", "arched", "midnight"),
    ("infirmary", 0x5A6C74, 0xCBD5D2, 0xB8483F, "tank", "wide", "frost"),
    ("jeweller", 0x4A3D74, 0xBDA8DA, 0x3AA39A, "onion", "round", "harbour"),
    ("lighthouse", 0x7A4048, 0xDDD3C8, 0x2F4F7A, "beacon", "round", "harbour"),
    ("observatory", 0x39426E, 0xA5AED6, 0x7F8FB8, "dome", "round", "midnight"),
    ("stables", 0x5F4A36, 0xBFA070, 0x3F6B45, "clock", "shuttered", "frost"),
    ("keep", 0x4B4F5E, 0x9EA3B0, 0xC9A23A, "battlements", "square", "violet"),
    ("mill", 0x70483A, 0xB89474, 0x4A5F70, "stacks", "square", "ember"),
    ("greenhouse", 0x37594F, 0x9FC4A8, 0xC9728A, "garden", "arched", "frost"),
    ("foundry", 0x4A4148, 0x9A8A88, 0xD0682F, "stacks", "wide", "harbour"),
    ("palace", 0x6F4A6E, 0xDDBF92, 0xC9A23A, "onion", "arched", "frost"),
    ("beacon", 0x33406B, 0xD2B676, 0xB8483F, "beacon", "square", "violet"),
)
LOOKS = {name: Look(rgb(wall), rgb(trim), rgb(accent), *rest) for name, wall, trim, accent, *rest in _TABLE}


def look_for(name: str) -> str:
    """A look for a tower that nobody chose one for."""
    return Dice(name, "look").pick(tuple(LOOKS))
