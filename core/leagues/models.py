import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.accounts.models import User


def new_code() -> str:
    return secrets.token_hex(10)


class League(models.Model):
    slug = models.CharField(max_length=20, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=40)
    invite = models.CharField(max_length=20, unique=True, default=new_code, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="owned_leagues", editable=False)
    members = models.ManyToManyField(User, related_name="leagues", editable=False)
    closed = models.BooleanField("closed by a curator", default=False)
    made = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:detail", args=[self.slug])
