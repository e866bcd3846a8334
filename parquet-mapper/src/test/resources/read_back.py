"""read_back.py READER FILE...: compares what READER makes of each Parquet FILE with FILE.json.

FILE.json has a list for each column. An integer, timestamp or boolean is its number, a decimal is unscaled, a float is
its bits, and text and bytes are hexadecimal. Exit 3 means that the reader is not installed.
"""
import importlib
import json
import math
import struct
import sys
from decimal import Context, Decimal


def with_pyarrow(path):
    import pyarrow
    import pyarrow.parquet

    for column in pyarrow.parquet.read_table(path).columns:
        yield (column.cast("int64") if pyarrow.types.is_timestamp(column.type) else column).to_pylist()


def with_polars(path):
    import polars

    for column in polars.read_parquet(path):
        yield (column.to_physical() if column.dtype == polars.Datetime else column).to_list()


def with_fastparquet(path):
    import fastparquet

    for _, column in fastparquet.ParquetFile(path).to_pandas().items():
        values = column.array.asi8.tolist() if column.dtype.kind == "M" else column.tolist()
        yield [None if absent else value for value, absent in zip(values, column.isna())]


def agrees(kind, stored, read, into_pandas):
    """pandas holds decimals as doubles, and takes NaN for null; fastparquet also parses JSON."""
    if kind.startswith("LIST") and stored is not None and read is not None:
        element = kind.split()[1]
        return len(stored) == len(read) and all(agrees(element, a, b, False) for a, b in zip(stored, read))
    if kind in ("FLOAT", "DOUBLE") and stored is not None:
        bits, number = ("<i", "<f") if kind == "FLOAT" else ("<q", "<d")
        value = struct.unpack(number, struct.pack(bits, stored))[0]
        if read is None:
            return into_pandas and math.isnan(value)
        return repr(value) == repr(float(read))
    if stored is None or read is None:
        return stored is None and read is None
    if kind.startswith("DECIMAL"):
        value = Decimal(stored).scaleb(-int(kind.split()[1]), Context(prec=50))
        return math.isclose(value, read, rel_tol=1e-14) if into_pandas else value == read
    if kind == "JSON" and into_pandas:
        return json.loads(bytes.fromhex(stored)) == read
    if isinstance(stored, str):
        return bytes.fromhex(stored) == (read.encode() if isinstance(read, str) else read)
    return stored == read


def main(reader, *paths):
    try:
        importlib.import_module(reader)
    except ImportError:
        sys.exit(3)
    for path in paths:
        with open(path + ".json") as text:
            expected = json.load(text)
        columns = list(globals()["with_" + reader](path))
        assert len(columns) == len(expected), path
        for (kind, stored), read in zip(expected, columns):
            assert len(stored) == len(read), (path, kind)
            for row, (a, b) in enumerate(zip(stored, read)):
                assert agrees(kind, a, b, reader == "fastparquet"), (path, kind, row, a, b)
        print(path)


main(*sys.argv[1:])
