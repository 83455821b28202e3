//! JUnit XML: a suite for each file and a failure for each finding.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::visible;
use super::{Entry, Report};

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = quick_junit::Report::new("caf-lint");
    for entries in report.entries.chunk_by(|a, b| a.place.path == b.place.path) {
        let mut suite = TestSuite::new(&*visible(&entries[0].place.path));
        suite.add_test_cases(entries.iter().map(failure));
        xml.add_test_suite(suite);
    }
    // Some services take a report without any test for a broken one.
    if report.entries.is_empty() {
        let mut suite = TestSuite::new("caf-lint");
        suite.add_test_case(TestCase::new("no findings", TestCaseStatus::success()));
        xml.add_test_suite(suite);
    }
    out.write_all(xml.to_string().map_err(io::Error::other)?.as_bytes())
}

fn failure(entry: &Entry) -> TestCase {
    let lines: Vec<String> = std::iter::once(entry.headline()).chain(entry.details()).collect();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_type(entry.severity.name())
        .set_message(&*visible(&entry.message))
        .set_description(lines.join("\n"));
    // Services merge the cases that share a name, and follow a name from run to run.
    let mut case = TestCase::new(format!("{} {}", entry.rule, entry.fingerprint), status);
    case.set_classname(&*visible(&entry.place.path));
    case
}
