"""The reference library's checks, run as the orchestrator runs them."""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

CHECKS = Path(__file__).resolve().parents[2] / "checks"
OUT = "engagements/oak/assets/phase-3/evidence.json"
CASES = """\
id,day,minutes,wrong,depot
007,2030-01-01,2,no,North
008,2030-01-02,4.5,yes,North
009,2030-01-10,,no,n/a
010,2030-01-10,11.5,no,North
010,2030-01-10,11.5,no,North
"""


class Checks(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.save(CASES)

    def save(self, text: str) -> None:
        (self.folder / "hire-cases.csv").write_bytes(text.encode())

    def run_check(self, line: str, code: int, out: str = OUT) -> str:
        script, *words = shlex.split(line)
        command = [sys.executable, "-B", str(CHECKS / script), "hire-cases.csv", *words]
        done = subprocess.run(
            [*command, "--out", out], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stderr

    def evidence(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / OUT).read_text()))

    def test_a_profile_is_the_same_however_the_extract_was_saved(self) -> None:
        continental = CASES.replace(",", ";").replace(".", ",")
        for text in [CASES, "\ufeff" + CASES.replace("\n", ",\r\n") + ",,\r\n", continental]:
            self.save(text)
            self.run_check("profile_data.py", 0)
            run = self.evidence()["runs"]["hire-cases.csv"]
            columns = run["columns"]
            self.assertEqual(run["repeated_records"], 1)
            self.assertEqual(
                (columns["minutes"]["coverage"], columns["minutes"]["max"]), (0.8, 11.5)
            )
            self.assertEqual(columns["depot"]["values"], {"North": 4})
            self.assertEqual((columns["id"]["kind"], columns["day"]["kind"]), ("text", "date"))

    def test_a_baseline_is_recomputed_and_compared(self) -> None:
        line = (
            "recompute_baseline.py --item A --date day --rows all --minutes Minutes --error wrong"
        )
        self.run_check(f"{line} --stated mean_minutes=4", 1)
        self.run_check("recompute_baseline.py --item B", 0)
        self.assertFalse(self.evidence()["passed"])
        self.run_check(f"{line} --stated mean_minutes=7.4", 0)
        self.assertTrue(self.evidence()["passed"])
        figures = self.evidence()["runs"]["A"]["figures"]
        names = ["per_year", "mean_minutes", "median_minutes", "p90_minutes", "error_rate"]
        self.assertEqual([figures[name] for name in names], [182.5, 7.375, 8, 11.5, 0.2])

    def test_a_sample_gives_no_volume(self) -> None:
        line = "recompute_baseline.py --item A --date day --minutes minutes"
        self.assertIn("--rows sample", self.run_check(line, 2))
        line += " --rows sample"
        self.assertIn("a sample cannot", self.run_check(f"{line} --stated per_year=9000", 2))
        self.run_check(line, 0)
        run = self.evidence()["runs"]["A"]
        self.assertEqual(run["figures"]["mean_minutes"], 7.375)
        self.assertFalse({"per_year", "busiest_week"} & run["figures"].keys())
        self.assertRegex(" ".join(run["notes"]), "volume was not recomputed.*confirms none")

    def test_a_date_in_another_form_is_read_only_when_that_is_given(self) -> None:
        self.save("day\n01/02/2030\n")
        line = "recompute_baseline.py --item A --date day --rows all"
        self.assertIn("--date-format", self.run_check(line, 2))
        self.run_check(f"{line} --date-format %d/%m/%Y", 0)
        self.assertEqual(self.evidence()["runs"]["A"]["period"], "2030-02-01 to 2030-02-01")

    def test_a_query_is_held_to_its_stated_result(self) -> None:
        query = "select count(*) from hire_cases where minutes > 4"
        line = f"rerun_query.py --claim slow --query '{query}'"
        self.run_check(f"{line} --stated 3", 0)
        self.run_check(f"{line} --stated 2", 1)
        self.assertEqual(self.evidence()["runs"]["slow"]["found"], 3)

    def test_bad_input_is_refused_with_its_cause(self) -> None:
        query = "rerun_query.py --claim c --stated 1 --query"
        for line, cause in [
            ("recompute_baseline.py --item A --minutes minuts", "Did you mean 'minutes'?"),
            ("recompute_baseline.py --item A --rows all --date depot", "hire-cases.csv:2: 'North'"),
            ("recompute_baseline.py --item A --stated error_rate=1", "was not computed"),
            (f"{query} 'select id from hire_cases'", "one row with one number"),
            (f"{query} 'delete from hire_cases'", "not authorized"),
            (f"{query} \"attach 'other.db' as other\"", "not authorized"),
        ]:
            self.assertIn(cause, self.run_check(line, 2))
        self.save(CASES.replace("4.5", "(4.5)"))
        summing = f"{query} 'select sum(minutes) from hire_cases'"
        self.assertIn("hire-cases.csv:3: '(4.5)' is no number", self.run_check(summing, 2))
        self.save(CASES + "Total,,29.5,,\n")
        self.assertIn("hire-cases.csv:7: a total", self.run_check("profile_data.py", 2))
        self.save("Cases in January\n" + CASES)
        self.assertIn("hire-cases.csv:2: it has 5 cells", self.run_check("profile_data.py", 2))
        self.assertFalse((self.folder / OUT).exists())

    def test_evidence_replaces_no_other_file(self) -> None:
        for out in ["settings.json", "engagements/oak/manifest.yaml", f"{OUT}/../../../a.json"]:
            self.assertIn("--out must be", self.run_check("profile_data.py", 2, out))
        self.run_check("profile_data.py", 0)
        self.assertIn("not this check's", self.run_check("recompute_baseline.py --item A", 2))
