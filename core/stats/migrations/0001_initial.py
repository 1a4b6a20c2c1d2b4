import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0003_removed_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(db_index=True)),
                ("players", models.IntegerField(default=0)),
                ("returns", models.IntegerField(default=0)),
                ("finishes", models.IntegerField(default=0)),
                ("signups", models.IntegerField(default=0)),
                ("race_revisions", models.IntegerField(default=0)),
                ("rebuilt", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="RaceTotal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=20)),
                ("day", models.DateField()),
                ("starts", models.PositiveIntegerField(default=0)),
                ("finishes", models.PositiveIntegerField(default=0)),
                ("median_seconds", models.PositiveIntegerField(null=True)),
                ("revision", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "day"), name="one_total_a_race")],
            },
        ),
        migrations.CreateModel(
            name="PlayDay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="play_days",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "day"), name="one_play_day_each")],
            },
        ),
    ]
