use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::generated::catalog;
use crate::graph::Graph;
use crate::graph::links::{Dead, DeadAnchor, LinkMention};
use crate::graph::phases::Meaning;
use crate::graph::sections::DeadSection;
use crate::wording::composed;
use crate::workspace::File;

pub const RULE: Rule = rule!("broken-link", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_checked_markdown() {
        return;
    }
    let mut found: Vec<Finding> =
        graph.dead_links(file).into_iter().map(|dead| missing(graph, file, dead)).collect();
    found.extend(graph.claims(file).iter().filter_map(|link| ignored(graph, file, link)));
    found.extend(graph.dead_anchors(file).into_iter().filter_map(|dead| anchor(graph, file, dead)));
    found.extend(graph.dead_sections(file).into_iter().map(|dead| section(file, dead)));
    if !found.is_empty() {
        // The generated parts of a catalog are stale-catalog's to judge.
        let generated = catalog::regions(&file.doc).unwrap_or_default();
        found.retain(|finding| !generated.iter().any(|part| part.contains(&finding.at.span.start)));
    }
    findings.append(&mut found);
}

fn missing(graph: &Graph, file: &File, Dead { link, certainty, repair }: Dead) -> Finding {
    let library = graph.library;
    let (written, at) = (file.doc.slice(&link.span), file.at(link.span.clone()));
    let Some(repair) = repair else {
        let wanted = link.target.as_deref().filter(|_| link.form.is_link()).unwrap_or(written);
        return Finding::new(certainty.into(), at, format!("`{written}` does not exist"))
            .help(format!("Add `{wanted}`, or correct or remove the reference."));
    };
    let target = &repair.target;
    let mut finding = Finding::new(
        certainty.into(),
        at,
        format!("`{written}` does not exist, but `{target}` does"),
    );
    if link.target.as_deref().is_some_and(|wanted| composed(wanted) == composed(target)) {
        finding.message += ": the two differ only in Unicode normalisation";
    }
    if let Some(found) = library.file_at(target).filter(|found| found.unreadable.is_none()) {
        let skill = library.skill_of(found).filter(|skill| skill.file == found.id);
        let at = skill.map_or_else(|| found.at(found.doc.line(1)), |skill| skill.at.clone());
        finding = finding.evidence(at, "the file that fits best");
    }
    let text = link.respell(library, file, target);
    let places = link.echo(file, target).into_iter().chain([link.span.clone()]);
    let edits = places.map(|span| (file.at(span), text.clone())).collect();
    let proof = if link.form.is_link() { Proof::Route } else { Proof::Spelling };
    finding.fix(Fix::new(format!("write `{text}`"), edits, proof.when(repair.is_proven)))
}

fn ignored(graph: &Graph, file: &File, link: &LinkMention) -> Option<Finding> {
    let target = link.target.as_ref().filter(|_| link.form.is_link() && !file.is_record())?;
    graph.library.listing.is_ignored(target).then(|| {
        let message = format!("git ignores `{target}`, so no other copy of the library has it");
        Finding::warning(file.at(link.span.clone()), message)
            .help("Commit the file, or remove the link.")
    })
}

fn anchor(graph: &Graph, file: &File, dead: DeadAnchor) -> Option<Finding> {
    let DeadAnchor { span, target, certainty, renumbered } = dead;
    let place =
        if target.id == file.id { "this file".into() } else { format!("`{}`", target.path) };
    let message = format!("{place} has no heading `#{}`", file.doc.slice(&span));
    let finding = Finding::new(certainty.into(), file.at(span), message);
    let Some((anchor, heading)) = renumbered else {
        return Some(finding.help("Link to a heading that is there, or restore this one."));
    };
    // If the heading has the wrong phase, the link is right.
    let mut phases =
        graph.phases(target).iter().filter(|phase| heading.contains(&phase.span.start));
    let is_right = phases.any(
        |phase| matches!(&phase.meaning, Meaning::Proven(proof) if proof.phase != phase.number),
    );
    (!is_right).then(|| {
        finding
            .evidence(target.at(heading.clone()), "the same heading but for its number")
            .replace(anchor, Proof::Route)
    })
}

fn section(file: &File, dead: DeadSection) -> Finding {
    let DeadSection { citation, page, certainty, moved } = dead;
    let place = match page {
        Some(page) if page.id != file.id => format!("`{}`", page.path),
        None if file.skill.is_some() => "this skill".into(),
        _ => "this file".into(),
    };
    let title = file.doc.slice(&citation.span);
    let finding = Finding::new(
        certainty.into(),
        file.at(citation.span.clone()),
        format!("{place} has no section `{title}`"),
    );
    let Some((link, heir)) = moved else {
        return finding.help("Cite a section that is there, or restore this one.");
    };
    let text = link.spell(&file.doc.text, &heir.path);
    // One word may head a section by chance, and a label would go on naming the old page.
    let is_proven = title.contains(char::is_whitespace)
        && (!link.form.is_link() || link.echo(file, &heir.path).is_some());
    let places = link.echo(file, &heir.path).into_iter().chain([link.span.clone()]);
    let edits = places.map(|span| (file.at(span), text.clone())).collect();
    let finding = finding.evidence(heir.at(heir.doc.line(1)), "this page has that heading");
    finding.fix(Fix::new(format!("write `{text}`"), edits, Proof::Declaration.when(is_proven)))
}
