"""What the checks share: reading a client's CSV extract, and writing evidence."""

from __future__ import annotations

import argparse
import csv
import difflib
import hashlib
import io
import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1
MAX_MIB = 64
NO_VALUE = {"", "-", "n/a", "null", "unknown", "tbd"}
NUMBER = re.compile(
    r"[-+]?(\d{1,15}(\.\d*)?([eE][-+]\d\d?)?|\.\d+|[1-9]\d{0,2}(,\d{3}){1,4}(\.\d*)?)", re.ASCII
)

Run = dict[str, Any]


class Refusal(Exception):
    """The check cannot run. The message gives the cause and the remedy."""


@dataclass
class Extract:
    path: Path
    sha256: str
    columns: list[str]
    rows: list[list[str]]
    lines: list[int]
    decimal_comma: bool

    def column(self, name: str) -> list[str]:
        names = [column.casefold() for column in self.columns]
        wanted = name.strip().casefold()
        if wanted not in names:
            near = difflib.get_close_matches(wanted, names, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has {', '.join(self.columns)}."
            raise Refusal(f"{self.path} has no column {name!r}. {hint}")
        index = names.index(wanted)
        return [row[index] for row in self.rows]

    def number(self, cell: str) -> float | None:
        """The cell as a number. With a leading zero it is a code, and not one."""
        cell = cell.replace("\N{MINUS SIGN}", "-")
        if self.decimal_comma:
            cell = cell.translate(str.maketrans(",.", ".,"))
        if not NUMBER.fullmatch(cell) or re.match(r"0\d", cell):
            return None
        return float(cell.replace(",", ""))

    def source(self) -> Run:
        return {"file": self.path.as_posix(), "sha256": self.sha256, "rows": len(self.rows)}


def is_blank(cell: str) -> bool:
    return cell.casefold() in NO_VALUE


def read(path: Path) -> Extract:
    """Reads a table with a header row, as a spreadsheet saves it."""
    if not path.is_file() or path.stat().st_size > MAX_MIB << 20:
        raise Refusal(f"{path} is not a file of at most {MAX_MIB} MiB.")
    data = path.read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f'{path} is not UTF-8. Save it as "CSV UTF-8".') from None
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        records = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise Refusal(f"{path}:{reader.line_num}: {error}.") from None
    records = [(line, row) for line, row in records if any(row)]
    if len(records) < 2:
        raise Refusal(f"{path} needs a header row and at least one record.")
    (first, header), body = records[0], records[1:]
    # A spreadsheet may pad every row with empty cells.
    while not header[-1]:
        header.pop()
    width = len(header)
    if len({name.casefold() for name in header if name}) < width:
        raise Refusal(f"{path}:{first}: give each column a name of its own.")
    for line, row in body:
        if len(row) < width or any(row[width:]):
            raise Refusal(
                f"{path}:{line}: it has {len(row)} cells, and the header on line {first} has "
                f"{width}. Remove any title rows, and close any open quotation mark."
            )
    last_line, last = body[-1]
    if any(re.fullmatch(r"(grand )?totals?:?", cell, re.IGNORECASE) for cell in last):
        raise Refusal(f"{path}:{last_line}: a total would count as a record. Remove that row.")
    rows = [row[:width] for _, row in body]
    commas = delimiter == ";" and any(
        re.fullmatch(r"-?[\d.]+,\d+", cell) for row in rows for cell in row
    )
    digest = hashlib.sha256(data).hexdigest()
    return Extract(path, digest, header, rows, [line for line, _ in body], commas)


def compare(stated: float, found: float, tolerance: float) -> Run:
    """`tolerance` is a share of the stated figure."""
    agrees = abs(found - stated) <= max(tolerance * abs(stated), 1e-9)
    return {"stated": stated, "found": round(found, 6), "agrees": agrees}


def figure(text: str) -> float:
    """An argument that is a plain number."""
    if not NUMBER.fullmatch(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number")
    return float(text.replace(",", ""))


def main(
    name: str,
    parser: argparse.ArgumentParser,
    check: Callable[[argparse.Namespace], dict[str, Run]],
) -> int:
    """Runs `check`, and adds its runs to the evidence in place of any with the same labels."""
    parser.add_argument("--out", type=Path, required=True, help="the evidence file")
    arguments = parser.parse_args()
    try:
        earlier = earlier_runs(name, arguments.out)
        latest = check(arguments)
        runs = earlier | latest
        passed = all(run["passed"] for run in runs.values())
        evidence = {"version": FORMAT_VERSION, "check": name, "passed": passed, "runs": runs}
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
        arguments.out.write_text(json.dumps(evidence, indent=2) + "\n", encoding="utf-8")
    except (Refusal, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(json.dumps(latest, indent=2))
    return 0 if all(run["passed"] for run in latest.values()) else 1


def earlier_runs(name: str, out: Path) -> dict[str, Run]:
    """A model may run a check unasked, so it writes only where that model could write anyway."""
    home = Path("engagements").resolve()
    inside = out.resolve().relative_to(home).parts if out.resolve().is_relative_to(home) else ()
    if inside[1:2] != ("assets",) or out.suffix != ".json":
        raise Refusal("--out must be a .json file under engagements/CLIENT/assets/.")
    if not out.exists():
        return {}
    try:
        evidence = json.loads(out.read_bytes())
        if (evidence["version"], evidence["check"]) == (FORMAT_VERSION, name):
            return {
                label: {**run, "passed": run["passed"]} for label, run in evidence["runs"].items()
            }
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise Refusal(f"{out} is not this check's evidence. Move it away.")
