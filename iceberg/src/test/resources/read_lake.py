"""Prints every snapshot of the tables in some folders, as PyIceberg reads them: a line of its SCN, then one for each row."""
import datetime
import decimal
import sys

from pyiceberg.table import StaticTable


def text(value):
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    if isinstance(value, datetime.datetime):
        return value.replace(tzinfo=None).isoformat(timespec="microseconds")
    if isinstance(value, list):
        return "[" + ", ".join(map(text, value)) + "]"
    return str(value)


sys.stdout.reconfigure(encoding="utf-8")
for folder in sys.argv[1:]:
    table = StaticTable.from_metadata(folder)
    for snapshot in table.snapshots():
        print("#", folder, snapshot.summary["unrman.scn"])
        for row in table.scan(snapshot_id=snapshot.snapshot_id).to_arrow().to_pylist():
            print("{" + ", ".join(name + "=" + text(value) for name, value in row.items()) + "}")
