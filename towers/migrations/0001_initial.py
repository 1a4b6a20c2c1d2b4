import django.db.models.deletion
from django.db import migrations, models

import towers.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=80)),
                ("slug", models.CharField(max_length=50, unique=True, validators=[towers.models.check_slug])),
                ("story", models.TextField(blank=True, max_length=1000)),
                (
                    "published",
                    models.BooleanField(
                        default=False, help_text="A draft is seen by staff alone, and records nothing."
                    ),
                ),
                (
                    "opens",
                    models.DateField(
                        blank=True,
                        help_text="Midnight UTC. Leave it empty for at once.",
                        null=True,
                        verbose_name="from",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ScheduledTower",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(unique=True)),
                ("name", models.CharField(max_length=60)),
                ("look", models.CharField(choices=towers.models.look_choices, default="brownstone", max_length=20)),
                ("plan", models.TextField(max_length=2000)),
            ],
            options={
                "verbose_name": "daily tower",
                "verbose_name_plural": "daily schedule",
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("slug", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("plan", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Street",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("idea", models.CharField(blank=True, max_length=200, verbose_name="what it teaches")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="streets", to="towers.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="CampaignTower",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=60)),
                ("slug", models.CharField(max_length=50, unique=True, validators=[towers.models.check_tower_slug])),
                ("story", models.CharField(blank=True, max_length=200)),
                ("look", models.CharField(choices=towers.models.look_choices, default="brownstone", max_length=20)),
                ("plan", models.TextField(max_length=2000)),
                (
                    "retired",
                    models.BooleanField(default=False, help_text="Off the lists. Its address and results stay."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="towers", to="towers.campaign"
                    ),
                ),
                (
                    "street",
                    models.ForeignKey(
                        blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to="towers.street"
                    ),
                ),
            ],
            options={
                "verbose_name": "tower",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="GridResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("puzzle", models.CharField(max_length=60)),
                ("series", models.CharField(max_length=20)),
                ("stars", models.PositiveSmallIntegerField(default=0)),
                ("presses", models.PositiveIntegerField(null=True)),
                ("hints", models.PositiveIntegerField(default=0)),
                ("helped", models.BooleanField(default=False)),
                ("best", models.PositiveIntegerField(null=True)),
                ("helps", models.JSONField(default=list)),
                ("finishes", models.JSONField(default=list)),
                ("finished", models.DateTimeField(null=True)),
                ("touched", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("player", "puzzle"), name="one_gridresult_each")],
            },
        ),
        migrations.CreateModel(
            name="TowerResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("puzzle", models.CharField(max_length=60)),
                ("series", models.CharField(max_length=20)),
                ("stars", models.PositiveSmallIntegerField(default=0)),
                ("presses", models.PositiveIntegerField(null=True)),
                ("hints", models.PositiveIntegerField(default=0)),
                ("helped", models.BooleanField(default=False)),
                ("best", models.PositiveIntegerField(null=True)),
                ("helps", models.JSONField(default=list)),
                ("finishes", models.JSONField(default=list)),
                ("finished", models.DateTimeField(null=True)),
                ("touched", models.DateTimeField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [models.Index(fields=["puzzle", "stars", "presses", "helped"], name="tower_figures")],
                "constraints": [models.UniqueConstraint(fields=("player", "puzzle"), name="one_towerresult_each")],
            },
        ),
    ]
