//! Works out from its label, its row or its heading which skills a number counts.

use rustc_hash::FxHashSet;

use super::find::{Shape, Written};
use super::sentence::Sentence;
use super::{Counted, Subject, starting_in};
use crate::graph::groups::{Group, Groups};
use crate::graph::phases::Meaning;
use crate::graph::{Graph, phase_label};
use crate::paths;
use crate::syntax::{Heading, Span};
use crate::wording::{bare, has_any, is_any, slug, words};
use crate::workspace::{File, Kind};

/// `None` if the number counts something that the library does not declare.
pub(super) fn of(
    graph: &Graph,
    file: &File,
    count: &Written,
    sentence: &Sentence,
) -> Option<Subject> {
    let library = graph.library;
    if count.of_phases {
        return (count.shape != Shape::Position || is_own_position(graph, file, count))
            .then_some(Subject::Phases);
    }
    let reader = Reader { graph, file, groups: graph.groups(), stated: count.value };
    if file.kind == Kind::Marketplace {
        return reader.of_marketplace_entry(count);
    }
    if let Some(group) = reader.in_sentence(count, sentence) {
        return Some(Subject::Group(group));
    }
    if !file.is_markdown() {
        return Some(Subject::Skills);
    }
    let markdown = file.doc.markdown();
    if let Some(heading) = markdown.heading_at(count.span.start).filter(|heading| heading.level > 1)
    {
        let is_whole = has_any(sentence.label, &["skills", "catalog", "all"])
            || !sentence.label.contains(char::is_alphabetic);
        if !is_whole || count.shape == Shape::Tally {
            return reader.listed_under(heading).map(Subject::Group);
        }
    }
    if let Some((table, row, column)) = markdown.cell_at(count.span.start) {
        // A cell of prose is about the cells before it. A tally is about its whole row.
        let reach = if count.shape == Shape::Tally { row.cells.len() } else { column };
        let cells = row.cells.iter().zip(&table.header.cells).take(reach);
        if let Some(group) = reader.in_row(cells) {
            return Some(Subject::Group(group));
        }
    }
    if count.shape == Shape::Tally {
        let is_sum = words(sentence.before).all(|(_, word)| {
            is_any(word, &["total", "all", "skills", "phases", "sum"])
                || word.starts_with(char::is_numeric)
        });
        return (is_sum && has_any(sentence.before, &["total", "all", "sum"]))
            .then_some(Subject::Skills);
    }
    if sentence.is_about_the_whole(library) {
        return Some(Subject::Skills);
    }
    let section = markdown
        .headings_over(count.span.start)
        .find_map(|heading| reader.named_in(file.doc.slice(&heading.text)));
    match section {
        Some(_) if file.kind != Kind::Document => None,
        Some(group) => Some(Subject::Group(group)),
        None if has_any(
            sentence.before,
            &["phase", "lane", "track", "stage", "category", "group"],
        ) =>
        {
            None
        }
        None => Some(Subject::Skills),
    }
}

/// "Phase 2 of 7" in a skill of phase 2 that has no phases of its own.
fn is_own_position(graph: &Graph, file: &File, count: &Written) -> bool {
    let mut inside = starting_in(graph.phases(file), &count.phrase, |phase| &phase.span).iter();
    inside.any(|phase| matches!(phase.meaning, Meaning::Proven(_)))
}

struct Reader<'a> {
    graph: &'a Graph<'a>,
    file: &'a File,
    groups: &'a Groups,
    stated: usize,
}

impl Reader<'_> {
    fn in_sentence(&self, count: &Written, sentence: &Sentence) -> Option<Counted> {
        let doc = &self.file.doc;
        let rest = sentence.after.trim_start_matches(['*', ' ']);
        let owner =
            ["in ", "of ", "make up ", "form "].iter().find_map(|joint| rest.strip_prefix(joint));
        let owner =
            owner.and_then(|rest| rest.split([',', ';', '(', '|']).next()?.split(" and ").next());
        let owner = owner.map(|text| words(text).nth(7).map_or(text, |(at, _)| &text[..at]));
        let in_table = sentence.before.trim_start().starts_with('|');
        let label = if in_table { sentence.label.rsplit('|').next() } else { Some(sentence.label) };
        let places = [Some(doc.slice(&count.adjectives)), owner, label];
        places
            .into_iter()
            .flatten()
            .find_map(|text| self.named_in(text))
            .or_else(|| self.in_tree(count))
    }

    /// The one group that `text`, a slice of the file, names.
    fn named_in(&self, text: &str) -> Option<Counted> {
        if !text.contains(char::is_alphanumeric) {
            return None;
        }
        let is_council = has_any(text, &["council"]) || slug(text) == "meta";
        let phases = self.phases_in(text);
        match phases[..] {
            [(number, certain)] if !is_council => {
                counted(self.groups.phase(number)?, certain || self.trusts(number))
            }
            [] if is_council => counted(&self.groups.council, true),
            [] => counted(self.folder_in(text)?, true),
            _ => None,
        }
    }

    /// The phases that `text` names, and whether by more than their numbers.
    fn phases_in(&self, text: &str) -> Vec<(i32, bool)> {
        let phases = &self.graph.library.phases;
        if phases.is_empty() {
            return Vec::new();
        }
        let span = self.file.doc.span_of(text);
        let inside = starting_in(self.graph.phases(self.file), &span, |phase| &phase.span);
        let inside = inside.iter().filter(|phase| phase.id.is_none());
        let meant = inside.filter_map(|phase| match &phase.meaning {
            Meaning::Proven(proof) => Some((proof.phase, true)),
            Meaning::Bare => Some((phase.number, false)),
            Meaning::Foreign => None,
        });
        let mut found: Vec<(i32, bool)> = meant.collect();
        // A name goes before a number that nothing proves.
        if found.iter().all(|(_, is_proven)| !is_proven) {
            let plain = |text: &str| format!("-{}-", slug(text)).replace("-and-", "-");
            let (label, is_short) = (
                plain(text),
                words(text).filter(|(_, word)| word.starts_with(char::is_alphabetic)).count() <= 3,
            );
            let is_named =
                |name: &String| (is_short || name.contains(' ')) && label.contains(&plain(name));
            let named = phases.all.iter().filter(|phase| phase.name.as_ref().is_some_and(is_named));
            let named: Vec<_> = named.map(|phase| (phase.number, true)).collect();
            found = if named.is_empty() { found } else { named };
        }
        found.dedup_by_key(|(number, _)| *number);
        found
    }

    /// A plugin or folder whose name is all of `text`, is set in code, or is called a plugin.
    fn folder_in(&self, text: &str) -> Option<&Group> {
        let title = slug(text.split(['(', ']']).next()?);
        let title = title.trim_start_matches("the-");
        let title = title.split("-plugin").next()?.trim_end_matches("-skills");
        let code = text.split('`').nth(1).map(|code| slug(paths::name(code.trim_end_matches('/'))));
        self.groups.named(title).or_else(|| self.groups.named(&code?))
    }

    /// The group of a table row, from the cells before the count and their headers.
    fn in_row<'c>(
        &self,
        cells: impl Iterator<Item = (&'c Span, &'c Span)> + Clone,
    ) -> Option<Counted> {
        let doc = &self.file.doc;
        let named = cells
            .clone()
            .filter_map(|(cell, _)| self.named_in(doc.slice(cell)))
            .min_by_key(|group| !group.certain);
        named.or_else(|| {
            let (cell, _) = cells
                .into_iter()
                .find(|(_, header)| is_any(bare(doc.slice(header)), &["phase"]))?;
            let (number, _, rest) = phase_label(doc.slice(cell))?;
            counted(self.groups.phase(number).filter(|_| rest.is_empty())?, self.trusts(number))
        })
    }

    /// Whether a bare phase number is sounder than its count. After a renumbering, or if the count is
    /// well off and fits another phase, it may be the number that is stale.
    fn trusts(&self, number: i32) -> bool {
        let size = |number| self.groups.phase(number).map_or(0, |group| group.skills.len());
        let mut phases = self.graph.library.phases.all.iter();
        self.graph.shift().is_none()
            && (size(number).abs_diff(self.stated) <= 1
                || phases.all(|phase| size(phase.number) != self.stated))
    }

    /// The folder that a line of a drawn tree stands for, found through the lines above it.
    fn in_tree(&self, count: &Written) -> Option<Counted> {
        let doc = &self.file.doc;
        let entry = |line: usize| {
            let text = doc.slice(&doc.line(line));
            let name =
                text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '.' && c != '#');
            let depth = text[..text.len() - name.len()].chars().count();
            Some((depth, name.split(' ').next()?.strip_suffix('/')?))
        };
        let line = doc.line_number(count.span.start);
        let (depth, name) = entry(line)?;
        let mut above = (line.saturating_sub(40).max(1)..line).rev().filter_map(entry);
        let name = match name.trim_end_matches("/skills") {
            "skills" => above.find(|(other, _)| *other < depth)?.1,
            name => name,
        };
        counted(self.groups.named(&slug(paths::name(name)))?, true)
    }

    /// The skills that open the items or rows under a heading, if every one is a skill.
    fn listed_under(&self, heading: &Heading) -> Option<Counted> {
        let markdown = self.file.doc.markdown();
        let section = &heading.section;
        let items = starting_in(&markdown.items, section, |item| &item.span).iter();
        let rows = starting_in(&markdown.tables, section, |table| &table.span)
            .iter()
            .flat_map(|table| &table.rows);
        let entries = items
            .filter(|item| item.parent.is_none())
            .map(|item| &item.span)
            .chain(rows.map(|row| &row.span));
        let first_in = |entry: &Span| {
            let opening = entry.start..entry.end.min(entry.start + 40);
            starting_in(self.graph.names(self.file), &opening, |name| &name.span)
                .first()?
                .skill(self.graph.library)
        };
        let skills: Vec<usize> = entries.map(first_in).collect::<Option<_>>()?;
        let size = skills.iter().collect::<FxHashSet<_>>().len();
        (size == skills.len()).then_some(Counted {
            title: "the list below".into(),
            size,
            member: *skills.first()?,
            certain: false,
        })
    }

    /// A count inside an entry of `plugins` is about that plugin, which may live elsewhere.
    fn of_marketplace_entry(&self, count: &Written) -> Option<Subject> {
        let entries =
            self.file.doc.json().ok()?.get("plugins").map_or(&[][..], |list| list.items());
        let Some(entry) = entries.iter().find(|entry| entry.span.contains(&count.span.start))
        else {
            return Some(Subject::Skills);
        };
        let holder = paths::parent(paths::parent(&self.file.path));
        let folder = paths::join(holder, entry.get("source")?.text()?)?;
        match entry.get("skills") {
            Some(_) => None,
            None if folder == holder => Some(Subject::Skills),
            None => counted(self.groups.below(&folder)?, true).map(Subject::Group),
        }
    }
}

fn counted(group: &Group, certain: bool) -> Option<Counted> {
    Some(Counted {
        title: group.title.clone(),
        size: group.skills.len(),
        member: *group.skills.first()?,
        certain,
    })
}
