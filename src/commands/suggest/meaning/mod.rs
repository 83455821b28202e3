//! The optional model that tells what a text means. It is read from a folder, and never downloaded.

#[cfg_attr(not(feature = "semantic"), path = "absent.rs")]
mod runtime;
mod vector;

use std::fmt::Display;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use vector::Vector;

use super::store;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::workspace::config::routing::SuggestConfig;
use crate::workspace::read_file;
use runtime::Runtime;

const VARIABLE: &str = "CAF_LINT_MODEL";
/// The first that is there is used. A quantized model loads in a fraction of the time.
const WEIGHTS: [&str; 4] =
    ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const TOKENIZER: &str = "tokenizer.json";
const REMEDY: &str = "Download it with `hf download Xenova/all-MiniLM-L6-v2 onnx/model_quantized.onnx tokenizer.json --local-dir FOLDER`.";
/// The number changes with the way that vectors are made and written.
const STORE: &str = "meanings-1";
const KEPT_FOR: Duration = store::DAY.saturating_mul(30);
const SAMPLE_SIZE: u64 = 64 << 10;

pub struct Model {
    folder: PathBuf,
    /// Differs between models, whose vectors cannot be compared.
    pub(super) id: String,
    runtime: Runtime,
    deadline: Option<Instant>,
}

impl Model {
    /// The model that the environment or the library names, if any.
    pub fn of(library: &Library) -> Result<Option<Self>> {
        Self::named(&library.config.suggest, &library.root)
    }

    pub(super) fn named(settings: &SuggestConfig, root: &Path) -> Result<Option<Self>> {
        let configured = || {
            let named = settings.model.as_deref().filter(|named| !named.is_empty())?;
            let in_home = named.strip_prefix("~/").zip(std::env::home_dir());
            Some(in_home.map_or_else(|| root.join(named), |(rest, home)| home.join(rest)))
        };
        let folder = std::env::var_os(VARIABLE).map(PathBuf::from).or_else(configured);
        folder.filter(|folder| !folder.as_os_str().is_empty()).map(Self::open).transpose()
    }

    fn open(folder: PathBuf) -> Result<Self> {
        let weights = WEIGHTS.iter().map(|name| folder.join(name)).find(|path| path.is_file());
        let tokenizer = Some(folder.join(TOKENIZER)).filter(|path| path.is_file());
        let Some((weights, tokenizer)) = weights.zip(tokenizer) else {
            let why = format!("it needs {} and {TOKENIZER}", WEIGHTS[0]);
            return Err(unusable(&folder, why).help(REMEDY));
        };
        let runtime = Runtime::load(&weights, &tokenizer).map_err(|why| unusable(&folder, why))?;
        let id = identity(&weights).map_err(|why| unusable(&folder, why))?;
        Ok(Self { folder, id, runtime, deadline: None })
    }

    /// Makes [`Self::embed_groups`] give up after `time`.
    pub(super) fn within(self, time: Duration) -> Self {
        Self { deadline: Some(Instant::now() + time), ..self }
    }

    pub(super) fn embed(&self, texts: &[&str]) -> Result<Vec<Vector>> {
        let sums = self.runtime.run(texts).map_err(|why| unusable(&self.folder, why))?;
        Ok(sums.into_iter().map(Vector::new).collect())
    }

    /// The mean of each group of texts. Each is kept in the user's state folder, so that only what
    /// has changed is embedded again, and a run that gives up is not wasted.
    pub fn embed_groups(&self, groups: &[Vec<String>]) -> Result<Vec<Vector>> {
        let folder = store::folder(STORE);
        folder.iter().for_each(|folder| store::expire(folder, KEPT_FOR));
        let mean = |group: &Vec<String>| {
            let parts: Vec<&[u8]> = group.iter().chain([&self.id]).map(String::as_bytes).collect();
            let path = folder.as_ref().map(|folder| folder.join(store::digest(&parts)));
            if let Some(kept) = path.as_ref().and_then(|path| read_file(path, SAMPLE_SIZE).ok()) {
                return Ok(Vector::parse(&kept));
            }
            if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(unusable(&self.folder, "the skills are not all embedded yet"));
            }
            let texts: Vec<&str> = group.iter().map(String::as_str).collect();
            let text = Vector::mean(&self.embed(&texts)?).text();
            let _ = path.map(|path| store::write(&path, &[&text]));
            Ok(Vector::parse(&text))
        };
        groups.iter().map(mean).collect()
    }
}

fn unusable(folder: &Path, why: impl Display) -> Error {
    Error::io("use the model in", folder, why)
}

/// By its size and a sample from its middle, since a hook has no time to digest it all.
fn identity(weights: &Path) -> io::Result<String> {
    let (mut file, mut sample) = (std::fs::File::open(weights)?, Vec::new());
    let size = file.metadata()?.len();
    file.seek(SeekFrom::Start(size / 2))?;
    file.take(SAMPLE_SIZE).read_to_end(&mut sample)?;
    Ok(store::digest(&[&size.to_le_bytes(), &sample]))
}
