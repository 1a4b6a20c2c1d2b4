import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("board", models.CharField(max_length=32)),
                ("floor", models.BigIntegerField()),
                ("listed", models.IntegerField(default=0)),
                ("total", models.IntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("board", "floor"), name="one_tally_a_band")],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=20)),
                ("day", models.DateField(db_index=True)),
                ("started", models.DateTimeField()),
                ("finished", models.DateTimeField(null=True)),
                ("presses", models.PositiveIntegerField(default=0)),
                ("seconds", models.PositiveIntegerField(default=0)),
                ("helped", models.BooleanField(default=False)),
                ("stars", models.PositiveSmallIntegerField(default=0)),
                ("voided", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily result",
                "constraints": [models.UniqueConstraint(fields=("player", "day", "game"), name="one_entry_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("board", models.CharField(max_length=32)),
                ("score", models.BigIntegerField()),
                ("listed", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="accounts.player"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("listed", True)), fields=["board", "score", "id"], name="ranking")
                ],
                "constraints": [models.UniqueConstraint(fields=("player", "board"), name="one_standing_a_board")],
            },
        ),
    ]
