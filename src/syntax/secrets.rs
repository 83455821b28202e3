//! Credentials by their shape, so that they can be reported and kept out of everything we print.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};

use super::{Document, Span};

/// How a kind of token starts, how long the rest of it is, and whose it is.
const SHAPES: &[(&str, [usize; 2], &str)] = &[
    ("ghp_", [36, 36], "GitHub token"),
    ("gho_", [36, 36], "GitHub token"),
    ("ghu_", [36, 36], "GitHub token"),
    ("ghs_", [36, 36], "GitHub token"),
    ("github_pat_", [70, 100], "GitHub token"),
    ("glpat-", [20, 80], "GitLab token"),
    ("sk-ant-", [80, 130], "Anthropic key"),
    ("sk-proj-", [40, 200], "OpenAI key"),
    ("sk-or-v1-", [64, 64], "OpenRouter key"),
    ("sk_live_", [24, 120], "Stripe key"),
    ("rk_live_", [24, 120], "Stripe key"),
    ("xoxb-", [40, 90], "Slack token"),
    ("xoxp-", [40, 100], "Slack token"),
    ("AKIA", [16, 16], "AWS access key"),
    ("AIza", [35, 35], "Google key"),
    ("npm_", [36, 36], "npm token"),
    ("pypi-AgE", [60, 300], "PyPI token"),
    ("hf_", [34, 34], "Hugging Face token"),
];
/// How the name of a credential ends, in an address, a header or a setting.
const NAMES: &[&str] = &[
    "key=", "Key=", "KEY=", "KEY\":", "Key\":", "key\":", "token=", "TOKEN=", "TOKEN\":",
    "SECRET=", "SECRET\":", "Bearer ",
];
const PRIVATE_KEY: &str = "PRIVATE KEY-----";
/// What people write into a token to show that it is none.
const BLANKS: &[&str] = &["example", "your", "xxxx", "sample", "dummy", "fake", "redacted", "here"];

static STARTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let starts =
        SHAPES.iter().map(|shape| shape.0).chain(NAMES.iter().copied()).chain([PRIVATE_KEY]);
    (AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(starts))
        .expect("a few short words")
});

#[derive(Debug)]
pub struct Secret {
    /// With the start that shows its kind.
    pub span: Span,
    /// What must not be shown.
    hidden: Span,
    /// `None` if its shape does not show that a service issued it.
    pub kind: Option<&'static str>,
}

#[derive(Debug)]
pub(super) struct Secrets {
    found: Vec<Secret>,
    masked: Arc<Document>,
}

impl Document {
    pub fn secrets(&self) -> &[Secret] {
        self.with_secrets().map_or(&[], |secrets| &secrets.found)
    }

    /// This document as it may be shown.
    pub fn masked(self: &Arc<Self>) -> &Arc<Self> {
        self.with_secrets().map_or(self, |secrets| &secrets.masked)
    }

    /// Masks the credentials that `message` quotes from this document.
    pub fn mask(&self, message: &mut String) {
        let Some(Secrets { found, masked: shown }) = self.with_secrets() else { return };
        *message = masked(message).into_owned();
        // Quoted without its name or its start, a value has no shape to be known by.
        for Secret { hidden, .. } in found.iter().take(100) {
            *message = message.replace(self.slice(hidden), shown.slice(hidden));
        }
    }

    fn with_secrets(&self) -> Option<&Secrets> {
        let secrets = self.secrets.get_or_init(|| {
            let found = Some(find(&self.text)).filter(|found| !found.is_empty())?;
            Some(Box::new(Secrets { found, masked: Arc::new(Self::new(masked(&self.text))) }))
        });
        secrets.as_deref()
    }
}

/// The credentials in `text`, in order.
fn find(text: &str) -> Vec<Secret> {
    let mut found: Vec<Secret> = Vec::new();
    for start in STARTS.find_iter(text) {
        let secret = match SHAPES.get(start.pattern().as_usize()) {
            Some((_, lengths, kind)) => shaped(text, start.range(), *lengths, kind),
            None if text[start.range()] == *PRIVATE_KEY => private_key(text, start.end()),
            None => named(text, start.end()),
        };
        let Some(secret) = secret else { continue };
        found.pop_if(|last| last.span.start == secret.span.start);
        if found.last().is_none_or(|last| last.span.end <= secret.span.start) {
            found.push(secret);
        }
    }
    found
}

/// `text` with stars for its credentials. Every offset and line stays where it is.
pub fn masked(text: &str) -> Cow<'_, str> {
    find(text).into_iter().fold(Cow::Borrowed(text), |mut shown, secret| {
        let stars = text[secret.hidden.clone()].replace(|c: char| !c.is_ascii_whitespace(), "*");
        shown.to_mut().replace_range(secret.hidden, &stars);
        shown
    })
}

/// The run of letters, digits and `marks` at `start`, cut off past any real token's length.
fn run(text: &str, start: usize, marks: &[u8], most: usize) -> Span {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || marks.contains(byte);
    start..start + text[start..].bytes().take(most).take_while(is_part).count()
}

fn shaped(
    text: &str,
    start: Span,
    [least, most]: [usize; 2],
    kind: &'static str,
) -> Option<Secret> {
    let hidden = run(text, start.end, b"-_", most + 1);
    let is_token = (least..=most).contains(&hidden.len())
        && !text[..start.start].ends_with(|c: char| c.is_ascii_alphanumeric() || "+-_".contains(c))
        // A signed address shows which key signed it, and keeps the key's secret half back.
        && !["Credential=", "AccessKeyId="].iter().any(|name| text[..start.start].ends_with(name))
        && is_random(&text[hidden.clone()]);
    is_token.then_some(Secret { span: start.start..hidden.end, hidden, kind: Some(kind) })
}

fn named(text: &str, after: usize) -> Option<Secret> {
    let quotes = text[after..].bytes().take(3).take_while(|byte| b" \"'".contains(byte)).count();
    let span = run(text, after + quotes, b"-_", 300);
    let value = &text[span.clone()];
    let longest = value.split(['-', '_']).map(str::len).max()?;
    let is_whole = !text[span.end..].starts_with(['.', '/', '+', '(', '…']);
    let has_digits = value.bytes().filter(u8::is_ascii_digit).count() >= 3;
    (value.len() >= 32 && longest >= 20 && is_whole && has_digits && is_random(value))
        .then(|| Secret { hidden: span.clone(), span, kind: None })
}

fn private_key(text: &str, after: usize) -> Option<Secret> {
    let body = run(text, after, b"+/=\\ \t\r\n", 8000);
    let is_key = text[body.end..].starts_with("-----END")
        && text[body.clone()].split_whitespace().map(str::len).sum::<usize>() >= 60
        && !text[body.clone()].to_ascii_lowercase().contains("xxxxxx");
    let span = after - PRIVATE_KEY.len()..body.end;
    is_key.then_some(Secret { span, hidden: body, kind: None })
}

/// Whether `value` is neither words, nor a repeated character, nor a run such as `abcde` or `12345`.
fn is_random(value: &str) -> bool {
    let (bytes, lower) = (value.as_bytes(), value.to_ascii_lowercase());
    let class = |byte: u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let changes = bytes.windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    let is_run = |run: &[u8], step: usize| run.iter().zip(&run[step..]).all(|(a, b)| a + 1 == *b);
    let distinct = (0..128).filter(|byte| bytes.contains(byte)).count();
    changes >= value.len() / 8
        && distinct >= 10
        && !lower.as_bytes().windows(5).any(|run| is_run(run, 1))
        && !lower.as_bytes().windows(8).any(|run| is_run(run, 2))
        && !BLANKS.iter().any(|blank| lower.contains(blank))
}
