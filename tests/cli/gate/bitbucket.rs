//! The pipeline's own posting step, run against a stand-in for Bitbucket on loopback.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::{RULES, SKILL, library};
use crate::support::{Run, Sandbox, repository, skill};

const REPORT: &str = "/2.0/repositories/team/skills/commit/abc123/reports/caf-lint";

/// One report, held to the limits of Code Insights.
#[derive(Default)]
struct Service {
    report: Option<Value>,
    annotations: BTreeMap<String, Value>,
}

struct Mock {
    address: SocketAddr,
    service: Arc<Mutex<Service>>,
}

#[test]
fn the_gravest_findings_are_posted_in_batches_and_a_second_run_replaces_them() {
    let sandbox = library(&format!("{}Acme", "TBD\n".repeat(1100)));
    sandbox.write("caf-lint.toml", RULES.replace("a new name", &"🙂".repeat(3000)));
    let mock = Mock::start();
    sandbox.run(&["--report", "bitbucket=caf-lint-report"]).exits(1);
    mock.post_from(&sandbox).exits(0);
    {
        let service = mock.service.lock().unwrap();
        assert_eq!(service.report.as_ref().unwrap()["result"], "FAILED");
        assert_eq!(service.annotations.len(), 1000);
        let error = service.annotations.values().find(|one| one["severity"] == "HIGH").unwrap();
        assert_eq!((&error["path"], &error["line"]), (&SKILL.into(), &1106.into()));
    }

    sandbox.write(SKILL, skill("triage", "Fine."));
    sandbox.run(&["--report", "bitbucket=caf-lint-report"]).exits(0);
    mock.post_from(&sandbox).exits(0);
    let service = mock.service.lock().unwrap();
    assert_eq!(service.report.as_ref().unwrap()["result"], "PASSED");
    assert!(service.annotations.is_empty());
}

#[test]
fn a_refused_request_fails_the_posting_step() {
    let sandbox = library("Acme");
    let bodies =
        sandbox.run(&["--format", "bitbucket", "--report", "bitbucket=caf-lint-report"]).json();
    let too_many = Value::from(vec![bodies["annotations"][0][0].clone(); 101]);
    sandbox.write("caf-lint-report/annotations-01.json", too_many.to_string());
    Mock::start().post_from(&sandbox).exits(22).says("400");
}

impl Mock {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { address: listener.local_addr().unwrap(), service: Arc::default() };
        let service = mock.service.clone();
        std::thread::spawn(move || {
            listener.incoming().for_each(|stream| serve(&stream.unwrap(), &service))
        });
        mock
    }

    fn post_from(&self, sandbox: &Sandbox) -> Run {
        let pipeline = std::fs::read_to_string(repository("bitbucket-pipelines.yml")).unwrap();
        let pipeline: Value = serde_yaml::from_str(&pipeline).unwrap();
        let script = pipeline["pipelines"]["pull-requests"]["**"][0]["step"]["after-script"][0]
            .as_str()
            .unwrap();
        // Every address in the script must be one that this test replaces.
        let overridden = ["${CAF_LINT_API:-http://", "${CAF_LINT_PROXY:-http://"];
        assert!(overridden.iter().all(|default| script.contains(default)));
        assert_eq!(script.matches("://").count(), overridden.len());
        let mut shell = Command::new("bash");
        shell
            .args(["-c", script])
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("CAF_LINT_API", format!("http://{}/2.0", self.address))
            .env("CAF_LINT_PROXY", format!("http://{}", self.address))
            .env("BITBUCKET_CLONE_DIR", sandbox.root())
            .env("BITBUCKET_REPO_FULL_NAME", "team/skills")
            .env("BITBUCKET_COMMIT", "abc123");
        Run::of(&mut shell)
    }
}

fn serve(mut stream: &TcpStream, service: &Mutex<Service>) {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> =
        reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
    let mut body = vec![0; header("Content-Length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let body = serde_json::from_slice(&body)
        .ok()
        .filter(|_| header("Content-Type: ") == Some("application/json"));
    let request: Vec<&str> = head[0].split(' ').collect();
    let below_report = request[1].split_once(REPORT).map(|(_, rest)| rest);
    let status = service.lock().unwrap().answer(request[0], below_report, body.unwrap_or_default());
    write!(stream, "HTTP/1.1 {status} \r\nContent-Length: 0\r\nConnection: close\r\n\r\n").unwrap();
}

impl Service {
    fn answer(&mut self, method: &str, below_report: Option<&str>, body: Value) -> u16 {
        match (method, below_report, self.report.is_some()) {
            ("DELETE", Some(""), true) => *self = Self::default(),
            ("PUT", Some(""), _) if is_report(&body) => self.report = Some(body),
            ("POST", Some("/annotations"), true) if is_batch(&body) => {
                let batch = body.as_array().unwrap().iter();
                self.annotations
                    .extend(batch.map(|one| (one["external_id"].to_string(), one.clone())));
            }
            ("PUT", Some(""), _) | ("POST", Some("/annotations"), true) => return 400,
            _ => return 404,
        }
        if self.annotations.len() > 1000 { 400 } else { 200 }
    }
}

fn is_report(body: &Value) -> bool {
    is_text(&body["title"], 450)
        && is_text(&body["details"], 2000)
        && is_one_of(&body["report_type"], &["SECURITY", "COVERAGE", "TEST", "BUG"])
        && is_one_of(&body["result"], &["PASSED", "FAILED", "PENDING"])
        && body["data"].as_array().is_some_and(|data| data.len() <= 10)
}

fn is_batch(body: &Value) -> bool {
    let is_annotation = |one: &Value| {
        is_text(&one["external_id"], 450)
            && is_text(&one["summary"], 450)
            && (one["details"].is_null() || is_text(&one["details"], 2000))
            && is_one_of(&one["annotation_type"], &["VULNERABILITY", "CODE_SMELL", "BUG"])
            && is_one_of(&one["severity"], &["CRITICAL", "HIGH", "MEDIUM", "LOW"])
            && one["line"].as_u64().is_some_and(|line| line >= 1)
    };
    body.as_array()
        .is_some_and(|batch| (1..=100).contains(&batch.len()) && batch.iter().all(is_annotation))
}

fn is_text(value: &Value, limit: usize) -> bool {
    value.as_str().is_some_and(|text| (1..=limit).contains(&text.encode_utf16().count()))
}

fn is_one_of(value: &Value, choices: &[&str]) -> bool {
    value.as_str().is_some_and(|text| choices.contains(&text))
}
