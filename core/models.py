from django.db import models


class SiteState(models.Model):
    """A fact about the site itself: that something was seeded, when `prune` ran. Also a row to lock."""

    name = models.CharField(primary_key=True, max_length=80)
    value = models.CharField(max_length=200, blank=True)

    class Meta:
        db_table = "core_mark"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def first_time(cls, name: str) -> bool:
        """True once in the life of a site. Call it in the transaction that does the deed."""
        return cls.objects.get_or_create(name=name)[1]

    @classmethod
    def lock(cls, name: str) -> None:
        """Wait for every other transaction that has called this with the same name."""
        cls.objects.select_for_update().get_or_create(name=name)
