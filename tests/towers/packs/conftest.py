import pytest

from tests.factories import PackFactory, PackTowerFactory


@pytest.fixture
def pack(ada):
    """Ada's, with three towers."""
    pack = PackFactory(author=ada.user, title="Docks")
    PackTowerFactory.create_batch(3, pack=pack)
    return pack


@pytest.fixture
def url(pack):
    return pack.get_absolute_url()
