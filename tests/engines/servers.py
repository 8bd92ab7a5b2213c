"""A throwaway Postgres and a local Spark, both on loopback only. The tests and the benchmark share them."""

import glob
import importlib.util
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "s3cret-Word"


class Missing(Exception):
    """An engine is not installed."""


def _need(module, extra):
    if importlib.util.find_spec(module) is None:
        raise Missing(f"{module} is not installed: pip install -e '.[{extra}]'")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class PostgresServer:
    """Its default collation is English, in which text does not sort by its bytes."""

    def __init__(self, folder):
        _need("psycopg", "postgres")
        found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
        if not found[-1]:
            raise Missing("Postgres is not installed: there is no initdb")
        self._programs, self._folder, self.port = Path(found[-1]).resolve().parent, folder, free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        (folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (folder, folder / "password"):
                shutil.chown(path, self._user)
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        self._run(
            "initdb", "--no-sync", "--username=postgres", "--auth=password", "--pwfile=password", *locale
        )

    def url(self, user="postgres", password=PASSWORD, database="postgres"):
        return f"postgresql://{user}:{password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k '' -F")

    def stop(self):
        if (self._folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def postgres_server():
    with tempfile.TemporaryDirectory(prefix="seqmine-postgres-") as folder:
        server = PostgresServer(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


@contextmanager
def spark_session(master="local[2]", **settings):
    _need("pyspark", "spark")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        raise Missing("Java is not installed, and Spark needs it")
    import pyspark
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    if master.startswith("local-cluster"):
        os.environ.update(SPARK_HOME=pyspark.__path__[0], SPARK_SCALA_VERSION="2.13")
    with tempfile.TemporaryDirectory(prefix="seqmine-spark-") as folder:
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "ERROR",
            "spark.sql.warehouse.dir": folder,
        } | settings
        spark = SparkSession.builder.master(master).config(map=settings).getOrCreate()
        try:
            yield spark
        finally:
            spark.stop()
