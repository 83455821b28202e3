//! Times the binary and measures its peak memory.
//!
//! `cargo bench` runs it on generated libraries of growing size. `cargo bench -- FOLDER` checks that
//! folder instead. Either way agnix runs beside it if it is installed. Processor time and memory need
//! GNU time.

mod generate;

use std::io::Result;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use generate::Generator;

const BINARY: &str = env!("CARGO_BIN_EXE_caf-lint");
const CHECK: &[&str] = &[BINARY, ".", "--format", "json"];
const PEER: &[&str] = &["agnix", ".", "--format", "json"];
const FIX: &[&str] = &[BINARY, "--fix"];
const RUNS: usize = 3;

struct Cost {
    seconds: f64,
    /// Seconds of processor time, which a busy host changes least, and the peak in MiB.
    used: Option<(f64, f64)>,
}

fn main() -> Result<()> {
    let has_peer = Command::new(PEER[0]).arg("--version").output().is_ok();
    // Cargo passes `--bench`, and nothing when it only tests that this builds.
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().find(|argument| !argument.starts_with('-')) {
        Some(folder) => compare(Path::new(folder), has_peer),
        None if arguments.is_empty() => Ok(()),
        None => scale(has_peer),
    }
}

fn compare(folder: &Path, has_peer: bool) -> Result<()> {
    for (name, command) in
        [("caf-lint", CHECK), ("agnix", PEER)].into_iter().take(1 + usize::from(has_peer))
    {
        let cost = median(11, || measure(command, folder))?;
        println!("{name}: {cost}, in {:.2} s", cost.seconds);
    }
    Ok(())
}

fn scale(has_peer: bool) -> Result<()> {
    const MIGRATE: &[&str] = &[BINARY, "migrate", "--shift=2"];
    const COLLAPSE: &[&str] = &[BINARY, "collapse", "--all"];
    let rows: [(&str, &[&str], Generator, usize); _] = [
        ("check | 2,000 skills", CHECK, generate::damaged, 2_000),
        ("agnix | the same", PEER, generate::damaged, 2_000),
        ("`--fix` | the same", FIX, generate::damaged, 2_000),
        ("`migrate --shift 2` | 500 skills", MIGRATE, generate::sound, 500),
        ("`collapse --all` | the same", COLLAPSE, generate::sound, 500),
        ("check | 500 dead names with one prefix", CHECK, generate::dead_names, 500),
        ("check | 500 plugins with namesake skills", CHECK, generate::namesakes, 500),
        ("check | 5,000 ignore comments in a stack", CHECK, generate::ignore_comments, 5_000),
        ("check | one file of 1 MB", CHECK, generate::huge_file, 1_000_000),
        ("check | one line of 1 MB", &[BINARY], generate::huge_line, 1_000_000),
        ("`--fix` | 2,000 findings in one file", FIX, generate::many_findings, 2_000),
    ];
    println!("| Command | Input | Cost | Ten times the input | Growth |\n|---|---|---|---|---|");
    for (label, command, generator, size) in rows {
        if command == PEER && !has_peer {
            continue;
        }
        let cost = |size| {
            median(RUNS, || {
                let folder = tempfile::tempdir()?;
                generator(folder.path(), size)?;
                measure(command, folder.path())
            })
        };
        let (small, large) = (cost(size)?, cost(size * 10)?);
        println!("| {label} | {small} | {large} | {:.0} |", large.time() / small.time());
    }
    Ok(())
}

fn median(runs: usize, run: impl Fn() -> Result<Cost>) -> Result<Cost> {
    let mut costs = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.time().total_cmp(&b.time()));
    Ok(costs.swap_remove(runs / 2))
}

fn measure(command: &[&str], folder: &Path) -> Result<Cost> {
    let timer: &[&str] = if cfg!(target_os = "linux") && Path::new("/usr/bin/time").exists() {
        &["/usr/bin/time", "-f", "%U %S %M"]
    } else {
        &[]
    };
    let words = [timer, command].concat();
    let start = Instant::now();
    let output = Command::new(words[0])
        .args(&words[1..])
        .current_dir(folder)
        .env("DO_NOT_TRACK", "1")
        .stdout(Stdio::null())
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stderr);
    if !matches!(output.status.code(), Some(0 | 1)) {
        return Err(std::io::Error::other(format!("{command:?} failed: {said}")));
    }
    let figures = said.lines().last().unwrap_or_default().split(' ').flat_map(str::parse::<f64>);
    let used = match figures.collect::<Vec<_>>()[..] {
        [user, system, kibibytes] => Some((user + system, kibibytes / 1024.0)),
        _ => None,
    };
    Ok(Cost { seconds, used })
}

impl Cost {
    fn time(&self) -> f64 {
        self.used.map_or(self.seconds, |(processor, _)| processor)
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.2} s", self.time())?;
        self.used.map_or(Ok(()), |(_, size)| write!(formatter, ", {size:.0} MiB"))
    }
}
