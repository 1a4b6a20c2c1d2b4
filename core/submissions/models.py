from django.db import models


class Submission(models.Model):
    """A POST that is being answered, or was a moment ago. Without that same POST, none of this can be read."""

    key = models.CharField(primary_key=True, max_length=64)
    browser = models.CharField(max_length=64, db_index=True)
    answer = models.TextField(blank=True)  # encrypted; empty until there is one
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
