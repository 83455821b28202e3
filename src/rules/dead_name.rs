//! What `unknown-skill`, `unknown-agent` and `unknown-command` say of a name that nothing has.

use rustc_hash::FxHashSet;

use super::{Finding, Proof};
use crate::graph::names::{Dead, Form, Sign};
use crate::graph::{Certainty, Graph, Noun};

pub(super) fn check(graph: &Graph, kind: Noun, findings: &mut Vec<Finding>) {
    let of_kind = graph.dead_names().iter().filter(|dead| dead.kind == kind);
    // A wrong prefix is wrong-install-name's to report, and after a slash it looks like a name too.
    let is_misprefixed = |dead: &&Dead| matches!(dead.sign, Sign::Misprefixed(_));
    let prefixes: FxHashSet<_> = (graph.dead_names().iter().filter(is_misprefixed))
        .filter_map(|dead| Some((dead.at.file, dead.name.prefix.as_ref()?.start)))
        .collect();
    let dead = of_kind.filter(|dead| {
        !is_misprefixed(dead) && !prefixes.contains(&(dead.at.file, dead.at.span.start))
    });
    findings.extend(dead.map(|dead| report(graph, dead)));
}

fn report(graph: &Graph, dead: &Dead) -> Finding {
    let library = graph.library;
    let doc = &library.file(dead.at.file).doc;
    let (name, noun) = (doc.slice(&dead.at.span), dead.kind.word());
    let heir = graph.successor(dead).map(|id| library.symbol(id));
    let says = |message| Finding::new(dead.certainty.into(), dead.at.clone(), message);
    let missing = says(format!("there is no {noun} `{name}`"));
    let (finding, proof) = match (&dead.sign, heir) {
        (Sign::Gone(index), _) => {
            let message = match heir {
                Some(heir) => format!("the {noun} `{name}` is now called `{}`", heir.name),
                None => format!("the {noun} `{name}` was removed"),
            };
            (says(message).evidence(dead.at.clone(), &graph.gone[*index].was), Some(Proof::History))
        }
        (Sign::Renumbered(_), _) => (missing, Some(Proof::Numbering)),
        (Sign::FileName(_), Some(agent)) => {
            let message = format!("the agent in `{name}.md` goes by its name, `{}`", agent.name);
            (says(message), Proof::Declaration.when(dead.name.form == Form::Key))
        }
        (Sign::Unprefixed(id), _) => {
            let agent = library.symbol(*id);
            let plugin = agent.plugin.map_or("", |plugin| &library.plugins[plugin].name);
            return says(format!("a plugin's agent needs its prefix: `{plugin}:{name}`"))
                .evidence(agent.at.clone(), "the agent")
                .replace(format!("{plugin}:{name}"), None);
        }
        (Sign::Misplaced(id), _) => {
            let other = library.symbol(*id);
            let place =
                other.plugin.map(|plugin| format!(" of `{}`", library.plugins[plugin].name));
            let fact = format!(
                "the name is that of this {}{}",
                other.kind.word(),
                place.unwrap_or_default()
            );
            (missing.evidence(other.at.clone(), fact), None)
        }
        (Sign::Slot(model), _) => {
            (missing.evidence(model.clone(), "it stands where names such as this do"), None)
        }
        (Sign::Elsewhere(first), _) => {
            (missing.evidence(first.clone(), "it is used as a name here"), None)
        }
        _ => (missing, None),
    };
    let finding =
        dead.doubt.iter().fold(finding, |finding, (at, why)| finding.evidence(at.clone(), *why));
    let Some(heir) = heir else {
        return finding.help("Name one that exists, or remove the reference.");
    };
    let likeness = match dead.sign {
        Sign::Gone(_) | Sign::FileName(_) => "its name today",
        Sign::Renumbered(_) => "the same name apart from its number",
        _ => "the nearest name",
    };
    let proof = proof.filter(|_| dead.certainty == Certainty::Certain);
    finding.evidence(heir.at.clone(), likeness).replace(&heir.name, proof)
}
