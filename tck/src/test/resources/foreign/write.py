"""Writes the Parquet files in this folder. They were made with pyarrow 25."""

from datetime import date, datetime, time, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq


def column(values, kind):
    return pa.array([*values, None], kind)


moments = [datetime(1969, 12, 31, 23, 59, 59, 250000), datetime(2026, 3, 4, 5, 6, 7)]
instants = [each.replace(tzinfo=timezone.utc) for each in moments]
table = pa.table(
    {
        "id": pa.array([1, 2, 3], pa.int16()),
        "big": column([1, 2**64 - 1], pa.uint64()),
        "ratio": column([0.1, -2.5], pa.float32()),
        "price": column([Decimal("-1.50"), Decimal("99.99")], pa.decimal128(9, 2)),
        "name": column(["pear", "Zoë"], pa.string()).dictionary_encode(),
        "raw": column([b"\x00\xff", b"a"], pa.binary()),
        "day": column([date(1900, 1, 2), date(2026, 3, 4)], pa.date32()),
        "clock": column([time(1, 2, 3), time(23, 0, 0, 500000)], pa.time64("us")),
        "millis": column(moments, pa.timestamp("ms")),
        "nanos": column(moments, pa.timestamp("ns")),
        "nothing": pa.nulls(3),
        "tags": column([["a", None], []], pa.list_(pa.string())),
        "point": column([{"x": 1, "y": [0.5]}, {}], pa.struct({"x": pa.int32(), "y": pa.list_(pa.float64())})),
        "counts": column([[("k", 1)], []], pa.map_(pa.string(), pa.int64())),
    }
)
zoned = table.append_column("instant", column(instants, pa.timestamp("ns", "UTC")))
pq.write_table(zoned, "pyarrow.parquet", row_group_size=1, store_schema=False)
pq.write_table(
    table,
    "pyarrow-legacy.parquet",
    flavor="spark",
    use_compliant_nested_type=False,
    write_statistics=False,
    store_schema=False,
)
