//! The command line that a script's path stands in.

use crate::syntax::{Document, Span};

const SCRIPTS: &[&str] = &["py", "sh", "bash", "js", "mjs", "cjs", "ts", "rb", "ps1"];
const RUNNERS: &[&str] = &[
    "python", "python3", "py", "bash", "sh", "zsh", "node", "bun", "deno", "tsx", "ts-node",
    "ruby", "perl", "pwsh", "source", "uv",
];
/// What a build or an install creates.
const BUILT_FOLDERS: &[&str] = &["dist", "build", "out", "target", "node_modules", ".venv", "venv"];
/// How many bytes of a command are read on either side of its script.
const REACH: usize = 2000;

pub fn is_script(path: &str) -> bool {
    super::paths::extension(path).is_some_and(|extension| SCRIPTS.contains(&extension))
}

/// Whether the word after `program` is a script to run.
pub fn is_runner(program: &str) -> bool {
    // `./run` is somebody's script, and may make anything of its argument.
    program == "run" || RUNNERS.contains(&crate::paths::name(program))
}

/// Whether a checkout need not have `path`.
pub fn is_built(path: &str) -> bool {
    path.split('/').any(|folder| BUILT_FOLDERS.contains(&folder))
}

/// Whether the code at `span` is a script that its command runs, and not one that it copies or shows.
pub fn is_run(doc: &Document, span: &Span) -> bool {
    let Some(code) = code_at(doc, span).filter(|_| is_script(doc.slice(span))) else {
        return false;
    };
    let before = &doc.text[code.start..span.start];
    let command = before.rsplit(['\n', '|', ';', '&', '(']).next().unwrap_or_default();
    match command.trim_end_matches(['"', '\'']).split_whitespace().next_back() {
        Some(word) => word == "$" || is_runner(word),
        // A path alone is as likely an entry in a list of files.
        None => {
            let after = doc.text[span.end..code.end].trim_start_matches(['"', '\'']);
            let is_continued = before.trim_end_matches(['"', ' ', '\r', '\n']).ends_with('\\');
            !is_continued
                && (doc.slice(span).starts_with(['.', '$', '~', '/']) || after.starts_with(" -"))
        }
    }
}

/// The words after the script at `span`, over continued lines, up to the end of its command.
pub fn arguments<'a>(doc: &'a Document, span: &Span) -> Vec<&'a str> {
    let Some(code) = code_at(doc, span) else { return Vec::new() };
    let is_inline = doc.markdown().code_span_at(span.start).is_some();
    let mut rest = doc.text[span.end..code.end].trim_start_matches(['"', '\'']);
    let mut found = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c| " \t\r".contains(c) || is_inline && c == '\n');
        if let Some(next) = ["\\\n", "\\\r\n"].iter().find_map(|end| rest.strip_prefix(end)) {
            rest = next;
            continue;
        }
        let word = &rest[..word_length(rest)];
        if word.is_empty() || word.starts_with(['#', '>']) || word == "--" {
            return found;
        }
        found.push(word);
        rest = &rest[word.len()..];
    }
}

/// The code before `span` in its block, where the folder may have been changed.
pub fn follows_cd(doc: &Document, span: &Span) -> bool {
    code_at(doc, span).is_some_and(|code| {
        doc.text[code.start..span.start].split_whitespace().any(|word| matches!(word, "cd" | "(cd"))
    })
}

fn code_at(doc: &Document, span: &Span) -> Option<Span> {
    let markdown = doc.markdown();
    let block = || Some(&markdown.code_block_at(span.start)?.content);
    let code = markdown.code_span_at(span.start).or_else(block)?;
    let start = doc.text.ceil_char_boundary(span.start.saturating_sub(REACH)).max(code.start);
    let end = doc.text.floor_char_boundary(span.end + REACH).min(code.end);
    (start <= span.start && span.end <= end).then_some(start..end)
}

/// The length of the shell word that `text` opens with. Quotes and brackets hold a word together.
fn word_length(text: &str) -> usize {
    let mut closer = None;
    let end = text.char_indices().find(|&(_, c)| {
        match (closer, c) {
            (Some(wanted), _) => closer = Some(wanted).filter(|wanted| *wanted != c),
            (None, '"' | '\'' | '`') => closer = Some(c),
            (None, '(') => closer = Some(')'),
            (None, '<') => closer = Some('>'),
            (None, _) => return c.is_whitespace() || "|;&)".contains(c),
        }
        false
    });
    end.map_or(text.len(), |(at, _)| at)
}
