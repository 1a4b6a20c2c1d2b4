from django.urls.converters import StringConverter


class AlbumIdConverter(StringConverter):
    """Stops at a dot, where a download's ending begins."""

    regex = "[^/.]+"
