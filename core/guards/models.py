from django.db import models


class RateCounter(models.Model):
    """Uses of one limit by one client in its current window. The key is a keyed hash: no address is stored."""

    key = models.CharField(primary_key=True, max_length=32)
    count = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "guards_counter"

    def __str__(self) -> str:
        return self.key
