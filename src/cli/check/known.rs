//! The options that leave known findings out.

use std::path::Path;

use super::Args;
use crate::check::Selection;
use crate::cli::shared;
use crate::commands::gate::identity::{self, Identity};
use crate::commands::gate::{self, Baseline, baseline};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::report::Report;
use crate::rules::Finding;
use crate::wording::count;

pub struct Known {
    baseline: Option<Baseline>,
    inherited: Vec<Identity>,
}

impl Known {
    /// Reads all that can fail, before any fix is written.
    pub fn read(args: &Args, library: &Library, selection: &mut Selection) -> Result<Self> {
        let path = args
            .baseline_file()
            .map(|given| given.cloned().unwrap_or_else(|| library.root.join(baseline::FILE)));
        let baseline = path.map(|path| open(&path, args.write_baseline.is_some())).transpose()?;
        let inherited =
            args.changed.as_ref().map(|revision| gate::inherited(library, selection, revision));
        Ok(Self { baseline, inherited: inherited.transpose()?.unwrap_or_default() })
    }

    /// Returns the new findings, and writes or prunes the baseline if that was asked for.
    pub fn take_out(
        mut self,
        args: &Args,
        library: &Library,
        selection: &Selection,
        findings: Vec<Finding>,
        report: &mut Report,
    ) -> Result<Vec<Finding>> {
        if self.baseline.is_none() && self.inherited.is_empty() {
            return Ok(findings);
        }
        let found = identity::of(library, &findings);
        let mut known = gate::compare(library, &found, &self.inherited).is_known;
        if let Some(baseline) = &mut self.baseline {
            let path = paths::display(&baseline.path);
            if args.write_baseline.is_some() {
                baseline.record(library, selection, &findings);
                baseline.changes()?.apply()?;
                shared::note(format_args!(
                    "Recorded {} in {path}.",
                    count(baseline.len(), "finding")
                ));
            }
            let compared = baseline.compare(library, selection, &found);
            known.iter_mut().zip(compared.is_known).for_each(|(known, too)| *known |= too);
            if args.prune_baseline.is_some() {
                baseline.prune(&compared.unmatched);
                baseline.changes()?.apply()?;
                shared::note(format_args!(
                    "Removed {} from {path}.",
                    count(compared.unmatched.len(), "finding")
                ));
            } else {
                report.stale.extend(compared.unmatched);
            }
        }
        report.known += known.iter().filter(|known| **known).count();
        Ok(findings
            .into_iter()
            .zip(known)
            .filter(|(_, known)| !known)
            .map(|(finding, _)| finding)
            .collect())
    }
}

fn open(path: &Path, may_be_new: bool) -> Result<Baseline> {
    if path.is_dir() {
        return Err(Error::io("use", path, "a baseline is a file, not a folder")
            .help("Paths to check go before the option."));
    }
    let baseline = Baseline::read(path)?;
    if !baseline.exists() && !may_be_new {
        return Err(Error::io("read", path, "there is no such baseline")
            .help("--write-baseline makes one."));
    }
    Ok(baseline)
}
