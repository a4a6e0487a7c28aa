"""Throwaway servers on loopback, for the tests and the benchmarks."""

import importlib.util
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "s3cret-pass"
# For a JVM that sees only tiny data. The quick compiler's own code cache is too small for Spark.
QUICK_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def postgres_programs():
    on_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    found = on_path + sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return found[0].parent if found else None


def missing_for_postgres():
    if not importlib.util.find_spec("psycopg"):
        return "psycopg is not installed"
    return None if postgres_programs() else "PostgreSQL's initdb is not installed"


def pooler_program():
    return shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def missing_for_spark():
    if not importlib.util.find_spec("pyspark"):
        return "pyspark is not installed"
    return None if shutil.which("java") or "JAVA_HOME" in os.environ else "Java is not installed"


class Cluster:
    """A PostgreSQL cluster in a temporary folder, whose superuser is `admin`."""

    def __init__(self, primary=None, **settings):
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="sqlmine_postgres_"))
        self._data = self._folder / "data"
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        if primary:
            self._run("pg_basebackup", "-R", "-N", "-c", "fast", "-d", primary.url())
        else:
            secret = self._folder / "password"
            secret.write_text(PASSWORD)
            secret.chmod(0o644)
            options = ["-N", "-E", "UTF8", "--no-locale", "-A", "scram-sha-256"]
            self._run("initdb", *options, "-U", "admin", f"--pwfile={secret}")
        settings |= {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": "off",
        }
        with (self._data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def url(self, user="admin", database="postgres"):
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log")

    @property
    def pid(self):
        return int((self._data / "postmaster.pid").read_text().split()[0])

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    @contextmanager
    def pooled(self, mode="session", size=1):
        """The URL of a PgBouncer that lends one server connection to each client in turn."""
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=admin password={PASSWORD}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\ndefault_pool_size = {size}\n"
        )
        settings.chmod(0o644)
        command = [pooler_program(), settings]
        with subprocess.Popen(command, user=self._user, stderr=subprocess.PIPE) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                yield f"postgresql://admin@127.0.0.1:{port}/postgres"
            finally:
                pooler.kill()

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", self._data, *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._folder, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")


def start_spark(folder, master="local[2]", settings=()):
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    loopback = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.warehouse.dir": str(Path(folder) / "warehouse"),
    }
    return SparkSession.builder.master(master).config(map=loopback | dict(settings)).getOrCreate()
