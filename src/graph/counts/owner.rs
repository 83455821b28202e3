//! Works out from its sentence, its row, its tree or its heading whose things a number counts.

use super::Place;
use crate::english::counts::{Whole, is_council, is_general, is_total_label};
use crate::graph::groups::{Owner, Thing};
use crate::graph::phase_label;
use crate::graph::phases::Meaning;
use crate::paths;
use crate::summary::counts::Shape;
use crate::summary::trees;
use crate::syntax::{BlockKind, Heading, Span, Token, starting_in};
use crate::wording::{bare, is_any, slug, words};
use crate::workspace::Kind;

/// What shows whose they are, from the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    /// Only the page, and a label or a heading may give them to something else.
    Stray,
    /// The page that it stands on.
    Page,
    /// A heading above it.
    Section,
    /// A phase's number that may itself be stale.
    Number,
    /// Its own sentence, row or line.
    Name,
}

impl Place<'_, '_, '_> {
    /// `None` if the number counts something that the library does not declare.
    pub(super) fn owner(&self) -> Option<(Owner, Sign)> {
        let (file, count, groups) = (self.file, self.count, self.graph.groups());
        if count.thing == Thing::Phase {
            let mut inside =
                starting_in(self.graph.phases(file), &count.phrase, |it| &it.span).iter();
            let is_ours = count.shape != Shape::Position
                || inside.any(|phase| matches!(phase.meaning, Meaning::Proven(_)));
            return is_ours.then(|| (Owner::library(), Sign::Page));
        }
        if !file.is_markdown() {
            return self.in_manifest();
        }
        let (markdown, offset) = (file.doc.markdown(), count.span.start);
        let is_fenced = markdown.code_block_at(offset).is_some();
        if let Some(path) = is_fenced.then(|| trees::folder_at(&file.doc, offset)).flatten() {
            return self.in_tree(&path);
        }
        if let Some(found) = self.in_sentence().or_else(|| self.in_row()) {
            return Some(found);
        }
        let page = match file.kind {
            Kind::Document if self.phrase.whole() != Some(Whole::Repository) => {
                groups.around(&file.path)
            }
            Kind::Document => Owner::library(),
            _ => Owner::Folder(
                self.graph.library.plugin_of(&file.path).map_or("", |it| &it.folder).into(),
            ),
        };
        if is_fenced || count.shape == Shape::Title || self.is_in_foreign_row() {
            return None;
        }
        if count.shape == Shape::Field && self.is_opening() {
            return Some((page, Sign::Name));
        }
        let mut is_stray = !self.is_ours(self.phrase.label()) && self.heading_level() != Some(1);
        let headings = markdown.headings_over(offset).filter(|it| !it.span.contains(&offset));
        for heading in headings.filter(|heading| heading.level > 1) {
            let title = file.doc.slice(&heading.text);
            let whole = self.phrase.whole();
            let is_meant = |(owner, _): &(Owner, Sign)| {
                whole.is_none() || whole != Some(Whole::Repository) && groups.is_plugin(owner)
            };
            if let Some((owner, sign)) = self.named_in(title).filter(is_meant) {
                let is_section = sign == Sign::Name && !matches!(owner, Owner::Phase(_));
                let sign = if is_stray {
                    Sign::Stray
                } else if is_section {
                    Sign::Section
                } else {
                    sign
                };
                return (file.kind == Kind::Document).then_some((owner, sign));
            }
            is_stray |= whole.is_none() && !is_general(title) && self.is_under(heading.span.start);
        }
        let is_one_of_several = self.phrase.whole() == Some(Whole::Plugin)
            && !groups.is_plugin(&page)
            && self.graph.library.plugins.len() > 1;
        let is_named = self.phrase.holder().is_some_and(|it| self.is_title(it));
        let sign = if is_named { Sign::Name } else { Sign::Page };
        Some((page, if is_stray || is_one_of_several { Sign::Stray } else { sign }))
    }

    pub(super) fn text(&self, tokens: &[Token]) -> &str {
        let span =
            tokens.first().zip(tokens.last()).map(|(first, last)| first.start..last.span().end);
        self.file.doc.slice(&span.unwrap_or(0..0))
    }

    /// Whether the words leave the count to the page's subject.
    pub(super) fn is_ours(&self, tokens: &[Token]) -> bool {
        tokens.iter().all(|token| is_general(token.text)) || self.is_title(tokens)
    }

    /// Whether the words are what the page's title opens with.
    fn is_title(&self, tokens: &[Token]) -> bool {
        let (doc, name) = (&self.file.doc, slug(self.text(tokens)) + "-");
        let is_opened = |title: &Heading| {
            title.level == 1 && (slug(doc.slice(&title.text)) + "-").starts_with(&name)
        };
        paths::name(&self.file.path).eq_ignore_ascii_case("README.md")
            && doc.markdown().headings.first().is_some_and(is_opened)
    }

    fn heading_level(&self) -> Option<usize> {
        Some(self.file.doc.markdown().heading_at(self.count.span.start)?.level)
    }

    /// Whether the heading at `start` is the nearest over a count that is in no heading itself.
    fn is_under(&self, start: usize) -> bool {
        let nearest = self.file.doc.markdown().headings_over(self.count.span.start).next();
        nearest.is_some_and(|it| it.span.start == start) || self.heading_level().is_some()
    }

    /// A count in an entry of `plugins` is about that plugin, which may live elsewhere.
    fn in_manifest(&self) -> Option<(Owner, Sign)> {
        let (file, groups) = (self.file, self.graph.groups());
        let root = file.doc.json().ok()?;
        let entries = root.get("plugins").map_or(&[][..], |list| list.items());
        let offset = self.count.span.start;
        let entry = entries[..entries.partition_point(|it| it.span.start <= offset)].last();
        let Some(entry) = entry.filter(|entry| entry.span.contains(&offset)) else {
            return Some((Owner::Folder(crate::graph::plugins::holder(file).into()), Sign::Name));
        };
        entry.get("source")?.text()?;
        Some((groups.named(&slug(entry.get("name")?.text()?))?.clone(), Sign::Name))
    }

    /// The folder at the end of `path`, which may start above the library or in a copy of it.
    fn in_tree(&self, path: &[&str]) -> Option<(Owner, Sign)> {
        let groups = self.graph.groups();
        let Owner::Folder(base) = groups.around(&self.file.path) else { return None };
        let tails = (0..path.len()).filter(|at| *at <= 1 || path[0].starts_with(['~', '.']));
        let joined =
            tails.flat_map(|at| [&*base, ""].map(|base| paths::join(base, &path[at..].join("/"))));
        let owner = joined.flatten().map(Owner::Folder).find(|owner| groups.is_owner(owner))?;
        Some((owner, Sign::Name))
    }

    fn in_sentence(&self) -> Option<(Owner, Sign)> {
        let phrase = &self.phrase;
        let title = (self.sentence.block.kind == BlockKind::Heading).then_some(phrase.before);
        let places = [
            Some(self.adjectives()),
            Some(phrase.owner()),
            phrase.holder(),
            Some(phrase.plugin()),
            Some(phrase.label()),
            title,
        ];
        places.into_iter().flatten().find_map(|tokens| self.named_in(self.text(tokens)))
    }

    /// The group that the cells of its row name, or else its column's header.
    fn in_row(&self) -> Option<(Owner, Sign)> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(self.count.span.start)?;
        // A cell of prose is about the cells before it. A bare number is about its whole row.
        let reach = if self.count.shape == Shape::Column { row.cells.len() } else { column };
        let cells = || row.cells.iter().zip(&table.header.cells).take(reach);
        let labels = cells().map(|(cell, _)| cell).chain(table.header.cells.get(column));
        let named = labels.filter_map(|cell| self.named_in(doc.slice(cell)));
        named.min_by_key(|(_, sign)| *sign != Sign::Name).or_else(|| {
            let (cell, _) =
                cells().find(|(_, header)| is_any(bare(doc.slice(header)), &["phase"]))?;
            let (number, ..) = phase_label(doc.slice(cell)).filter(|label| label.2.is_empty())?;
            Some(self.of_phase(number, false))
        })
    }

    /// Whether it stands in a row about something else, or in one that compares several.
    fn is_in_foreign_row(&self) -> bool {
        let doc = &self.file.doc;
        let Some((table, row, column)) = doc.markdown().cell_at(self.count.span.start) else {
            return false;
        };
        let label = doc.slice(&row.cells[0]);
        let is_plain = |cell: &Span| is_general(doc.slice(cell));
        match Thing::titled(label) {
            Some(_) => !is_plain(&table.header.cells[column]),
            None => column == 0 || !is_total_label(label),
        }
    }

    /// The one group that `text`, a slice of the file, names.
    fn named_in(&self, text: &str) -> Option<(Owner, Sign)> {
        if !text.contains(char::is_alphanumeric) {
            return None;
        }
        match self.phases_in(text)[..] {
            [(number, is_proven)] if !is_council(text) => Some(self.of_phase(number, is_proven)),
            [] if is_council(text) && self.graph.groups().is_owner(&Owner::Council) => {
                Some((Owner::Council, Sign::Name))
            }
            [] => Some((self.folder_in(text)?.clone(), Sign::Name)),
            _ => None,
        }
    }

    /// A plugin or folder whose name is all of `text`, or is called a plugin.
    fn folder_in(&self, text: &str) -> Option<&Owner> {
        let title = slug(text.split(['(', ']']).next()?);
        let name = title.trim_start_matches("the-");
        let name = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let short = name.trim_end_matches("-plugin").trim_end_matches("-skills");
        [&title, name, short].into_iter().find_map(|name| self.graph.groups().named(name))
    }

    /// The phases that `text` names, and whether by more than their numbers.
    fn phases_in(&self, text: &str) -> Vec<(i32, bool)> {
        let phases = &self.graph.library.phases;
        if phases.is_empty() {
            return Vec::new();
        }
        let span = self.file.doc.span_of(text);
        let inside = starting_in(self.graph.phases(self.file), &span, |phase| &phase.span);
        let meant = inside.iter().filter(|it| it.id.is_none()).filter_map(|it| match &it.meaning {
            Meaning::Proven(proof) => Some((proof.phase, true)),
            Meaning::Bare => Some((it.number, false)),
            Meaning::Foreign => None,
        });
        let mut found: Vec<(i32, bool)> = meant.collect();
        // A name goes before a number that nothing proves.
        if found.iter().all(|(_, is_proven)| !is_proven) {
            let plain = |text: &str| format!("-{}-", slug(text)).replace("-and-", "-");
            let is_short =
                words(text).filter(|(_, it)| it.starts_with(char::is_alphabetic)).count() <= 3;
            let label = plain(text);
            let is_named =
                |name: &String| (is_short || name.contains(' ')) && label.contains(&plain(name));
            let named = phases.all.iter().filter(|phase| phase.name.as_ref().is_some_and(is_named));
            let named: Vec<_> = named.map(|phase| (phase.number, true)).collect();
            found = if named.is_empty() { found } else { named };
        }
        found.dedup_by_key(|(number, _)| *number);
        found
    }

    /// After a renumbering, or if the count is well off and fits another phase, it may be the phase's
    /// number that is stale.
    fn of_phase(&self, number: i32, is_proven: bool) -> (Owner, Sign) {
        let group = |number| self.graph.groups().of(&Owner::Phase(number), Thing::Skill);
        let size = |number| group(number).map_or(0, |group| group.sizes[0]);
        let (stated, mut phases) = (self.count.value, self.graph.library.phases.all.iter());
        let is_sound = is_proven
            || self.graph.shift().is_none()
                && (size(number).abs_diff(stated) <= 1
                    || phases.all(|it| size(it.number) != stated));
        (Owner::Phase(number), if is_sound { Sign::Name } else { Sign::Number })
    }
}
