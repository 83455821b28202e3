"""Runs a SQL query again on CSV extracts, and compares its one value with the stated result."""

from __future__ import annotations

import argparse
import re
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import extract
from extract import Extract, Refusal, Run

MAX_SECONDS = 30
SQLITE_RECURSIVE = 33
READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, SQLITE_RECURSIVE}


def load(database: sqlite3.Connection, table: Extract) -> str:
    """Makes a table named after the file, in which a blank cell is NULL."""
    name = re.sub(r"\W+", "_", table.path.stem)
    columns = ", ".join('"' + column.replace('"', '""') + '"' for column in table.columns)
    database.execute(f'CREATE TABLE "{name}" ({columns})')

    def value(cell: str) -> str | float | None:
        number = table.number(cell)
        if number is None:
            return None if extract.is_blank(cell) else cell
        return int(number) if number.is_integer() else number

    marks = ", ".join("?" * len(table.columns))
    rows = ([value(cell) for cell in row] for row in table.rows)
    database.executemany(f'INSERT INTO "{name}" VALUES ({marks})', rows)
    return name


def kind_of(table: Extract, name: str) -> str:
    """SQLite would add up `(20)` as 0 without a word. A code such as `A7` is let through."""
    cells = [it for it in zip(table.lines, table.column(name)) if not extract.is_blank(it[1])]
    misfits = [(line, cell) for line, cell in cells if table.number(cell) is None]
    for line, cell in misfits:
        if len(misfits) < len(cells) and not cell.isalnum():
            raise Refusal(f"{table.path}:{line}: {cell!r} is no number, as others in {name!r} are.")
    return "text" if misfits else "number"


def check(arguments: argparse.Namespace) -> dict[str, Run]:
    tables: dict[str, Extract] = {}
    used: list[tuple[str, str]] = []

    def only_reading(action: int, table: str | None, column: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ and table in tables and column:
            used.append((table, column))
        return sqlite3.SQLITE_OK if action in READING else sqlite3.SQLITE_DENY

    with closing(sqlite3.connect(":memory:")) as database:
        try:
            for table in map(extract.read, arguments.extract):
                tables[load(database, table)] = table
            deadline = time.monotonic() + MAX_SECONDS
            database.set_authorizer(only_reading)
            database.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
            rows = database.execute(arguments.query).fetchmany(2)
        except (sqlite3.Error, sqlite3.Warning) as error:
            raise Refusal(
                f"the query failed: {error}. Give one SELECT in SQLite's dialect that ends within "
                f"{MAX_SECONDS} seconds. The tables are: {', '.join(tables)}."
            ) from None
    if len(rows) != 1 or len(rows[0]) != 1 or not isinstance(rows[0][0], (int, float)):
        raise Refusal("the query must give one row with one number. Run it once for each figure.")
    result = extract.compare(arguments.stated, rows[0][0], arguments.tolerance)
    run = {
        "passed": result.pop("agrees"),
        "query": arguments.query,
        **result,
        "read_as": {f"{name}.{column}": kind_of(tables[name], column) for name, column in used},
        "sources": {name: table.source() for name, table in tables.items()},
    }
    return {arguments.claim: run}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract", type=Path, nargs="+", help="a-b.csv becomes the table a_b")
    parser.add_argument("--claim", required=True, help="a name for the figure")
    parser.add_argument("--query", required=True, help="a SELECT that gives one number")
    parser.add_argument("--stated", type=extract.figure, required=True, help="the claimed result")
    parser.add_argument(
        "--tolerance",
        type=extract.figure,
        default=0.0,
        help="the share by which the claim may be off (default: %(default)s)",
    )
    sys.exit(extract.main("query", parser, check))
