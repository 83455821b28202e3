//! Custom rules that forbid the text that a pattern matches.

use regex::{Captures, Regex};

use crate::error::Result;
use crate::graph::Library;
use crate::graph::registry::builder;
use crate::rules::{Finding, Proof};
use crate::syntax::{Context, Document, Span};
use crate::wording::pattern;
use crate::workspace::File;
use crate::workspace::config::custom::{CustomRule, Scope};

pattern!(GROUP = r"\$(?:\$|\{([^}]*)\}|([0-9A-Za-z_]+))");

pub(super) struct Pattern(Regex);

impl Pattern {
    /// Compiles the pattern of `rule`, if it has one.
    pub fn of(library: &Library, rule: &CustomRule) -> Result<Option<Self>> {
        let Some(source) = &rule.pattern else { return Ok(None) };
        let error = |span, fault: String| {
            library.config.error(
                &library.root,
                span,
                format!("the custom rule `{}` {fault}", rule.id),
            )
        };
        let regex =
            builder(source.get_ref()).and_then(|mut it| it.multi_line(true).crlf(true).build());
        let regex = regex.map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            error(source.span(), format!("has a bad pattern: {cause}"))
                .help("Write a regular expression without look-around or back-references, in single quotes.")
        })?;
        if regex.is_match("") {
            return Err(error(source.span(), "has a pattern that matches empty text".into())
                .help("Make it need at least one character."));
        }
        if source.get_ref().contains('\u{8}') {
            return Err(error(source.span(), "has a backspace in its pattern".into())
                .help("Between double quotes `\\b` is a backspace. Use single quotes."));
        }
        if let Some(replacement) = &rule.replacement
            && let Some(group) = unknown_group(&regex, replacement.get_ref())
        {
            return Err(error(
                replacement.span(),
                format!("has no group `{group}` in its pattern"),
            )
            .help("Write `${1}` for a group that letters follow, and `$$` for a dollar sign."));
        }
        Ok(Some(Self(regex)))
    }

    pub fn check(&self, rule: &CustomRule, file: &File) -> Vec<Finding> {
        let doc = &*file.doc;
        let in_scope =
            |offset| scope_at(doc, offset).is_some_and(|scope| rule.scopes().contains(&scope));
        let matches = self.0.captures_iter(&doc.text[doc.start()..]);
        let placed = matches.map(|groups| (doc.span_of(&groups[0]), groups));
        placed
            .filter(|(span, _)| !span.is_empty() && in_scope(span.start) && in_scope(span.end - 1))
            .filter_map(|(span, groups)| self.finding(rule, file, span, &groups))
            .collect()
    }

    /// `None` if the match is already written as its replacement.
    fn finding(
        &self,
        rule: &CustomRule,
        file: &File,
        span: Span,
        groups: &Captures,
    ) -> Option<Finding> {
        let finding = Finding::warning(file.at(span.clone()), rule.summary());
        let Some(template) = &rule.replacement else { return Some(finding) };
        let template = template.get_ref().replace("\r\n", "\n").replace('\n', file.doc.newline());
        let mut text = String::new();
        groups.expand(&template, &mut text);
        if text == groups[0] {
            return None;
        }
        if self.0.replace_all(&text, &template) != text {
            return Some(finding.help("Change it by hand: the rule's replacement matches its own pattern, so a fix would never end."));
        }
        // A word that is wrong in a sentence may still be the name of the file that a link leads to.
        let in_link = file.doc.markdown().link_target_at(span.start).is_some();
        Some(finding.replace(text, Proof::Configured.when(!rule.unsafe_fix && !in_link)))
    }
}

/// A group that `replacement` names and `regex` lacks, which would be replaced by nothing.
fn unknown_group<'a>(regex: &Regex, replacement: &'a str) -> Option<&'a str> {
    let names = GROUP.captures_iter(replacement).filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| name.as_str()).find(|name| match name.parse::<usize>() {
        Ok(number) => number >= regex.captures_len(),
        Err(_) => !regex.capture_names().any(|known| known == Some(name)),
    })
}

/// `None` in a comment, so that a suppression never sets off the rule that it names.
fn scope_at(doc: &Document, offset: usize) -> Option<Scope> {
    match doc.context(offset) {
        Context::Prose => Some(Scope::Prose),
        Context::CodeSpan | Context::CodeBlock => Some(Scope::Code),
        Context::Frontmatter => {
            let line = &doc.text[doc.line_at(offset).start..];
            let is_comment = line.trim_start_matches(' ').starts_with("# caf-lint:");
            (doc.frontmatter().span.contains(&offset) && !is_comment).then_some(Scope::Frontmatter)
        }
        Context::Html => {
            let html = &doc.markdown().html;
            let block = html[..html.partition_point(|span| span.start <= offset)].last()?;
            (!doc.slice(block).trim_start().starts_with("<!--")).then_some(Scope::Prose)
        }
    }
}
