"""The packs that come with the site, so that a new one's list is not empty."""

from pathlib import Path

from core.models import run_once
from towers.campaigns.file_format import Table, read_document
from towers.models import tower_from_text
from towers.packs.authoring import store_pack
from towers.packs.models import Pack, PackTower
from towers.rules.reasoning import grade


@run_once("seeded packs")
def load_starter_packs() -> None:
    for file in sorted(Path(__file__).parent.glob("*.toml")):
        document = read_document(file.read_bytes())
        pack = Pack(title=document["title"], story=document["story"], built_in=True, featured=True)
        store_pack(pack, [_design(table) for table in document["towers"]])


def _design(table: Table) -> PackTower:
    tower = tower_from_text(table["plan"])
    return PackTower(**table, par=tower.par, grade=grade(tower.plan))
