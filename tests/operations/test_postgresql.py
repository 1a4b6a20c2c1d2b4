"""PostgreSQL as other people set it up."""

import os
import re
import shutil
import signal
import subprocess
import zipfile
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest

from harness.postgres import PROGRAMS, USER
from harness.site import ROOT, free_port, wait_until
from tests.factories import SQUARE
from tests.operations.crowds import together
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
RESULTS = "print(TowerResult.objects.count())"


def with_client(site, program, script):
    """Puts a shell script in front of one of PostgreSQL's client programs."""
    folder = site.folder / "bin"
    folder.mkdir(exist_ok=True)
    (folder / program).write_text(f"#!/bin/sh\nreal={PROGRAMS / program}\n{script}\n")
    (folder / program).chmod(0o755)
    site.environment["PATH"] = f"{folder}:{os.environ['PATH']}"


@pytest.fixture
def owned_database(postgres):
    """One whose user is no superuser, where an admin has installed these extensions."""

    def make(*extensions):
        url = postgres.new_database()
        name = urlsplit(url).path[1:]
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
            for extension in extensions:
                admin.execute(f"CREATE EXTENSION {extension}")
            if extensions:  # as PostGIS has
                admin.execute(f"CREATE TABLE theirs (id int); ALTER EXTENSION {extensions[0]} ADD TABLE theirs")
        return url.replace("//lamp@", f"//{name}@")

    return make


@contextmanager
def pgbouncer(postgres):
    """Yields the address of a new database, by way of PgBouncer in session mode."""
    program = shutil.which("pgbouncer", path="/usr/sbin:/usr/bin") or pytest.skip("PgBouncer is not installed")
    port, settings = free_port(), postgres.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=lamp\n"
        f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\npool_mode=session\n"
    )
    url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
    with subprocess.Popen([program, "--quiet", settings], user=USER) as bouncer:
        try:
            wait_until(lambda: subprocess.call([PROGRAMS / "pg_isready", "--dbname", url]) == 0)
            yield url
        finally:
            bouncer.kill()


def sql(site, statement):
    """Returns the number of rows."""
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as admin:
        return admin.execute(statement).rowcount


def refusal(site, *arguments):
    done = site.run(*arguments, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    return done.stderr


def played_and_backed_up(site, file):
    site.start().player().play(WALK_UP, *WALK_UP_PAR)
    site.stop()
    site.run("backup", file)
    return site


def back_up_as_released(site, file, released):
    """Copies the backup, with a dump of the whole database in it."""
    as_released = ["pg_dump", "--format=custom", site.environment["DATABASE_URL"]]
    whole_database = subprocess.run(as_released, capture_output=True, check=True).stdout
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(released, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, whole_database if name.endswith(".pgdump") else source.read(name))


def test_a_backup_restores_with_or_without_an_admins_extension(new_site, owned_database, tmp_path):
    file, released = tmp_path / "b.zip", tmp_path / "released.zip"
    site = played_and_backed_up(new_site(DATABASE_URL=owned_database("pg_stat_statements", "pg_trgm")), file)
    back_up_as_released(site, file, released)
    plain, alike = new_site(DATABASE_URL=owned_database()), new_site(DATABASE_URL=owned_database("pg_trgm"))
    site.run("restore", file, "--overwrite")
    plain.run("restore", released)
    alike.run("restore", file)
    assert [each.ask(RESULTS) for each in (site, plain, alike)] == ["1"] * 3


def test_a_backup_restores_by_a_client_newer_than_the_server(new_site, postgres, tmp_path):
    site = new_site(DATABASE_URL=postgres.new_database())
    if newer := os.environ.get("NEWER_POSTGRES_CLIENT"):
        site.environment["PATH"] = f"{newer}:{os.environ['PATH']}"
    else:
        add_line = """sed -i '1i SET transaction_timeout = 0;' "${each#--file=}" """
        with_client(site, "pg_restore", f'$real "$@"; for each; do case $each in --file=/*) {add_line};; esac; done')
    played_and_backed_up(site, tmp_path / "b.zip").run("restore", tmp_path / "b.zip", "--overwrite")
    assert site.ask(RESULTS) == "1"


def test_a_client_older_than_the_server_is_named_at_the_start(new_site, postgres, tmp_path):
    site = new_site(DATABASE_URL=postgres.new_database())
    with_client(site, "pg_dump", "echo 'pg_dump (PostgreSQL) 11.22'")
    assert "Warning: every backup will fail. pg_dump 11 is older than the server" in site.start().log
    assert "Install postgresql-client-" in site.run("backup", tmp_path / "b.zip", check=False).stderr


def test_the_site_runs_and_is_backed_up_and_restored_through_pgbouncer(new_site, postgres, tmp_path):
    with pgbouncer(postgres) as url:
        file = tmp_path / "b.zip"
        site = played_and_backed_up(new_site(DATABASE_URL=url), file).start()
        assert "Stop it first" in refusal(new_site(DATABASE_URL=url), "restore", file, "--overwrite")
        site.stop()
        site.run("restore", file, "--overwrite")
        assert site.ask(RESULTS) == "1"


def test_a_restore_refuses_to_run_under_an_idle_site_even_after_postgresql_restarts(new_site, postgres, tmp_path):
    url, file = postgres.new_database(), tmp_path / "b.zip"
    site = new_site(DATABASE_URL=url).start(workers=1)
    site.run("backup", file)
    site.player().play(WALK_UP, *WALK_UP_PAR)
    postgres.stop()
    postgres.start()
    elsewhere = new_site(DATABASE_URL=url)
    assert "Stop it first" in refusal(elsewhere, "restore", file, "--overwrite")
    assert site.ask(RESULTS) == "1"
    site.stop(signal.SIGKILL)
    elsewhere.run("restore", file, "--overwrite")
    assert site.ask(RESULTS) == "0"


def test_no_server_starts_during_a_restore_from_another_folder(new_site, postgres, tmp_path):
    site, file = new_site(DATABASE_URL=postgres.new_database()), tmp_path / "b.zip"
    site.run("migrate")
    site.run("backup", file)
    with_client(site, "psql", 'touch begun; until [ -e go ]; do sleep 0.1; done; exec $real "$@"')
    other = new_site(DATABASE_URL=site.environment["DATABASE_URL"])
    site.spawn([*site.program, "restore", file, "--overwrite"])
    wait_until((site.folder / "begun").exists)
    with pytest.raises(RuntimeError, match="A restore is running"):
        other.start()
    (site.folder / "go").touch()
    assert site.process.wait(60) == 0


def test_a_restore_drops_nothing_that_is_not_the_sites(new_site, postgres, tmp_path):
    file, from_sqlite = tmp_path / "b.zip", ROOT / "tests/releases/8a8dba4/backup-sqlite.zip"
    site, unused = (new_site(DATABASE_URL=postgres.new_database()) for _ in range(2))
    site.run("migrate")
    site.run("backup", file)
    for each, backup in ((site, file), (site, from_sqlite), (unused, file)):
        sql(each, "CREATE TABLE accounts_invoice AS SELECT 1")
        assert "not Lamplighter's: accounts_invoice." in refusal(each, "restore", backup, "--overwrite")
        sql(each, "DROP TABLE accounts_invoice")
    sql(site, "CREATE SCHEMA reports; CREATE VIEW reports.marks AS SELECT * FROM core_mark")
    assert "reports.marks" in refusal(site, "restore", file, "--overwrite")
    sql(site, "DROP VIEW reports.marks")


THEIRS = """
    CREATE TYPE grade AS ENUM ('A'); CREATE SEQUENCE grade_numbers; CREATE VIEW grade_marks AS SELECT * FROM core_mark;
    CREATE TABLE grades (id serial PRIMARY KEY, n int GENERATED ALWAYS AS IDENTITY, grade grade,
        pupil bigint REFERENCES accounts_user);
    CREATE INDEX ON grades (grade); INSERT INTO grades (grade) VALUES ('A')
"""


def whole_database(site):
    lines = subprocess.check_output(["pg_dump", site.environment["DATABASE_URL"]], text=True).splitlines()
    # PostgreSQL words a restored condition differently, and each dump has a random key.
    return sorted(re.split(r" CHECK | WHERE |restrict ", line)[0] for line in lines)


def test_other_peoples_tables_are_in_no_backup_and_come_back_from_no_old_one(new_site, postgres, tmp_path):
    file, released = tmp_path / "b.zip", tmp_path / "released.zip"
    site = new_site(DATABASE_URL=postgres.new_database())
    site.run("migrate")
    ours = whole_database(site)
    sql(site, THEIRS)
    site.run("backup", file)
    back_up_as_released(site, file, released)
    with zipfile.ZipFile(file) as archive:
        assert b"grade" not in subprocess.check_output(["pg_restore", "-l"], input=archive.read("database.pgdump"))
    for backup in (file, released):
        copy = new_site(DATABASE_URL=postgres.new_database())
        copy.run("restore", backup)
        assert whole_database(copy) == ours


def test_a_server_with_another_key_is_refused_before_it_upgrades(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database(), SECRET_KEY="k" * 50)
    site.run("restore", ROOT / "tests/releases/dd514cb/backup-postgresql.zip")
    before = sql(site, "SELECT FROM django_migrations")
    with pytest.raises(RuntimeError, match="another SECRET_KEY"):
        site.start()
    assert sql(site, "SELECT FROM django_migrations") == before
    assert "Upgraded the database" in site.launch(1, ["--new-key"]).ready().log


def test_a_site_in_a_schema_of_its_own_leaves_other_schemas_alone(new_site, postgres, tmp_path):
    site, file = new_site(DATABASE_URL=postgres.new_database()), tmp_path / "b.zip"
    sql(site, "CREATE SCHEMA lamp; CREATE TABLE public.invoices (id int)")
    played_and_backed_up(site, file)
    sql(site, "INSERT INTO invoices VALUES (1)")
    site.run("restore", file, "--overwrite")
    assert sql(site, "SELECT FROM invoices") == 1


def test_an_earlier_releases_tables_are_the_sites_own(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database())
    for _ in range(2):
        site.run("restore", ROOT / "tests/releases/8a8dba4/backup-postgresql.zip", "--overwrite")


def test_going_back_a_release_replaces_the_later_releases_tables(new_site, postgres, tmp_path):
    site, file = new_site(DATABASE_URL=postgres.new_database()), tmp_path / "b.zip"
    site.run("migrate")
    site.run("backup", file)
    sql(site, "INSERT INTO django_migrations (app, name, applied) VALUES ('towers', '9999_moons', now())")
    sql(site, "CREATE TABLE towers_moon (campaign bigint REFERENCES towers_campaign)")
    site.run("restore", file, "--overwrite")
    assert sql(site, "SELECT FROM pg_tables WHERE tablename = 'towers_moon'") == 0


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_and_its_data_can_be_moved(new_site, postgres, tmp_path, encoding):
    good, file, name = new_site(DATABASE_URL=postgres.new_database()), tmp_path / "b.zip", encoding.lower()
    sql(good, f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    bad = new_site(DATABASE_URL=f"{good.environment['DATABASE_URL'].rpartition('/')[0]}/{name}")
    with pytest.raises(RuntimeError, match=f"is {encoding}.*--encoding=UTF8"):
        bad.start()
    assert "--encoding=UTF8" in refusal(bad, "restore", ROOT / "tests/releases/8a8dba4/backup-sqlite.zip")
    bad.run("migrate", "core")
    bad.ask("SiteState.objects.create(name='café')")
    bad.run("backup", file)
    good.run("restore", file)
    assert good.ask("print(SiteState.objects.filter(name='café').count())") == "1"


def test_pg_dump_gets_every_option_and_no_password_on_its_command_line(new_site, postgres, tmp_path):
    options = {"channel_binding": "disable", "target_session_attrs": "read-write", "keepalives": "0"}
    query = urlencode(options | {"sslpassword": "hush-key"})
    site = new_site(DATABASE_URL=f"{postgres.new_database().replace('lamp@', 'lamp:hush-word@')}?{query}")
    site.run("migrate")
    with_client(site, "pg_dump", 'echo "$@" >line; (echo $PGPASSWORD; cat "$PGSERVICEFILE") >told; exec $real "$@"')
    site.run("backup", tmp_path / "b.zip")
    line, told = ((site.folder / name).read_text() for name in ("line", "told"))
    assert [name for name, value in options.items() if f"{name}={value}" not in line] == []
    assert ("hush" in line, "hush-word" in told, "sslpassword=hush-key" in told) == (False, True, True)


def test_a_client_too_old_for_require_auth_does_not_connect_without_it(new_site, postgres, tmp_path):
    if int(PROGRAMS.parent.name) > 15:
        pytest.skip("this client knows require_auth")
    site = new_site(DATABASE_URL=f"{postgres.new_database()}?require_auth=none")
    site.run("migrate")
    assert "Install a later postgresql-client" in refusal(site, "backup", tmp_path / "b.zip")
    if newer := os.environ.get("NEWER_POSTGRES_CLIENT"):
        site.environment["PATH"] = f"{newer}:{os.environ['PATH']}"
        site.run("backup", tmp_path / "b.zip")


def test_an_upgrade_that_can_take_no_copy_changes_nothing(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database())
    site.run("migrate", "core")
    before = sql(site, "SELECT FROM django_migrations")
    with_client(site, "pg_dump", "echo 'pg_dump (PostgreSQL) 11.22'")
    with pytest.raises(RuntimeError, match="Nothing was changed"):
        site.start()
    assert sql(site, "SELECT FROM django_migrations") == before


def test_a_site_in_a_schema_of_its_own_restores_into_an_empty_database(new_site, postgres, tmp_path):
    old, new = (new_site(DATABASE_URL=postgres.new_database()) for _ in range(2))
    with psycopg.connect(old.environment["DATABASE_URL"]) as admin:
        admin.execute("CREATE SCHEMA lamp")
    played_and_backed_up(old, tmp_path / "b.zip")
    old.run("restore", tmp_path / "b.zip", "--overwrite")
    new.run("restore", tmp_path / "b.zip")
    assert old.ask(RESULTS) == new.ask(RESULTS) == "1"


def test_a_limit_on_connections_makes_requests_wait_and_refuses_none(new_site, owned_database, postgres):
    url = owned_database()
    site = new_site(DATABASE_URL=url).start(workers=1)
    with psycopg.connect(postgres.new_database()) as admin:
        admin.execute(f"ALTER ROLE {urlsplit(url).username} CONNECTION LIMIT 1")

    def visit(number):
        player = site.player()
        return {player.sign_up(f"player{number}").status, *(player.open("/me").status for _ in range(10))}

    assert together(visit, range(4)) == [{200}] * 4


def test_a_commit_that_hangs_is_not_reported_as_unsaved(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database()).start()
    with psycopg.connect(site.environment["DATABASE_URL"]) as admin:
        admin.execute(
            "CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(7); RETURN NULL; END';"
            "CREATE CONSTRAINT TRIGGER hang AFTER INSERT ON albums_savedalbum "
            "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hang()"
        )
    player = site.player()
    page = player.submit("/albums/new", commands=SQUARE)
    assert (page.status, "cannot tell whether that was saved" in page, SQUARE in page.text) == (503, True, True)
    wait_until(lambda: player.data()["albums"], seconds=10)


def test_a_quick_read_bears_with_many_slow_queries_and_gives_up_on_a_stuck_one(new_site, postgres):
    printed = new_site(DATABASE_URL=postgres.new_database()).ask(
        "from django.db import connection\n"
        "from core.guards.outage import read_quickly\n"
        "def sleep(*waits): return len([connection.cursor().execute('SELECT pg_sleep(%s)', [s]) for s in waits])\n"
        "print(read_quickly(0, lambda: sleep(*[0.1] * 8)), read_quickly(0, lambda: sleep(3)), sleep(0))"
    )
    assert printed.splitlines()[-1] == "8 0 1"
