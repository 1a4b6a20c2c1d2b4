from django.apps import AppConfig

from core.signals import site_migrated


class AlbumsConfig(AppConfig):
    name = "albums"

    def ready(self) -> None:
        from albums.gallery import load_gallery

        site_migrated.connect(load_gallery)
