//! Times the release binary and measures its peak memory.
//!
//! `cargo bench` runs it on generated libraries of growing size. `cargo bench -- FOLDER` checks that
//! folder instead. Either way agnix runs beside it if it is installed. Memory needs GNU time.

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
    mebibytes: Option<f64>,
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
        println!("{name}: {}", median(11, || measure(command, folder))?);
    }
    Ok(())
}

fn scale(has_peer: bool) -> Result<()> {
    let skills = [100, 2_000, 20_000];
    println!(
        "| Command | Input | Small | Medium | Large | Large ÷ medium |\n|---|---|---|---|---|---|"
    );
    row("check | 100, 2,000, 20,000 skills", CHECK, generate::damaged, skills)?;
    if has_peer {
        row("agnix | the same", PEER, generate::damaged, skills)?;
    }
    row("`--fix` | the same", FIX, generate::damaged, skills)?;
    row(
        "`migrate --shift 2` | the same, undamaged",
        &[BINARY, "migrate", "--shift=2"],
        generate::sound,
        skills,
    )?;
    row(
        "`collapse --all` | the same, undamaged",
        &[BINARY, "collapse", "--all"],
        generate::sound,
        skills,
    )?;
    row(
        "check | one file of 0.1, 1, 10 MB",
        CHECK,
        generate::huge_file,
        [100_000, 1_000_000, 10_000_000],
    )?;
    row(
        "check | one line of 0.1, 1, 10 MB",
        &[BINARY],
        generate::huge_line,
        [100_000, 1_000_000, 10_000_000],
    )?;
    row(
        "check | 100, 1,000, 10,000 findings in one file",
        &[BINARY],
        generate::many_findings,
        [100, 1_000, 10_000],
    )?;
    row("`--fix` | the same", FIX, generate::many_findings, [100, 1_000, 10_000])
}

fn row(label: &str, command: &[&str], generator: Generator, sizes: [usize; 3]) -> Result<()> {
    let mut costs = Vec::new();
    for size in sizes {
        costs.push(median(RUNS, || {
            let folder = tempfile::tempdir()?;
            generator(folder.path(), size)?;
            measure(command, folder.path())
        })?);
    }
    println!(
        "| {label} | {} | {} | {} | {:.1} |",
        costs[0],
        costs[1],
        costs[2],
        costs[2].seconds / costs[1].seconds
    );
    Ok(())
}

fn median(runs: usize, run: impl Fn() -> Result<Cost>) -> Result<Cost> {
    let mut costs = (0..runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(costs.swap_remove(runs / 2))
}

fn measure(command: &[&str], folder: &Path) -> Result<Cost> {
    let timer: &[&str] = if cfg!(target_os = "linux") && Path::new("/usr/bin/time").exists() {
        &["/usr/bin/time", "-f", "%M"]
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
    let kibibytes = said.lines().last().and_then(|line| line.parse::<f64>().ok());
    Ok(Cost { seconds, mebibytes: kibibytes.map(|size| size / 1024.0) })
}

impl std::fmt::Display for Cost {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:.3} s", self.seconds)?;
        self.mebibytes.map_or(Ok(()), |size| write!(formatter, ", {size:.0} MiB"))
    }
}
