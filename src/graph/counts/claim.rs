//! How surely a number means all of its group, and whether it can be corrected alone.

use rustc_hash::FxHashSet;

use super::owner::Sign;
use super::{Counted, Place};
use crate::english::counts::{Claim, is_neutral, is_total_label};
use crate::english::numbers;
use crate::english::quantities::is_plural;
use crate::graph::groups::{Group, Owner, Thing};
use crate::graph::{Certainty, SymbolId};
use crate::paths;
use crate::summary::counts::Shape;
use crate::summary::{tallies, trees};
use crate::syntax::{BlockKind, Span, Token};
use crate::wording::{has_any, is_any, words};
use crate::workspace::Kind;

/// The pages that people keep true.
const FRONT_PAGES: &[&str] =
    &["README", "CLAUDE", "AGENTS", "GEMINI", "SKILL", "SKILLS", "CATALOG", "index"];

pub(super) fn resolve<'g>(place: &Place<'g, '_, '_>) -> Option<Counted<'g>> {
    let (count, groups) = (place.count, place.graph.groups());
    let (owner, sign) = place.owner()?;
    let plugin = place.main_plugin(&owner, sign);
    let (is_guessed, owner) = (plugin.is_some(), plugin.cloned().unwrap_or(owner));
    let group = groups.of(&owner, count.thing)?;
    let is_prose = matches!(count.shape, Shape::Leading | Shape::Compound);
    let is_phased = owner.is_phased();
    // "Three Phase 1 skills" names its group where others have an adjective.
    let is_named_there =
        is_phased && place.phrase.label().is_empty() && place.phrase.holder().is_none();
    let adjectives = if is_named_there && place.names_phase() { &[] } else { place.adjectives() };
    if is_prose && place.phrase.is_partial(count.thing, adjectives) {
        return None;
    }
    let is_plain =
        adjectives.iter().all(|word| is_neutral(word.text) || place.fits_all(group, word));
    let claim = place.claim(sign, is_phased);
    let certainty = match claim {
        _ if sign == Sign::Stray || !is_plain && place.picks_some(group, adjectives) => {
            Certainty::Possible
        }
        _ if place.file.kind != Kind::Document
            && place.file.is_markdown()
            && !place.looks_inward(sign) =>
        {
            return None;
        }
        Claim::Total if count.value == 1 && place.file.kind != Kind::Document => {
            Certainty::Possible
        }
        Claim::Total if is_plain && !matches!(sign, Sign::Section | Sign::Number) => {
            Certainty::Certain
        }
        Claim::Total => Certainty::Likely,
        Claim::Likely if is_plain && !is_phased && place.is_telling(sign) => Certainty::Likely,
        _ => Certainty::Possible,
    };
    let whole = groups.of(&Owner::library(), count.thing);
    let mut also: Vec<usize> =
        whole.iter().flat_map(|whole| whole.sizes.iter().take(2)).copied().collect();
    if let Owner::Folder(folder) = &owner {
        // A label may name a plugin after one of its folders.
        let plugin =
            place.graph.library.plugin_of(folder).map(|it| Owner::Folder(it.folder.clone()));
        also.extend(plugin.and_then(|it| Some(groups.of(&it, count.thing)?.sizes[0])));
    }
    if is_phased && place.file.skill.is_some() {
        // A skill may count the others of its phase.
        also.push(group.sizes[0] - 1);
    }
    if count.thing == Thing::Skill && place.phrase.is_by_phase() {
        also.push(place.graph.library.skills.iter().filter(|skill| skill.phase.is_some()).count());
    }
    // Where the sentence also gives the real number, this one is of something else.
    let is_real = |token: &Token| {
        numbers::parse(token.text) == Some(group.sizes[0]) && token.start != count.span.start
    };
    let is_beside_real = is_prose
        && place.phrase.company.is_empty()
        && !is_phased
        && count.thing != Thing::Phase
        && place.sentence.tokens.iter().any(is_real);
    let is_sure =
        certainty == Certainty::Certain || count.thing == Thing::Phase && claim >= Claim::Likely;
    let noun = (count.shape == Shape::Leading).then(|| count.phrase.clone());
    Some(Counted {
        span: count.span.clone(),
        value: count.value,
        thing: count.thing,
        certainty: if is_beside_real { Certainty::Possible } else { certainty },
        is_closed: is_sure && !is_guessed && is_plain && place.is_closed(sign, group),
        owner,
        group,
        also,
        noun,
    })
}

impl<'s> Place<'_, '_, 's> {
    /// The words between the number and its noun.
    pub(super) fn adjectives(&self) -> &'s [Token<'s>] {
        let after = self.sentence.after(&self.count.span);
        let inside =
            after.iter().take_while(|word| word.span().end < self.count.phrase.end).count();
        &after[..inside]
    }

    /// The plugin that has most of the library's things, if the number is nearer to its size and
    /// nothing says that all are meant.
    fn main_plugin(&self, owner: &Owner, sign: Sign) -> Option<&Owner> {
        let (groups, thing) = (self.graph.groups(), self.count.thing);
        let distance = |owner| Some(groups.of(owner, thing)?.sizes[0].abs_diff(self.count.value));
        let is_open =
            *owner == Owner::library() && sign <= Sign::Page && self.phrase.whole().is_none();
        groups.main_plugin(thing).filter(|plugin| is_open && distance(plugin) < distance(owner))
    }

    fn claim(&self, sign: Sign, is_phased: bool) -> Claim {
        let (count, phrase) = (self.count, &self.phrase);
        let is_in_tree = self.sentence.block.kind == BlockKind::Line && sign == Sign::Name;
        let is_named = sign >= Sign::Section;
        match count.shape {
            Shape::Leading | Shape::Trailing if is_in_tree && !is_phased => Claim::Total,
            Shape::Leading => {
                let is_title =
                    self.sentence.block.kind == BlockKind::Heading && self.is_ours(phrase.before);
                let is_title = is_title || self.is_opening() && phrase.is_bare();
                let is_in_cell = self.sentence.block.kind == BlockKind::Cell;
                phrase.claim(
                    count.thing,
                    count.value,
                    is_named || is_title && self.is_front() || is_in_cell,
                )
            }
            Shape::Compound => phrase.compound_claim(count.thing),
            Shape::Trailing if !is_named && !self.is_ours(phrase.before_in_field()) => Claim::Vague,
            Shape::Trailing | Shape::Row if !is_named && !self.is_front() => Claim::Likely,
            _ => Claim::Total,
        }
    }

    /// A skill mostly speaks of its user's world, in which there are other skills and phases.
    fn looks_inward(&self, sign: Sign) -> bool {
        let is_fenced = self.file.doc.markdown().code_block_at(self.count.span.start).is_some();
        let is_placed = !self.graph.library.phases.is_empty()
            && (sign >= Sign::Number || self.count.shape == Shape::Position);
        let is_whole = self.phrase.whole().is_some()
            && self.graph.library.phases.taxonomy.is_some()
            || self.phrase.is_inward() && self.count.thing == Thing::Skill;
        !is_fenced && (is_placed || is_whole)
    }

    /// Whether the place makes up for a wording that is only likely.
    fn is_telling(&self, sign: Sign) -> bool {
        let is_census = !self.phrase.company.is_empty();
        match sign {
            Sign::Page => self.is_front() || is_census || self.count.thing == Thing::Phase,
            _ => sign == Sign::Name || is_census,
        }
    }

    /// Whether it stands above the first section of its page.
    pub(super) fn is_opening(&self) -> bool {
        self.file.is_markdown()
            && self.file.doc.markdown().headings_over(self.count.span.start).all(|it| it.level == 1)
    }

    fn is_front(&self) -> bool {
        let stem = paths::name(&self.file.path).split('.').next().unwrap_or_default();
        !self.file.is_markdown() || self.file.kind == Kind::Document && is_any(stem, FRONT_PAGES)
    }

    fn names_phase(&self) -> bool {
        let (text, phases) = (self.text(self.adjectives()), &self.graph.library.phases.all);
        has_any(text, &["phase", "council"]) && words(text).count() <= 2
            || phases.iter().any(|phase| phase.name.as_deref() == Some(text))
    }

    /// How many of a sample of the members use `word` of themselves, and the size of that sample.
    fn users(&self, group: &Group, word: &Token) -> (usize, usize) {
        let library = self.graph.library;
        let sample = group.members.iter().step_by(group.members.len() / 40 + 1);
        let using = sample.clone().map(|id| library.symbol(*id)).filter(|symbol| {
            let file = library.file(symbol.sites[0]);
            let description = file.doc.field("description").and_then(|it| it.text());
            [Some(&*file.path), description]
                .iter()
                .flatten()
                .any(|text| has_any(text, &[word.text]))
        });
        (using.count(), sample.count())
    }

    /// Whether an adjective is the subject of the whole group, so that it singles none out.
    fn fits_all(&self, group: &Group, word: &Token) -> bool {
        let (library, (using, all)) = (self.graph.library, self.users(group, word));
        let plugin = group.members.first().and_then(|id| library.symbol(*id).plugin);
        let is_sole = library.plugins.len() == 1 || !self.file.is_markdown();
        using * 3 > all * 2
            || is_sole && plugin.is_some_and(|it| has_any(&library.plugins[it].name, &[word.text]))
    }

    /// Whether about as many members as are counted go by one of the adjectives.
    fn picks_some(&self, group: &Group, adjectives: &[Token]) -> bool {
        self.count.value < group.sizes[0]
            && adjectives.iter().filter(|word| !is_neutral(word.text)).any(|word| {
                let (using, all) = self.users(group, word);
                using * group.sizes[0] * 2 >= self.count.value * all
            })
    }

    /// Only these shapes are known to be true once their number is.
    fn is_closed(&self, sign: Sign, group: &Group) -> bool {
        let (count, phrase) = (self.count, &self.phrase);
        let is_shaped = match count.shape {
            Shape::Field | Shape::Position | Shape::Column | Shape::Row | Shape::Title => true,
            Shape::Trailing | Shape::Compound => !phrase.has_members(),
            Shape::Leading => phrase.is_closed(),
        };
        let is_placed = self.is_front()
            || sign == Sign::Name
            || phrase.whole().is_some()
            || matches!(count.thing, Thing::Phase);
        let is_measured = count.shape != Shape::Field && phrase.has_measure();
        is_shaped
            && is_placed
            && !is_measured
            && !self.has_parts(group.sizes[0])
            && !self.is_installed()
            && !self.omits_some(group)
    }

    /// Whether it stands in the tree of a home folder, to which an installer may copy only some.
    fn is_installed(&self) -> bool {
        let path = trees::folder_at(&self.file.doc, self.count.span.start);
        path.is_some_and(|path| path.first().is_some_and(|top| top.starts_with('~')))
    }

    /// Whether the sentence says how its members are set out, and the page then leaves some out.
    fn omits_some(&self, group: &Group) -> bool {
        let names = || self.graph.names(self.file).iter().map(|name| name.to);
        let is_member = |id: &SymbolId| group.members.binary_search(id).is_ok();
        self.file.is_markdown()
            && self.count.shape == Shape::Leading
            && self.phrase.is_set_out()
            && names().filter(is_member).collect::<FxHashSet<_>>().len() < group.sizes[0]
            && names().any(|id| is_member(&id))
    }

    /// Whether members or parts stand beside it, which the real number would then contradict.
    fn has_parts(&self, real: usize) -> bool {
        let (doc, block, value) = (&self.file.doc, &self.sentence.block, self.count.value);
        let (markdown, offset) = (doc.markdown(), self.count.span.start);
        if !self.file.is_markdown() || self.count.shape == Shape::Field {
            return false;
        }
        if trees::has_children(doc, offset) {
            return true;
        }
        if let Some((table, row, column)) = markdown.cell_at(offset) {
            let is_measure = |(cell, header): (&Span, &Span)| {
                let header = doc.slice(header);
                doc.slice(cell)
                    .trim_start_matches(['*', '~'])
                    .starts_with(|c: char| c.is_ascii_digit())
                    && Thing::titled(header).is_none()
                    && !has_any(header, &["phase", "version"])
            };
            let others = row.cells.iter().zip(&table.header.cells).enumerate().skip(1);
            if others.filter(|(at, _)| *at != column).any(|(_, cell)| is_measure(cell)) {
                return true;
            }
            let lists_as_many =
                |cell: &_| value > 1 && doc.slice(cell).split(", ").count() == value;
            let above = table.rows.iter().filter(|other| other.span.start < row.span.start);
            let parts = || {
                above.filter_map(|it| {
                    numbers::parse(crate::wording::bare(doc.slice(&it.cells[column])))
                })
            };
            return row.cells.iter().any(lists_as_many)
                || is_total_label(doc.slice(&row.cells[0])) && parts().sum::<usize>() != real;
        }
        // A total just below a table speaks for its rows.
        let above = &markdown.tables[..markdown.tables.partition_point(|it| it.span.end <= offset)];
        let is_below_table = above.last().is_some_and(|table| {
            doc.text.get(table.span.end..block.span.start).is_some_and(|gap| gap.trim().is_empty())
        });
        if is_below_table && self.sentence.tokens.first().is_some_and(|it| is_total_label(it.text))
        {
            let table = &above[above.len() - 1];
            let sum = |column: usize| {
                let cells = table.rows.iter().map(|row| doc.slice(&row.cells[column]));
                cells.filter_map(|cell| numbers::parse(crate::wording::bare(cell))).sum::<usize>()
            };
            return table.rows.len() != real
                && (0..table.header.cells.len()).all(|it| sum(it) != real);
        }
        let entries = match markdown.heading_at(offset) {
            Some(heading) if heading.level > 1 => tallies::under(doc, heading),
            _ => tallies::after(doc, &block.span),
        };
        let is_lead = block.kind == BlockKind::Heading || doc.slice(&block.span).ends_with(':');
        let is_contradicted = entries.is_some_and(|entries| {
            entries.sizes[0] == value || is_lead && !entries.sizes.contains(&real)
        });
        let later = doc.tokens(
            &(self.count.phrase.end
                ..doc
                    .text
                    .floor_char_boundary(block.span.end.min(offset + 600))
                    .max(self.count.phrase.end)),
        );
        let mut sums =
            later.iter().filter_map(|it| numbers::parse(it.text)).scan(0, |sum, part| {
                *sum += part;
                Some(*sum)
            });
        // "Take all four" would be left behind, since it names nothing that is counted.
        let counts = self.graph.library.summary(self.file).counts(self.file);
        let is_repeated = later.iter().enumerate().any(|(at, number)| {
            numbers::parse(number.text) == Some(value)
                && !later.get(at + 1).is_some_and(is_plural)
                && counts.binary_search_by_key(&number.start, |count| count.span.start).is_err()
        });
        is_contradicted || is_repeated || sums.next().is_some() && sums.any(|sum| sum == value)
    }
}
