//! What the words around a path say of it: that it is read, made, or somebody else's.

use super::{ends_with, find, opens_with};
use crate::syntax::{BlockKind, Document, Span, Token, TokenKind};
use crate::wording::{has_any, is_any, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// Something creates it, so it need not be there yet.
    Made,
    /// It is in the user's project or in another library.
    Theirs,
    /// It stands in words that are quoted, and not said.
    Quoted,
    /// The text says that it comes with the skill.
    Shipped,
    /// The reader is sent to it.
    Read,
    /// It opens an item of a list or a cell of a table.
    Listed,
    Named,
}

const MAKING: &[&str] = &[
    "create", "creates", "created", "creating", "write", "writes", "written", "writing", "save",
    "saves", "saved", "generate", "generates", "generated", "output", "outputs", "add", "adds",
    "put", "move", "store", "stores", "stored", "produce", "produces", "emit", "emits", "append",
    "scaffold", "scaffolds", "extract", "split", "export", "deliverables", "destination", "new",
    "regenerate", "record", "download", "downloads", "install", "installs", "place", "delete",
    "remove",
];
/// "Create", "write" and "save" in Chinese, Japanese and Korean, where a verb may follow its object.
const MAKING_ABROAD: &[&str] = &[
    "创建", "建立", "生成", "写入", "寫入", "保存", "输出", "作成", "出力", "생성", "저장", "작성",
];
const READING: &[&str] = &[
    "see", "read", "reads", "load", "loads", "consult", "refer", "follow", "following", "follows",
    "per", "use", "using", "uses", "run", "runs", "open", "documented", "described", "defined",
    "details", "reference", "guide", "conforms", "against",
];
const OWNERS: &[&str] = &[
    "your", "their", "its", "own", "project", "repo", "repository", "target", "workspace",
    "upstream", "site", "app", "codebase", "consumer", "host", "source",
];
const SHIPPING: &[&str] = &["bundled", "ships", "shipped", "included", "this skill|skill's"];
const SHELVES: &[&str] = &["resources", "scripts", "references", "assets", "templates", "bundled"];
const STAND_INS: &[&str] = &[
    "my", "your", "foo", "bar", "baz", "xxx", "xx", "xyz", "nnn", "nn", "xxxx", "nnnn", "yyyy",
    "some", "placeholder",
];
/// Each is a stand-in only as the whole of a file's or a folder's name.
const BLANKS: &[&str] = &[
    "x", "y", "n", "name", "file", "filename", "path", "url", "link", "topic", "script", "example",
    "other", "slug", "other-skill", "new-skill", "example-skill",
];

pub fn usage(doc: &Document, span: &Span) -> Usage {
    let sentence = doc.sentence_at(span.start);
    let (before, after) = (sentence.before(span), sentence.after(span));
    let is_prose = !matches!(sentence.block.kind, BlockKind::Line | BlockKind::Scalar);
    if is_prose && is_quoted(doc, before, sentence.block.span.start) {
        return Usage::Quoted;
    }
    if is_theirs(before, after) {
        return Usage::Theirs;
    }
    let remark = &after[..after.len().min(12)];
    let made = [
        "created|generated|written|produced|installed by|at|on|during|when|in",
        "( generated|created",
        "( new )",
    ];
    if find(remark, &made).is_some() || find(remark, &["gitignored|git-ignored"]).is_some() {
        return Usage::Made;
    }
    let is_making = |word: &Token| MAKING_ABROAD.iter().any(|verb| word.text.contains(verb));
    if before.last().into_iter().chain(after.iter().take(2)).any(is_making) {
        return Usage::Made;
    }
    let own = verb(sentence.clause(span).0);
    let setting = || {
        let lead = doc.column_header(span.start).cloned().or_else(|| doc.lead_in(span.start));
        let lead = lead.filter(|lead| !lead.is_empty());
        let lead =
            lead.map(|lead| doc.sentence_at(doc.text.floor_char_boundary(lead.end - 1)).tokens);
        let heading = doc.markdown().headings_over(span.start).next().filter(|it| it.level > 1);
        (lead.unwrap_or_default(), heading.map(|it| doc.tokens(&it.text)).unwrap_or_default())
    };
    if let Some(usage) = own {
        let is_shipped = usage == Usage::Read && find(before, SHIPPING).is_some();
        return if is_shipped { Usage::Shipped } else { usage };
    }
    let (lead, heading) = setting();
    let is_entry = before.iter().all(Token::is_mark) && sentence.block.kind != BlockKind::Line;
    let is_product = |word: &Token| {
        word.is_any(&["output", "outputs", "deliverables", "generated", "created", "written"])
    };
    let is_shelf =
        |title: &[Token]| title.len() <= 4 && title.iter().any(|word| word.is_any(SHELVES));
    if is_entry && verb(&lead) == Some(Usage::Made) || heading.last().is_some_and(is_product) {
        Usage::Made
    } else if find(&lead, &["your|user's|target project|repo|repository"]).is_some() {
        Usage::Theirs
    } else if find(before, SHIPPING).is_some()
        || is_entry && (is_shelf(&lead) || is_shelf(&heading) || find(&lead, SHIPPING).is_some())
    {
        Usage::Shipped
    } else if is_entry {
        Usage::Listed
    } else {
        Usage::Named
    }
}

/// Whether `before` ends in words that send the reader to a page.
pub fn sends_to(before: &[Token]) -> bool {
    ends_with(before, "see|consult") || ends_with(before, "refer to")
}

/// What the last verb of `tokens` does with its object.
fn verb(tokens: &[Token]) -> Option<Usage> {
    let usages = [(MAKING, Usage::Made), (READING, Usage::Read), (&["is", "are"], Usage::Named)];
    tokens
        .iter()
        .rev()
        .find_map(|word| Some(usages.iter().find(|(verbs, _)| word.is_any(verbs))?.1))
}

fn is_theirs(before: &[Token], after: &[Token]) -> bool {
    let is_counted = |word: &&Token| word.is_word() && !word.is_any(&["and", "or"]);
    let near: Vec<Token> = before.iter().rev().filter(is_counted).take(4).copied().collect();
    let owner =
        near.iter().take(3).take_while(|word| !word.is_any(&["see", "read"])).position(|word| {
            let is_possessive = word.text.ends_with("'s") || word.text.ends_with("’s");
            word.is_any(OWNERS) || word.is("skill") || is_possessive
        });
    let is_name = |word: &Token| {
        word.kind == TokenKind::Code
            && word.text.contains('-')
            && !word.text.contains(['/', '.', ' '])
    };
    let is_this = |at: usize| near[at..].iter().any(|word| word.is("this"));
    let place = &after[..after.len().min(6)];
    let place = &place[usize::from(opens_with(place, "("))..];
    let is_placed = opens_with(place, "in|of|from|inside|under|at")
        && !opens_with(&place[1..], "this")
        && (place.get(1).is_some_and(is_name)
            || place
                .iter()
                .any(|word| word.is_any(OWNERS) || word.is_any(&["skill", "plugin", "template"])));
    // `owner/repository`, just before the path in it.
    let is_slug = |word: &Token| {
        word.kind == TokenKind::Code
            && word.text.split('/').filter(|part| !part.is_empty()).count() == 2
            && !word.text.contains(['.', ' '])
            && !word.text.ends_with('/')
    };
    owner.is_some_and(|at| !is_this(at))
        || is_placed
        || ends_with(before, "ship|ships|have|has|provide|provides a|an") && find(before, &["this"]).is_none()
        // "`other-skill` (`a.md`, `b.md`)", "the `other` skill has `a.md`".
        || before.iter().rev().take_while(|word| !word.is_word() || word.is_any(&["s", "and", "or"])).any(is_name)
        || before.windows(2).any(|pair| is_name(&pair[0]) && (pair[1].is("skill") || pair[0].text.contains("skill")))
        || before.iter().rev().take(3).any(is_slug)
        || find(before, &["adapted|forked|ported|vendored|derived|copied|synced from"]).is_some()
}

/// Between quotation marks, or in a block quote that a colon leads up to.
fn is_quoted(doc: &Document, before: &[Token], block: usize) -> bool {
    let margin = doc.text[..block].trim_end_matches(' ');
    let is_cited = margin
        .strip_suffix('>')
        .is_some_and(|earlier| earlier.trim_end().trim_end_matches('*').ends_with(':'));
    let marks = before.iter().filter(|mark| mark.is_any(&["\"", "“", "”"])).count();
    is_cited || marks % 2 == 1 && !ends_with(before, "\"|“")
}

/// Whether a path stands for any, like `path/to/page.md` or `my-skill/`.
pub fn is_placeholder(path: &str) -> bool {
    let stems = path.split('/').map(|part| part.rsplit_once('.').map_or(part, |(stem, _)| stem));
    path.contains(['{', '}', '<', '>', '*', '$', '[', '…', '|'])
        || path.contains("...")
        || path.contains("path/to")
        || has_any(path, STAND_INS)
        || stems.into_iter().any(|stem| {
            let last = words(stem).next_back().map_or("", |(_, word)| word);
            is_any(stem, BLANKS)
                || is_any(last, &["name", "url"])
                || matches!(last, "N" | "X" | "ID")
        })
}

/// Whether a page's title has a blank to fill in, or calls it a template.
pub fn is_form(doc: &Document) -> bool {
    doc.markdown().headings.first().is_some_and(|title| {
        let text = doc.slice(&title.text);
        text.contains(['[', '{']) && !text.contains("](") && !text.contains("{#")
            || words(text).next_back().is_some_and(|(_, word)| is_any(word, &["template"]))
    })
}

/// Whether a skill, an agent or a page is called as one that teaches how to write such things.
pub fn is_lesson(name: &str) -> bool {
    let things = [
        "skill", "skills", "plugin", "plugins", "hook", "hooks", "command", "commands", "agent",
        "agents", "subagent", "mcp", "marketplace",
    ];
    let crafts = [
        "create", "creator", "creating", "creation", "write", "writer", "writing", "author",
        "authoring", "build", "builder", "building", "dev", "development", "developer",
        "structure", "design", "forge", "factory", "maker", "generator", "new", "review",
        "reviewer", "audit", "auditor", "validator", "settings", "integration", "architect",
        "optimizer", "guide",
    ];
    has_any(name, &things) && has_any(name, &crafts)
}

/// Whether a page speaks of the format of skills, as one that writes or reviews them does.
pub fn speaks_of_skill_files(text: &str) -> bool {
    text.contains("SKILL.md") && text.contains("rontmatter")
}

/// Whether a page says that something comes with the skill or the plugin.
pub fn speaks_of_shipping(text: &str) -> bool {
    has_any(text, &["bundled", "ships", "shipped"])
}

/// Whether a record is one that readers still follow links from.
pub fn is_release_log(name: &str) -> bool {
    has_any(name, &["changelog", "changes", "release", "releases", "news"])
        && !has_any(name, &["plan", "draft"])
}

/// Whether so many folders have a file of this name that finding one elsewhere says nothing.
pub fn is_common_name(name: &str) -> bool {
    let common = [
        "skill", "readme", "index", "license", "changelog", "contributing", "claude", "agents",
        "security", "main", "config",
    ];
    is_any(name.split('.').next().unwrap_or_default(), &common) || !name.contains(['.', '-'])
}

/// Whether a number is all that tells an anchor from its neighbours, as in `#step-2`.
pub fn is_only_numbered(anchor: &str) -> bool {
    let letters = anchor.replace(|c: char| !c.is_alphabetic(), "");
    is_any(&letters, &["", "step", "phase", "part", "section", "stage", "example", "option", "v"])
}

/// Whether the name of a home folder is a stand-in or a machine's account, and no person's.
pub fn is_anybody(account: &str) -> bool {
    let accounts = [
        "user", "users", "username", "you", "yourname", "yourusername", "youruser", "me", "myuser",
        "someone", "dev", "developer", "admin", "shared", "public", "default", "test", "demo",
        "app", "runner", "ubuntu", "node", "claude", "agent", "sandbox", "vscode", "linuxbrew",
        "pi", "git", "deploy", "jenkins", "jovyan", "vagrant", "coder", "site", "www", "appuser",
        "alice", "bob", "john", "jane", "jdoe", "johndoe", "alex", "sam", "victim", "operator",
        "oai",
    ];
    account.len() < 3
        || account.starts_with("My")
        || account.starts_with("Your")
        || has_any(account, &accounts)
        || is_placeholder(account)
}

/// Whether an anchor stands for any, like `#section-name`.
pub fn is_blank(anchor: &str) -> bool {
    is_any(anchor, BLANKS) || is_any(anchor, &["anchor", "section", "heading", "section-name"])
}

/// Whether the sentence tells the model to take in the file at `span`, and not merely where it is.
pub fn is_ordered(doc: &Document, span: &Span) -> bool {
    let sentence = doc.sentence_at(span.start);
    let before = sentence.before(span);
    before[before.len().saturating_sub(3)..]
        .iter()
        .any(|word| word.is_any(&["read", "load", "follow", "apply"]))
}

/// Whether a page says from which folder its commands are run.
pub fn names_a_base(text: &str) -> bool {
    let bases = [
        "repo root", "repository root", "plugin root", "plugin directory", "this repo",
        "relative to",
    ];
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    bases.iter().any(|base| text.contains(base))
}
