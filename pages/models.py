from django.db import models
from django.urls import reverse


class OwnerText(models.Model):
    """What the site's owner adds to a page in their own words."""

    class Page(models.TextChoices):
        PRIVACY = "privacy", "What we store"
        TERMS = "terms", "Terms of use"

    page = models.CharField(max_length=20, choices=Page, unique=True)
    text = models.TextField(
        max_length=30_000,
        help_text="Plain text, shown as you type it. An empty line begins a new paragraph. HTML has no effect.",
    )

    class Meta:
        verbose_name = "owner’s text"

    def __str__(self) -> str:
        return self.get_page_display()

    def get_absolute_url(self) -> str:
        return reverse(f"pages:{self.page}")
