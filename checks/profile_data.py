"""Profiles CSV extracts: each column's coverage, kind and range, and the repeated records."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from datetime import date
from pathlib import Path

import extract
from extract import Extract, Run

# Above this many different values a column is free text or an id, and its values are not copied.
MAX_CATEGORIES = 12


def is_date(cell: str) -> bool:
    try:
        date.fromisoformat(cell[:10])
    except ValueError:
        return False
    return cell[4:5] == "-"


def profile_column(table: Extract, name: str) -> Run:
    filled = [cell for cell in table.column(name) if not extract.is_blank(cell)]
    counts = Counter(filled)
    numbers = [number for number in map(table.number, filled) if number is not None]
    dates = [cell for cell in filled if is_date(cell)]
    # Rounded down, so that coverage never appears to reach a floor that it missed.
    coverage = len(filled) * 10_000 // len(table.rows) / 10_000
    found: Run = {"coverage": coverage, "distinct": len(counts)}
    if 2 * len(numbers) > len(filled):
        misfits = len(filled) - len(numbers)
        found |= {"kind": "number", "min": min(numbers), "max": max(numbers), "misfits": misfits}
    elif 2 * len(dates) > len(filled):
        misfits = len(filled) - len(dates)
        found |= {"kind": "date", "min": min(dates), "max": max(dates), "misfits": misfits}
    elif 0 < len(counts) <= min(MAX_CATEGORIES, len(filled) // 2):
        found |= {"kind": "category", "values": dict(counts.most_common())}
    else:
        found["kind"] = "text" if filled else "empty"
    return found


def check(arguments: argparse.Namespace) -> dict[str, Run]:
    runs = {}
    for table in map(extract.read, arguments.extract):
        runs[table.path.as_posix()] = {
            # A profile states nothing that could be wrong. Judging it is the skill's work.
            "passed": True,
            "source": table.source(),
            "repeated_records": len(table.rows) - len(set(map(tuple, table.rows))),
            "columns": {name: profile_column(table, name) for name in table.columns},
        }
    return runs


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract", type=Path, nargs="+", help="a CSV file with a header row")
    sys.exit(extract.main("data-profile", parser, check))
