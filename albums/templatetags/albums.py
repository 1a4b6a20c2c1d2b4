from typing import Any

from django import template

from albums.viewable import ViewableAlbum

register = template.Library()


@register.simple_tag
def album_url(album: ViewableAlbum, route: str, **kwargs: Any) -> str:
    """`{% url %}` for the routes that a saved album and a game's album both have."""
    return album.url(route, **kwargs)
