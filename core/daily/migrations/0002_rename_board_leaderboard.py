from django.db import migrations, models


class Migration(migrations.Migration):
    """Renames the fields alone: their columns, indexes and constraints stay as they are."""

    dependencies = [("daily", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("standing", "one_standing_a_board"),
                migrations.RemoveIndex("standing", "ranking"),
                migrations.RemoveConstraint("tally", "one_tally_a_band"),
                migrations.AlterField("standing", "board", models.CharField(max_length=32, db_column="board")),
                migrations.AlterField("tally", "board", models.CharField(max_length=32, db_column="board")),
                migrations.RenameField("standing", "board", "leaderboard"),
                migrations.RenameField("tally", "board", "leaderboard"),
                migrations.AddConstraint(
                    "standing", models.UniqueConstraint(fields=["player", "leaderboard"], name="one_standing_a_board")
                ),
                migrations.AddIndex(
                    "standing",
                    models.Index(
                        fields=["leaderboard", "score", "id"], condition=models.Q(listed=True), name="ranking"
                    ),
                ),
                migrations.AddConstraint(
                    "tally", models.UniqueConstraint(fields=["leaderboard", "floor"], name="one_tally_a_band")
                ),
            ]
        )
    ]
