import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("assignments", "0001_initial"),
        ("packs", "0003_copies_and_removed_towers"),
        ("towers", "0006_open_hints"),
    ]

    operations = [
        migrations.CreateModel(
            name="SetTower",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=60)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="towers", to="assignments.assignment"
                    ),
                ),
                (
                    "campaign_tower",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="set_as",
                        to="towers.campaigntower",
                    ),
                ),
                (
                    "pack_tower",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="set_as",
                        to="packs.packtower",
                    ),
                ),
            ],
            options={
                "verbose_name": "tower set for a class",
                "verbose_name_plural": "towers set for a class",
            },
        ),
    ]
