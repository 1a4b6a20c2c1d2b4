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
from tests.operations.crowds import together
from tests.operations.databases import connect, count, mark, marks, refusal, sql
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
RELEASES = ROOT / "tests/releases"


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
    """Yields the address of a migrated database, by way of PgBouncer in session mode."""
    program = shutil.which("pgbouncer", path="/usr/sbin:/usr/bin") or pytest.skip("PgBouncer is not installed")
    port, settings = free_port(), postgres.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=lamp\n"
        f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\npool_mode=session\n"
    )
    url = postgres.new_database(migrated=True).replace(f":{postgres.port}/", f":{port}/")
    with subprocess.Popen([program, "--quiet", settings], user=USER) as bouncer:
        try:
            wait_until(lambda: subprocess.call([PROGRAMS / "pg_isready", "--dbname", url]) == 0)
            yield url
        finally:
            bouncer.kill()


@pytest.fixture
def site(migrated_site):
    return migrated_site("postgresql")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "b.zip"


def marked_and_backed_up(site, file):
    mark(site)
    site.run("backup", file)
    return site


def back_up_as_released(site, file, released):
    """Copies the backup, with a dump of the whole database in it."""
    as_released = ["pg_dump", "--format=custom", site.environment["DATABASE_URL"]]
    whole_database = subprocess.run(as_released, capture_output=True, check=True).stdout
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(released, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, whole_database if name.endswith(".pgdump") else source.read(name))


def test_a_backup_restores_with_or_without_an_admins_extension(site, new_site, owned_database, file, tmp_path):
    extended, released = new_site(DATABASE_URL=owned_database("pg_stat_statements", "pg_trgm")), tmp_path / "old.zip"
    marked_and_backed_up(site, file)
    extended.run("restore", file)
    extended.run("backup", file)
    back_up_as_released(extended, file, released)
    plain = new_site(DATABASE_URL=owned_database())
    extended.run("restore", file, "--overwrite")
    plain.run("restore", released)
    assert marks(extended) == marks(plain) == ["x"]


def test_a_backup_restores_by_a_client_newer_than_the_server(site, file):
    if newer := os.environ.get("NEWER_POSTGRES_CLIENT"):
        site.environment["PATH"] = f"{newer}:{os.environ['PATH']}"
    else:
        add_line = """sed -i '1i SET transaction_timeout = 0;' "${each#--file=}" """
        with_client(site, "pg_restore", f'$real "$@"; for each; do case $each in --file=/*) {add_line};; esac; done')
    marked_and_backed_up(site, file).run("restore", file, "--overwrite")
    assert marks(site) == ["x"]


def test_a_client_older_than_the_server_is_named_and_stops_an_upgrade_before_it_changes_anything(site):
    with_client(site, "pg_dump", "echo 'pg_dump (PostgreSQL) 11.22'")
    sql(site, "DELETE FROM django_migrations WHERE app = 'sessions'")
    done = site.run("serve", "--bind=127.0.0.1:0", check=False)
    assert "Warning: every backup will fail. pg_dump 11 is older than the server" in done.stdout
    assert re.search("Nothing was changed.*Install postgresql-client-", done.stderr)
    assert count(site, "django_migrations WHERE app = 'sessions'") == 0


def test_the_site_runs_and_is_backed_up_and_restored_through_pgbouncer(new_site, postgres, file):
    with pgbouncer(postgres) as url:
        site = new_site(DATABASE_URL=url).start(1)
        site.player().play(WALK_UP, *WALK_UP_PAR)
        site.run("backup", file)
        assert "Stop it first" in refusal(new_site(DATABASE_URL=url), "restore", file, "--overwrite")
        site.stop()
        site.run("restore", file, "--overwrite")
        assert count(site) == 1


def test_no_server_starts_or_connects_again_during_a_restore_from_another_folder(site, new_site, postgres, file):
    site.run("backup", file)
    url = site.environment["DATABASE_URL"]
    running = new_site(DATABASE_URL=url).start(1)
    postgres.stop()
    postgres.start()
    with_client(site, "psql", 'touch begun; until [ -e go ]; do sleep 0.1; done; exec $real "$@"')
    site.spawn([*site.program, "restore", file, "--overwrite"])
    wait_until((site.folder / "begun").exists)
    assert "A restore is running" in refusal(new_site(DATABASE_URL=url), "serve", "--bind=127.0.0.1:0")
    assert running.player().open("/healthz").status == 503
    (site.folder / "go").touch()
    assert site.process.wait(60) == 0
    wait_until(lambda: running.player().open("/healthz").status == 200)
    assert "Stop it first" in refusal(site, "restore", file, "--overwrite")
    running.stop(signal.SIGKILL)
    site.run("restore", file, "--overwrite")


def test_a_restore_drops_nothing_that_is_not_the_sites(site, new_site, postgres, file):
    unused, from_sqlite = new_site(DATABASE_URL=postgres.new_database()), RELEASES / "8a8dba4/backup-sqlite.zip"
    site.run("backup", file)
    for each, backup in ((site, file), (unused, from_sqlite)):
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


def test_other_peoples_tables_are_in_no_backup_and_come_back_from_no_old_one(site, new_site, postgres, file, tmp_path):
    ours, released = whole_database(site), tmp_path / "released.zip"
    sql(site, THEIRS)
    site.run("backup", file)
    back_up_as_released(site, file, released)
    with zipfile.ZipFile(file) as archive:
        assert b"grade" not in subprocess.check_output(["pg_restore", "-l"], input=archive.read("database.pgdump"))
    for backup in (file, released):
        copy = new_site(DATABASE_URL=postgres.new_database())
        copy.run("restore", backup)
        assert whole_database(copy) == ours


def test_an_upgrade_needs_the_right_key_and_its_copy_takes_the_site_back(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database(), SECRET_KEY="k" * 50)
    site.run("restore", RELEASES / "dd514cb/backup-postgresql.zip")
    before = count(site, "django_migrations")
    assert "another SECRET_KEY" in refusal(site, "serve", "--bind=127.0.0.1:0")
    assert count(site, "django_migrations") == before
    assert "Upgraded the database" in site.launch(1, ["--new-key"]).ready().log
    site.stop()
    (copy,) = site.data.glob("before-upgrade-*")
    site.run("restore", copy, "--overwrite")
    assert (count(site, "django_migrations"), copy.stat().st_mode & 0o777) == (before, 0o600)


def test_a_site_in_a_schema_of_its_own_leaves_other_schemas_alone_and_moves_with_it(site, new_site, postgres, file):
    sql(site, "ALTER SCHEMA public RENAME TO lamp; CREATE SCHEMA public; CREATE TABLE public.invoices (id int)")
    marked_and_backed_up(site, file)
    sql(site, "INSERT INTO invoices VALUES (1)")
    empty = new_site(DATABASE_URL=postgres.new_database())
    site.run("restore", file, "--overwrite")
    empty.run("restore", file)
    assert (count(site, "invoices"), marks(site), marks(empty)) == (1, ["x"], ["x"])


def test_an_earlier_releases_tables_are_the_sites_own(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database())
    for _ in range(2):
        site.run("restore", RELEASES / "8a8dba4/backup-postgresql.zip", "--overwrite")


def test_going_back_a_release_replaces_the_later_releases_tables(site, file):
    site.run("backup", file)
    sql(site, "INSERT INTO django_migrations (app, name, applied) VALUES ('towers', '9999_moons', now())")
    sql(site, "CREATE TABLE towers_moon (campaign bigint REFERENCES towers_campaign)")
    site.run("restore", file, "--overwrite")
    assert count(site, "pg_tables WHERE tablename = 'towers_moon'") == 0


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_and_its_data_can_be_moved(new_site, postgres, file, encoding):
    good, name = new_site(DATABASE_URL=postgres.new_database()), encoding.lower()
    sql(good, f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    bad = new_site(DATABASE_URL=f"{good.environment['DATABASE_URL'].rpartition('/')[0]}/{name}")
    command = (
        ("serve", "--bind=127.0.0.1:0") if name == "latin1" else ("restore", RELEASES / "8a8dba4/backup-sqlite.zip")
    )
    assert re.search(f"is {encoding}.*--encoding=UTF8", refusal(bad, *command))
    bad.run("migrate", "core")
    with connect(bad) as database:
        database.execute("SET client_encoding = 'UTF8'")
        database.execute("INSERT INTO core_mark VALUES ('x café', '')")
    bad.run("backup", file)
    good.run("restore", file)
    assert marks(good) == ["x café"]


def test_pg_dump_gets_every_option_and_no_password_on_its_command_line(site, file):
    options = {"channel_binding": "disable", "target_session_attrs": "read-write", "keepalives": "0"}
    url = site.environment["DATABASE_URL"].replace("lamp@", "lamp:hush-word@")
    site.environment["DATABASE_URL"] = f"{url}?{urlencode(options | {'sslpassword': 'hush-key'})}"
    with_client(site, "pg_dump", 'echo "$@" >line; (echo $PGPASSWORD; cat "$PGSERVICEFILE") >told; exec $real "$@"')
    site.run("backup", file)
    line, told = ((site.folder / name).read_text() for name in ("line", "told"))
    assert [name for name, value in options.items() if f"{name}={value}" not in line] == []
    assert ("hush" in line, "hush-word" in told, "sslpassword=hush-key" in told) == (False, True, True)


def test_a_client_too_old_for_require_auth_does_not_connect_without_it(site, file):
    if int(PROGRAMS.parent.name) > 15:
        pytest.skip("this client knows require_auth")
    site.environment["DATABASE_URL"] += "?require_auth=none"
    assert "Install a later postgresql-client" in refusal(site, "backup", file)
    if newer := os.environ.get("NEWER_POSTGRES_CLIENT"):
        site.environment["PATH"] = f"{newer}:{os.environ['PATH']}"
        site.run("backup", file)


def test_a_limit_on_connections_makes_requests_wait_and_refuses_none(site, postgres):
    url = site.environment["DATABASE_URL"]
    role = urlsplit(url).path[1:]
    sql(site, f"CREATE ROLE {role} LOGIN IN ROLE lamp")
    site.environment["DATABASE_URL"] = url.replace("//lamp@", f"//{role}@")
    site.start(1)
    with psycopg.connect(url) as admin:
        admin.execute(f"ALTER ROLE {role} CONNECTION LIMIT 1")
    assert set(together(lambda _: site.player().open("/healthz").status, range(40))) == {200}
