from typing import Any

from django import template

from albums.display import DisplayedAlbum

register = template.Library()


@register.simple_tag
def album_url(album: DisplayedAlbum, route: str, **kwargs: Any) -> str:
    """`{% url %}` for the routes that a saved album and a game's album both have."""
    return album.url(route, **kwargs)
