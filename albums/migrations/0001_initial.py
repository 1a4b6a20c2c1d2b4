import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import albums.models
import core.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SavedAlbum",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=albums.models.new_id, editable=False, max_length=40, primary_key=True, serialize=False
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("width", models.PositiveSmallIntegerField(editable=False)),
                ("height", models.PositiveSmallIntegerField(editable=False)),
                ("ovals", models.CharField(default="centre", editable=False, max_length=6)),
                ("snapshots", models.PositiveSmallIntegerField(editable=False)),
                ("featured", models.BooleanField(default=False, verbose_name="in the gallery")),
                ("hidden", models.BooleanField(default=False, help_text="Its address answers 404 to all but staff.")),
                ("made", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "opened",
                    models.DateField(
                        db_index=True, default=core.clock.today, editable=False, verbose_name="last opened"
                    ),
                ),
                ("text", models.TextField(editable=False)),
                (
                    "owner",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="albums",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "album",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField(max_length=500, verbose_name="what is wrong with it")),
                ("made", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "album",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="albums.savedalbum"
                    ),
                ),
            ],
            options={
                "ordering": ["made"],
            },
        ),
    ]
