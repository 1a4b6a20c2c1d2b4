from django.db import models


class Submission(models.Model):
    """A form that was sent a moment ago, and what it created. The key is a keyed hash, so the form cannot be read."""

    key = models.CharField(primary_key=True, max_length=64)
    created_pk = models.CharField(max_length=64, blank=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
