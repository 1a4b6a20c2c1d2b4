import pytest

from albums.models import SavedAlbum
from tests.languages.pseudo import plain_words, speaking

# With no caption, and with something for every notice to say.
ODD = "# Read this file with size: 1 by 1\nshape a oval 0 0 9 9 1.5 2 3\nsnapshot\nsnapshot\nremove a"
FAULTY = """shape a rect 0 0 1 1 0 0 0
shape a rect 0 0 1 1 0 0 0
shape b ovl 0 0 1 1 0 0 0
shape oval 0 0 1 1 0 0 0
mov a 1 1
move z 1 1
move a 1,1
move a 1 1 1
move a 1,5 1
move a 1,500 1
move a 1, 1
move a nan 1
move a ? 1
move a 9999999 1
resize a -1 1
color a 300 0 0
color a #000000
remove a
remove a"""


def test_a_saved_album_and_its_notices(pseudo, ada, guest):
    path = ada.save_album(ODD, title="Mine").url
    assert "has been rounded" in guest.open(path)
    speaking(pseudo, ada)
    endings = ("", "/all", "/source", "/delete", "/9", "?ovals=corner", ".html")
    pages = [ada.open(path + ending) for ending in endings]
    pages += [speaking(pseudo, guest).open(path), guest.open(f"{path}/report")]
    pages += [guest.submit(f"{path}/report", reason="?")]
    SavedAlbum.objects.update(hidden=True)
    pages += [ada.open(path), guest.open(path), guest.open(f"{path}/report"), guest.open("/album/none")]
    note = "Read this file with size by"
    assert [plain_words(page, but=f"Ada Mine {note}") for page in pages] == [set()] * len(pages)
    assert "has been rounded" in speaking("en", ada).open(path)


@pytest.mark.parametrize("commands", [FAULTY, "", "#" * 70_000], ids=["faulty", "empty", "long"])
def test_the_editors_errors(pseudo, guest, commands):
    page = speaking(pseudo, guest).save_album(commands)
    assert plain_words(page, but=f"{FAULTY} ID rectangle") == set()


def test_the_gallerys_titles_are_translated_and_a_players_never_are(pseudo, guest):
    own = guest.save_album(title="The night train").url
    assert plain_words(speaking(pseudo, guest).open("/albums")) == set()
    assert "The night train" not in guest.open("/album/night-train")
    assert "The night train" in guest.open(own)


@pytest.mark.parametrize("path", ["/tower/walk-up/3/album", "/lanterns/row-0-1/3/album"])
def test_a_games_album(pseudo, guest, path):
    english = guest.open(f"{path}.txt").text
    speaking(pseudo, guest)
    assert plain_words(guest.open(f"{path}/2")) | plain_words(guest.open(f"{path}/all")) == set()
    assert speaking("en", guest).open(f"{path}.txt").text == english
