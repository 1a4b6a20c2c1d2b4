import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.models

USER = settings.AUTH_USER_MODEL


def id_field() -> tuple[str, models.BigAutoField]:  # type: ignore[type-arg]
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial"), migrations.swappable_dependency(USER)]

    operations = [
        # The table that Django made for `members` stays as it is, and gets a model.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "Membership",
                    [
                        id_field(),
                        ("league", models.ForeignKey("leagues.league", models.CASCADE, related_name="memberships")),
                        ("user", models.ForeignKey(USER, models.CASCADE, related_name="memberships")),
                    ],
                    options={"db_table": "leagues_league_members", "unique_together": {("league", "user")}},
                ),
                migrations.AlterField(
                    "league",
                    "members",
                    models.ManyToManyField(USER, editable=False, related_name="leagues", through="leagues.Membership"),
                ),
            ]
        ),
        migrations.AddField("membership", "joined", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.AlterField(
            "league", "owner", models.ForeignKey(USER, models.DO_NOTHING, editable=False, related_name="owned_leagues")
        ),
        migrations.AddField(
            "league", "next_week_to_judge", models.DateField(default=leagues.models.this_monday, editable=False)
        ),
        migrations.CreateModel(
            "Win",
            [
                id_field(),
                ("week", models.DateField()),
                ("score", models.BigIntegerField()),
                ("helped", models.PositiveIntegerField(default=0)),
                ("league", models.ForeignKey("leagues.league", models.CASCADE, db_index=False, related_name="wins")),
                ("user", models.ForeignKey(USER, models.SET_NULL, null=True, related_name="league_wins")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("league", "week", "user"), name="one_win_a_week_each")]
            },
        ),
    ]
