from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("albums", "0003_hidden_from_all_but_owner"),
    ]

    operations = [
        migrations.AddField(
            model_name="savedalbum",
            name="hidden_with_puzzle",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="savedalbum",
            name="puzzle",
            field=models.TextField(blank=True, db_index=True, editable=False),
        ),
    ]
