"""Recomputes a work item's baseline from a CSV extract with one record for each case."""

from __future__ import annotations

import argparse
import math
import statistics
import sys
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import TypeVar

import extract
from extract import Extract, Refusal, Run

ERROR_FLAGS = dict.fromkeys(["1", "y", "yes", "true"], True)
ERROR_FLAGS |= dict.fromkeys(["0", "n", "no", "false"], False)
VOLUMES = ["per_year", "busiest_week"]

T = TypeVar("T")


def values(table: Extract, name: str, read: Callable[[str], T | None], what: str) -> list[T]:
    """Blank cells are left out. Any other cell that cannot be read would skew the result."""
    found = []
    for line, cell in zip(table.lines, table.column(name)):
        if extract.is_blank(cell):
            continue
        value = read(cell)
        if value is None:
            raise Refusal(f"{table.path}:{line}: {cell!r} under {name!r} is not {what}.")
        found.append(value)
    if not found:
        raise Refusal(f"{table.path} has nothing under {name!r}.")
    return found


def day(cell: str, form: str | None) -> date | None:
    try:
        return datetime.strptime(cell, form).date() if form else date.fromisoformat(cell[:10])
    except ValueError:
        return None


def error_flag(cell: str) -> bool | None:
    return ERROR_FLAGS.get(cell.casefold())


def check(arguments: argparse.Namespace) -> dict[str, Run]:
    if arguments.date and not arguments.rows:
        raise Refusal(
            "add --rows all if the extract has every case of its period, or --rows sample."
        )
    table = extract.read(arguments.extract)
    figures: dict[str, float] = {"cases": len(table.rows)}
    run: Run = {"source": table.source()}
    if arguments.date:
        form = arguments.date_format
        what = f"a date such as {form or '2030-01-31'}: give its form with --date-format"
        days = values(table, arguments.date, lambda cell: day(cell, form), what)
        run["period"] = f"{min(days)} to {max(days)}"
        figures["dated_cases"] = len(days)
        if arguments.rows == "all":
            figures["per_year"] = len(table.rows) * 365 / ((max(days) - min(days)).days + 1)
            figures["busiest_week"] = max(Counter(it.isocalendar()[:2] for it in days).values())
    if arguments.minutes:
        minutes = sorted(values(table, arguments.minutes, table.number, "a number"))
        figures["timed_cases"] = len(minutes)
        figures["mean_minutes"] = statistics.fmean(minutes)
        figures["median_minutes"] = statistics.median(minutes)
        figures["p90_minutes"] = minutes[math.ceil(len(minutes) * 9 / 10) - 1]
    if arguments.error:
        errors = values(table, arguments.error, error_flag, "yes or no")
        figures["checked_cases"] = len(errors)
        figures["error_rate"] = sum(errors) / len(errors)
    notes = []
    if arguments.rows == "sample":
        notes.append("The extract is a sample, so volume was not recomputed.")
    if not arguments.stated:
        notes.append("No figure was stated, so passing confirms none.")
    compared = {}
    for name, stated in arguments.stated:
        if name in VOLUMES and arguments.rows == "sample":
            raise Refusal(f"a sample cannot show {name}. Leave that claim out, or get every case.")
        if name not in figures:
            raise Refusal(f"{name} was not computed. These were: {', '.join(figures)}.")
        compared[name] = extract.compare(stated, figures[name], arguments.tolerance)
    run["figures"] = {name: round(value, 4) for name, value in figures.items()}
    passed = all(result["agrees"] for result in compared.values())
    return {arguments.item: {"passed": passed, **run, "compared": compared, "notes": notes}}


def claim(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    return name, extract.figure(value)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extract", type=Path, help="a CSV file with a header row")
    parser.add_argument("--item", required=True, help="the work item, or else the process")
    parser.add_argument("--date", metavar="COLUMN", help="the day of each case")
    parser.add_argument(
        "--rows",
        choices=["all", "sample"],
        help="whether it has every case of its period; needed with --date",
    )
    parser.add_argument("--date-format", metavar="FORM", help="such as %%d/%%m/%%Y")
    parser.add_argument("--minutes", metavar="COLUMN", help="its handling time")
    parser.add_argument("--error", metavar="COLUMN", help="whether it went wrong: yes or no")
    parser.add_argument(
        "--stated",
        type=claim,
        action="append",
        default=[],
        metavar="FIGURE=VALUE",
        help="a claim to compare, such as mean_minutes=4; may be repeated",
    )
    parser.add_argument(
        "--tolerance",
        type=extract.figure,
        default=0.05,
        help="the share by which a claim may be off (default: %(default)s)",
    )
    sys.exit(extract.main("baseline", parser, check))
