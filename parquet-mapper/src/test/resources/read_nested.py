"""read_nested.py READER FILE: prints each row's first column, with structs and lists alike in brackets."""
import importlib
import sys


def text(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "[" + ", ".join(map(text, value)) + "]"
    return "null" if value is None else str(value)


def main(reader, path):
    module = importlib.import_module({"pyarrow": "pyarrow.parquet"}.get(reader, reader))
    rows = module.read_table(path).to_pylist() if reader == "pyarrow" else module.read_parquet(path).to_dicts()
    for row in rows:
        print(text(next(iter(row.values()))))


main(*sys.argv[1:])
