import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "slug",
                    models.CharField(default=leagues.models.new_code, editable=False, max_length=20, unique=True),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "invite",
                    models.CharField(default=leagues.models.new_code, editable=False, max_length=20, unique=True),
                ),
                ("closed", models.BooleanField(default=False, verbose_name="closed by a curator")),
                ("made", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "members",
                    models.ManyToManyField(editable=False, related_name="leagues", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="owned_leagues",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
