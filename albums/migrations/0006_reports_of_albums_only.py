import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("albums", "0005_recognise_games_of_packs"),
    ]

    operations = [
        migrations.AlterModelOptions(name="report", options={"ordering": ["made"], "verbose_name": "album report"}),
        migrations.RemoveConstraint(model_name="report", name="report_has_one_subject"),
        migrations.RemoveField(model_name="report", name="pack"),
        migrations.AlterField(
            model_name="report",
            name="album",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="albums.savedalbum"
            ),
        ),
    ]
