from django.apps import AppConfig


class AlbumsConfig(AppConfig):
    name = "albums"

    def ready(self) -> None:
        from albums import shelf
        from albums.models import KEPT, SavedAlbum
        from core.accounts.signals import adopting, exporting
        from core.upkeep import RULES, SEEDS, Rule

        adopting.connect(shelf.adopt_albums)
        exporting.connect(shelf.export_albums)
        SEEDS["gallery"] = shelf.hang_gallery
        when = f"when nobody has opened them for {KEPT.days} days, except the gallery"
        RULES.append(Rule("albums", when, lambda now: SavedAlbum.objects.unopened_for(KEPT, now.date())))
