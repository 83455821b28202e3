//! What shows that a word which resolves to nothing was meant as a name, and how surely.

use super::learn::Open;
use super::{Dead, Learned, Part, Sign};
use crate::client;
use crate::english::names::is_adjective;
use crate::graph::Certainty::{self, Certain, Likely, Possible};
use crate::graph::names::slots::{Place, Tallies, Tally, places};
use crate::graph::names::{Form, Search, fits};
use crate::graph::{Noun, SkillNumber, SymbolId};
use crate::summary::names::{self, Name, Written, is_compound};
use crate::syntax::Context;
use crate::workspace::Kind;

type Verdict = Option<(Noun, Sign, Certainty)>;

impl<'a> Learned<'a> {
    /// The places that still hold a name which history knows to be gone.
    pub(super) fn buried(&self, part: &Part, search: &Search) -> impl Iterator<Item = Dead> {
        let doc = &*part.file.doc;
        let keyed = if self.gone.is_empty() { Vec::new() } else { names::keyed(part.file) };
        search.spans(&doc.text).into_iter().filter_map(move |span| {
            let known = keyed.iter().find(|name| name.span == span).cloned();
            let name = known.unwrap_or_else(|| Written::at(&doc.text, span));
            let word = doc.slice(&name.span);
            let index = self.gone[word];
            let library = self.graph.library;
            // A marketplace's entry may outlast the folder that it offers.
            let lives_on = |id: &SymbolId| {
                let symbol = library.symbol(*id);
                fits(&name, symbol.kind)
                    && (symbol.home.is_empty() || library.listing.exists(&symbol.home))
            };
            let is_foreign = name.prefix.as_ref().is_some_and(|prefix| {
                !library.plugins.is_empty() && part.scope.plugin(doc.slice(prefix)).is_none()
            });
            let certainty = match name.form {
                _ if part.scope.namesakes(doc, &name).iter().any(lives_on) => return None,
                Form::Declaration | Form::Address => return None,
                Form::Path if name.expects.is_none() => return None,
                Form::Bare if name.expects.is_none() && !is_compound(word) => return None,
                _ if is_foreign => Possible,
                Form::Bare if name.expects.is_none() && SkillNumber::of_folder(word).is_none() => {
                    Likely
                }
                Form::Code | Form::Bold | Form::Label
                    if name.expects.is_none() && !is_compound(word) =>
                {
                    if name.is_invoked(&doc.text) || names::is_entry(&doc.text, &name) {
                        Likely
                    } else {
                        Possible
                    }
                }
                _ => Certain,
            };
            Some(dead(part, name, (self.graph.gone[index].kind, Sign::Gone(index), certainty)))
        })
    }

    pub(super) fn judge(
        &self,
        part: &Part<'a>,
        lists: &Tallies,
        (name, found): Open,
    ) -> Option<Dead> {
        let written = &name.written;
        let verdict = match written.form {
            Form::Declaration | Form::Address => None,
            _ if !found.is_empty() => self.misnamed(part, written, &found),
            _ => (self.renumbered(part, written))
                .or_else(|| self.qualified(part, written))
                .or_else(|| {
                    let verdicts = [self.by_form(part, written), self.by_slot(part, lists, name)];
                    verdicts.into_iter().flatten().rev().max_by_key(|verdict| verdict.2)
                }),
        };
        verdict.map(|verdict| dead(part, written.clone(), verdict))
    }

    /// A name that exists, though not under this key or this prefix.
    fn misnamed(&self, part: &Part, name: &Written, found: &[SymbolId]) -> Verdict {
        let (library, doc) = (self.graph.library, &part.file.doc);
        let word = doc.slice(&name.span);
        let prefix = name.prefix.as_ref().map(|prefix| doc.slice(prefix));
        let is_ours = prefix.map(|prefix| part.scope.plugin(prefix).is_some());
        let fitting = || found.iter().copied().filter(|id| fits(name, library.symbol(*id).kind));
        let Some(id) = fitting().find(|id| library.symbol(*id).name == word).or(fitting().next())
        else {
            let is_sure = name.form == Form::Key
                && is_ours != Some(false)
                && (name.is_argument(&doc.text) || name.span.start < doc.frontmatter().body_start);
            let is_built_in = client::is_built_in_agent(word) || client::is_built_in_command(word);
            let certainty = if is_ours.is_some() { Certain } else { Likely };
            return (is_sure && !is_built_in).then_some((
                name.expects?,
                Sign::Misplaced(found[0]),
                certainty,
            ));
        };
        let symbol = library.symbol(id);
        let is_for_claude = library.file(symbol.sites[0]).client == client::Client::Claude;
        let is_plugins = symbol.plugin.is_some()
            && is_for_claude
            && !library.file(symbol.sites[0]).path.starts_with('.');
        let is_dispatched = symbol.kind == Noun::Agent && name.expects == Some(Noun::Agent);
        match is_ours {
            Some(false) => {
                let tally = self.pooled.get(&Place::Prefix(prefix?))?;
                let known = part.scope.reference(doc, Some(part.file), name)?.certainty > Possible;
                let is_sure = (is_compound(word) && name.is_slashed
                    || name.form == Form::Key && name.is_argument(&doc.text) && is_compound(word))
                    && tally.is_all_live();
                (is_plugins && !known && is_sure).then_some((
                    symbol.kind,
                    Sign::Misprefixed(id),
                    Likely,
                ))
            }
            _ if is_dispatched && is_for_claude && symbol.name != word => Some((
                Noun::Agent,
                Sign::FileName(id),
                if is_ours.is_some() { Certain } else { Likely },
            )),
            // Agents that are copied out of their plugin go by the bare name, so the frontmatter
            // alone is sure.
            None if is_dispatched && is_plugins => {
                let is_read = name.span.start < doc.frontmatter().body_start;
                Some((Noun::Agent, Sign::Unprefixed(id), if is_read { Likely } else { Possible }))
            }
            _ => None,
        }
    }

    fn renumbered(&self, part: &Part, name: &Written) -> Verdict {
        let (library, likeness) = (self.graph.library, self.graph.likeness());
        let word = likeness.is_numbered().then(|| part.file.doc.slice(&name.span))?;
        let skills = likeness.renumbered(word);
        let first = library.symbol(*skills.first()?);
        // `02-design` may as well be a folder of output, or "a 5-step" a turn of phrase.
        let is_slight = word.matches(['-', '_', '.']).count() == 1;
        let is_lone_folder = names::is_entry(&part.file.doc.text, name);
        match name.form {
            Form::Path if is_slight || !is_lone_folder => None,
            Form::Bare if is_slight => None,
            _ => {
                let is_one = skills.iter().all(|id| library.symbol(*id).name == first.name);
                Some((Noun::Skill, Sign::Renumbered(is_one.then_some(skills[0])), Certain))
            }
        }
    }

    /// After the name of one of the library's plugins, or a prefix that its commands have.
    fn qualified(&self, part: &Part, name: &Written) -> Verdict {
        let (library, doc) = (self.graph.library, &part.file.doc);
        let prefix = doc.slice(name.prefix.as_ref()?);
        let tally = self.pooled.get(&Place::Prefix(prefix));
        let is_called = name.is_slashed || name.expects.is_some();
        let certainty = match part.scope.plugin(prefix) {
            Some(_) if is_called => Certain,
            Some(_) if tally.is_some_and(|tally| tally.model.is_some()) => Likely,
            None if name.is_slashed && self.is_own_prefix(tally?) => Likely,
            Some(_) => Possible,
            None => return None,
        };
        let kind = kind(name, tally.filter(|_| name.is_slashed));
        let mut namesakes = library.symbols_named(doc.slice(&name.span)).iter().take(8);
        let elsewhere = namesakes.find(|id| library.symbol(**id).kind != Noun::Plugin);
        Some((kind, elsewhere.map_or(Sign::Form, |id| Sign::Misplaced(*id)), certainty))
    }

    fn is_own_prefix(&self, tally: &Tally) -> bool {
        let is_certain = |(at, _): &(crate::workspace::Location, Noun)| {
            let names = self.graph.names(self.graph.library.file(at.file));
            let found = names.binary_search_by_key(&at.span.start, |name| name.span.start);
            found.is_ok_and(|found| names[found].certainty > Possible)
        };
        tally.holds_names(2) && tally.model.as_ref().is_some_and(is_certain)
    }

    fn by_form(&self, part: &Part, name: &Written) -> Verdict {
        let is_plain = !name.is_slashed && name.expects.is_none();
        let has_phases = !self.graph.library.phases.is_empty();
        if name.prefix.is_some() || name.form == Form::Label || is_plain && !has_phases {
            return None;
        }
        let (text, word) = (&part.file.doc.text, part.file.doc.slice(&name.span));
        // `/plug-x` for `/plug:x`.
        let is_misjoined = name.is_slashed
            && word.match_indices('-').any(|(at, _)| {
                let home = part.scope.plugin(&word[..at]);
                let mut named = self.graph.library.symbols_named(&word[at + 1..]).iter();
                named.any(|id| Some(&*self.graph.library.symbol(*id).home) == home)
            });
        let is_numbered = has_phases
            && matches!(name.form, Form::Code | Form::Slash)
            && SkillNumber::of_folder(word).is_some_and(|(_, _, rest)| rest.contains('-'));
        // `/sort-and-file` for `/sort-file`.
        let is_padded = name.is_slashed
            && match word.split('-').collect::<Vec<_>>()[..] {
                [first, _, last] => {
                    !self.graph.library.symbols_named(&format!("{first}-{last}")).is_empty()
                }
                _ => false,
            };
        if is_misjoined || is_numbered || is_padded {
            return Some((kind(name, None), Sign::Form, Likely));
        }
        let noun = name.expects.filter(|noun| *noun != Noun::Plugin)?;
        let is_sure = match name.form {
            // Paths are for broken-link.
            Form::Path => return None,
            Form::Bare if is_adjective(word) => return None,
            // Without "the", the word says what sort of agent.
            Form::Bare if noun == Noun::Agent && !name.is_definite(text) => false,
            Form::Bare => word.contains('-') && name.is_invoked(text),
            Form::Key if name.span.start < part.file.doc.frontmatter().body_start => true,
            Form::Key if !name.is_argument(text) => {
                word.contains('-') && text[name.span.end..].starts_with('`')
            }
            _ => word.contains('-'),
        };
        Some((noun, Sign::Form, if is_sure { Likely } else { Possible }))
    }

    fn by_slot(&self, part: &Part<'a>, lists: &Tallies, name: &Name) -> Verdict {
        let written = &name.written;
        if written.prefix.is_some() || written.form == Form::Label {
            return None;
        }
        let tally = |place: &Place<'a>| lists.get(place).or(self.pooled.get(place));
        let list = name.slot.and_then(|slot| lists.get(&Place::List(slot.list?)));
        if list.is_some_and(Tally::holds_others) {
            return None;
        }
        let is_titled = name.slot.is_some_and(|slot| slot.holds.is_some());
        let holds = |place: &Place, tally: &Tally| match place {
            Place::List(_) => tally.holds_names(if is_titled { 2 } else { 3 }),
            Place::Title(_) => tally.holds_names(3) && (is_titled || tally.has_compounds(6)),
            Place::Family(_) => tally.holds_names(2),
            _ => tally.holds_names(6),
        };
        let (place, holding) = places(part.file, name)
            .find_map(|place| Some((place, tally(&place).filter(|it| holds(&place, it))?)))?;
        let word = part.file.doc.slice(&written.span);
        let is_sure = match place {
            // In plain prose `/word` is as often a route.
            Place::List(_) => {
                word.contains('-')
                    || written.is_slashed
                        && (is_titled
                            || part.file.doc.context(written.span.start) != Context::Prose
                            || names::is_entry(&part.file.doc.text, written))
            }
            Place::Title(_) => {
                word.contains('-') && (is_titled || list.is_none_or(|it| it.model.is_some()))
            }
            Place::Family(_) => true,
            _ => false,
        };
        let (model, noun) = holding.model.clone()?;
        // A list of plugins is free to name those that live elsewhere.
        let is_sure = is_sure && (noun != Noun::Plugin || is_titled);
        // A skill may brief a subagent of its own, in a row beside those that are defined.
        let is_briefed = noun == Noun::Agent
            && matches!(part.file.kind, Kind::Skill | Kind::Command)
            && part.file.doc.markdown().cell_at(written.span.start).is_some();
        let is_sure = is_sure && !is_briefed;
        Some((
            kind(written, Some(holding)),
            Sign::Slot(model),
            if is_sure { Likely } else { Possible },
        ))
    }
}

/// What the text calls it, or else what stands in the same place.
fn kind(name: &Written, tally: Option<&Tally>) -> Noun {
    let model =
        tally.and_then(|tally| Some(tally.model.as_ref()?.1)).filter(|kind| fits(name, *kind));
    let kind = name.expects.or(model).filter(|kind| *kind != Noun::Plugin);
    kind.unwrap_or(Noun::Skill)
}

fn dead(part: &Part, name: Written, (kind, sign, certainty): (Noun, Sign, Certainty)) -> Dead {
    Dead { at: part.file.at(name.span.clone()), name, kind, sign, certainty, doubt: None }
}
