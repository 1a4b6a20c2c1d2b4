from django.urls.converters import StringConverter

from towers.packs.models import ID_PATTERN


class PackIdConverter(StringConverter):
    """A tower's name is longer, which tells its addresses from those of its pack."""

    regex = ID_PATTERN
