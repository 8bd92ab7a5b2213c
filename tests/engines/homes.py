"""Each engine behind one interface, for what a test does by itself: store rows, and look at what is there."""

import pyarrow

import seqmine_sql
from tests.cases import answer_of


class Home:
    name: str

    def __init__(self, con):
        self.con = con

    def store(self, name, rows, columns="id time item"):
        names = columns.split() if isinstance(columns, str) else columns
        self._store(name, pyarrow.table(list(map(list, zip(*rows, strict=True))), names=names))
        return name

    def call(self, function, *arguments, **options):
        """The rows of one of the package's functions. A taxonomy given as rows is stored first."""
        if isinstance(options.get("taxonomy"), list):
            options["taxonomy"] = self.store("edges", options["taxonomy"], "child parent")
        with getattr(seqmine_sql, function)(*arguments, con=self.con, **options) as table:
            return table.to_dicts()

    def mine(self, source, **options):
        """The answer in the oracle's form. `source` is a table's name, or rows to store."""
        table = self.store("events", source) if isinstance(source, list) else source
        return counted(self.call("mine", table, **options))


def counted(rows):
    return answer_of((row["pattern"], row["support_count"]) for row in rows)


class DuckDB(Home):
    name = "duckdb"

    def _store(self, name, rows):
        self.con.execute(f"create or replace table {name} as from rows")

    def sql(self, statement):
        return self.con.execute(statement).fetchall()

    def work_tables(self):
        return self.sql("select table_name from duckdb_tables() where table_name like 'seqmine%'")


class Postgres(Home):
    name = "postgres"

    def _store(self, name, rows):
        columns = ", ".join(f'"{field.name}" {self._type(field.type)}' for field in rows.schema)
        self.sql(f"drop table if exists {name} cascade; create table {name} ({columns})")
        with self.con.cursor().copy(f"copy {name} from stdin") as copy:
            for row in rows.to_pylist():
                copy.write_row(list(row.values()))

    def _type(self, kind):
        if pyarrow.types.is_list(kind):
            return self._type(kind.value_type) + "[]"
        if pyarrow.types.is_timestamp(kind):
            return "timestamptz" if kind.tz else "timestamp"
        if pyarrow.types.is_decimal(kind):
            return "numeric"
        return {"int64": "bigint", "double": "float8", "string": "text", "date32[day]": "date"}[str(kind)]

    def sql(self, statement):
        cursor = self.con.execute(statement)
        return cursor.fetchall() if cursor.description else []

    def work_tables(self):
        return self.sql("select relname from pg_class where relname like 'seqmine%'")


class Spark(Home):
    name = "spark"

    def _store(self, name, rows):
        from pyspark.sql.pandas.types import from_arrow_schema

        schema = from_arrow_schema(rows.schema, prefer_timestamp_ntz=True)
        self.con.createDataFrame(rows, schema).createOrReplaceTempView(name)

    def sql(self, statement):
        return [tuple(row) for row in self.con.sql(statement).collect()]

    def work_tables(self):
        """Also what the executors still hold."""
        held = self.con.sparkContext._jsc.getPersistentRDDs()
        return self.sql("show tables in default like 'seqmine*'") + list(held)
