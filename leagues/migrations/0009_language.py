from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0008_teacher_invite")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="language",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
    ]
