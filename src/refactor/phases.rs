//! New text for phase numbers and dotted ids.

use rustc_hash::FxHashMap;

use super::entries::{Hit, marked_up};
use super::{Edit, Mapping, Reason, numbering, series};
use crate::graph::SkillNumber;
use crate::graph::phases::{Basis, Meaning, PhaseMention, Proof, Strength};
use crate::syntax::{BlockKind, Document, Span, Token};
use crate::wording::words;
use crate::workspace::File;

pub(super) fn edits(mapping: &Mapping, doc: &Document, found: &[PhaseMention]) -> Vec<Edit> {
    let judged = found.iter().zip(verdicts(doc, found));
    judged.filter_map(|(mention, reason)| edit(mapping, &doc.text, mention, reason)).collect()
}

/// The numbers that repeat that of a numbered skill: in its own title, and before its name.
pub(super) fn beside_names(mapping: &Mapping, file: &File, hits: &[Hit]) -> Vec<Edit> {
    let (doc, skills) = (&*file.doc, &mapping.library.skills);
    let edit = |skill: usize, token: &Token, reason| {
        let (name, new) = (&skills[skill].id, mapping.skill_name(skill, &skills[skill].id)?);
        let ((old, span), (number, new_span)) = (series::number_in(name)?, series::number_in(new)?);
        let digits = token.text.trim_end_matches(char::is_alphabetic);
        // It keeps its name's padding if it had that.
        let text =
            if digits == &name[span] { new[new_span].to_owned() } else { number.to_string() };
        (digits.parse() == Ok(old) && old != number && skills[skill].number.is_none())
            .then(|| Edit::new(token.start..token.start + digits.len(), text, reason))
    };
    let before_name = |hit: &Hit| {
        let start = marked_up(doc, &hit.span).start;
        let tokens = doc.tokens(&(doc.line_at(start).start..start));
        let mut tokens = tokens.iter().filter(|token| !token.is_mark());
        let is_row = doc.block_at(start).kind == BlockKind::Cell;
        let number = if is_row { tokens.next() } else { tokens.next_back() }?;
        let is_marker = !doc.block_at(start).span.contains(&number.start) && !is_row;
        edit(hit.skill, number, is_marker.then_some(Reason::Unproven))
    };
    let mut edits: Vec<Edit> = hits.iter().filter_map(before_name).collect();
    if let Some(skill) = file.skill.filter(|skill| skills[*skill].file == file.id) {
        let title = doc.markdown().headings.first().filter(|heading| heading.level == 1);
        let tokens = title.map(|heading| doc.tokens(&heading.text)).unwrap_or_default();
        edits.extend(
            tokens.iter().filter(|it| !it.is_mark()).take(2).find_map(|it| edit(skill, it, None)),
        );
        let root = &doc.frontmatter().root;
        let facts =
            root.entries().iter().chain(root.get("metadata").map_or(&[][..], |it| it.entries()));
        for (_, value) in facts {
            if let [token] = doc.tokens(&value.inner_span())[..] {
                edits.extend(edit(skill, &token, Some(Reason::Unproven)));
            }
        }
    }
    edits
}

/// Why each mention is not rewritten. The mentions of one list get one verdict, since a list that
/// is renumbered in part is wrong either way.
fn verdicts(doc: &Document, found: &[PhaseMention]) -> Vec<Option<Reason>> {
    let own = |mention: &PhaseMention| match &mention.meaning {
        Meaning::Proven(proof) if proof.phase == mention.number => None,
        Meaning::Foreign => Some(Reason::OtherNumber),
        _ => Some(Reason::Unproven),
    };
    let mut verdicts: Vec<_> = found.iter().map(own).collect();
    if verdicts.iter().all(Option::is_none) || verdicts.iter().all(Option::is_some) {
        return verdicts;
    }
    let mut lists: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, mention) in found.iter().enumerate().filter(|(_, it)| it.contradiction().is_none())
    {
        let (list, lead) = list_of(doc, &mention.span);
        lists.entry((list, lead, mention.id.is_some())).or_default().push(index);
    }
    for ((_, lead, _), members) in lists {
        let count = |verdict| members.iter().filter(|it| verdicts[**it] == verdict).count();
        let is_certain = |index: &usize| matches!(&found[*index].meaning, Meaning::Proven(proof) if proof.strength == Strength::Certain);
        let (proven, foreign) = (count(None), count(Some(Reason::OtherNumber)));
        if proven == 0 || lead.is_none() && (members.len() < 3 || foreign > 0) {
            continue;
        }
        let holds = proven > foreign || members.iter().any(is_certain);
        members.iter().for_each(|it| verdicts[*it] = (!holds).then_some(Reason::Unproven));
    }
    verdicts
}

/// Where the list starts whose entry `span` opens, and the word before it. Elsewhere, its sentence.
fn list_of<'a>(doc: &'a Document, span: &Span) -> ((u8, usize), Option<&'a str>) {
    let (markdown, block) = (doc.markdown(), doc.block_at(span.start));
    let list = || match block.kind {
        BlockKind::Cell => {
            markdown.cell_at(span.start).map(|(table, _, column)| (0, table.span.start + column))
        }
        BlockKind::Heading => markdown
            .heading_at(span.start)
            .map(|it| (it.level as u8, it.parent.map_or(0, |at| at + 1))),
        BlockKind::Paragraph => {
            let item = markdown.paragraph_at(span.start)?.item;
            Some((0, item.map_or(block.span.start, |item| markdown.items[item].list)))
        }
        BlockKind::Line => Some((0, markdown.code_block_at(span.start)?.span.start)),
        BlockKind::Scalar => None,
    };
    let lead =
        &doc.text[doc.line_at(span.start).start.max(block.span.start).min(span.start)..span.start];
    let mut lead = words(lead).map(|(_, word)| word);
    match (lead.next(), lead.next(), list()) {
        (word, None, Some(list)) => (list, Some(word.unwrap_or_default())),
        _ => ((u8::MAX, doc.sentence_at(span.start).span.start), None),
    }
}

fn edit(
    mapping: &Mapping,
    text: &str,
    mention: &PhaseMention,
    reason: Option<Reason>,
) -> Option<Edit> {
    let proof = match &mention.meaning {
        Meaning::Proven(proof) if proof.phase == mention.number => Some(proof),
        _ => None,
    };
    if reason == Some(Reason::OtherNumber) {
        mapping.library.phases.get(mention.number)?;
    }
    let id = mention
        .id
        .as_ref()
        .and_then(|span| Some((span, SkillNumber::parse(&text[span.clone()], b".")?.0)));
    if let Some((span, old)) = id {
        if let Some(new) = mapping.new_id(&old) {
            let keeps_place = *new == SkillNumber { phase: new.phase, ..old };
            return Some(match new.phase.filter(|_| keeps_place) {
                Some(phase) => Edit::new(mention.span.clone(), phase, reason),
                None => Edit::new(span.clone(), new, reason),
            });
        }
        if mapping.is_gone_id(&old) && reason != Some(Reason::OtherNumber) {
            return Some(Edit::remark(span.clone(), Reason::Reword));
        }
    }
    let phase = proof
        .and_then(|proof| by_skill(mapping, proof))
        .unwrap_or(mapping.phases.apply(mention.number));
    let spelt = numbering::spell(&text[mention.span.clone()], phase);
    (phase != mention.number).then(|| Edit::new(mention.span.clone(), spelt, reason))
}

/// The new phase of the skill whose phase is meant, which a new name may move alone.
fn by_skill(mapping: &Mapping, proof: &Proof) -> Option<i32> {
    let library = mapping.library;
    let declared = || {
        let index =
            library.file(proof.at.file).skill.filter(|_| proof.basis == Basis::Declaration)?;
        (library.skills[index].phase.as_ref()?.at == proof.at).then_some(index)
    };
    mapping.own_phase(proof.skill.or_else(declared)?)
}
