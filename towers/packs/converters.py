from django.urls.converters import StringConverter

from towers.packs.models import ID_PATTERN


class PackIdConverter(StringConverter):
    """Matches a pack's id alone, so that the longer name of one of its towers goes to the game's routes."""

    regex = ID_PATTERN
