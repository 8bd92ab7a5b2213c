"""Spark's types as DuckDB names them."""

from pyspark.sql import types

from seqmine_sql.core.quoting import identifier
from seqmine_sql.engines.warehouse import OTHER

_NAMES: dict[type, str] = {
    types.BooleanType: "BOOLEAN",
    types.ByteType: "TINYINT",
    types.ShortType: "SMALLINT",
    types.IntegerType: "INTEGER",
    types.LongType: "BIGINT",
    types.FloatType: "FLOAT",
    types.DoubleType: "DOUBLE",
    types.StringType: "VARCHAR",
    types.BinaryType: "BLOB",
    types.DateType: "DATE",
    types.TimestampNTZType: "TIMESTAMP",
    types.TimestampType: "TIMESTAMP WITH TIME ZONE",
    types.DayTimeIntervalType: "INTERVAL",
}


def type_of(kind: types.DataType) -> str:
    match kind:
        case types.ArrayType():
            return type_of(kind.elementType) + "[]"
        case types.StructType():
            return f"STRUCT({', '.join(f'{identifier(f.name)} {type_of(f.dataType)}' for f in kind.fields)})"
        case types.DecimalType():
            return f"DECIMAL({kind.precision},{kind.scale})"
    return _NAMES.get(type(kind), OTHER)
