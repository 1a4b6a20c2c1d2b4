import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CandleResult",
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
                "constraints": [models.UniqueConstraint(fields=("player", "puzzle"), name="one_candleresult_each")],
            },
        ),
        migrations.CreateModel(
            name="WickResult",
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
                "constraints": [models.UniqueConstraint(fields=("player", "puzzle"), name="one_wickresult_each")],
            },
        ),
    ]
