//! The tables and remarks that the text and the page both show.

use super::{Change, Cost, Cut, Stats, Sum};
use crate::client::claude::MAX_LISTED;
use crate::wording::{count, thousands};

pub(super) struct Table {
    pub header: Vec<&'static str>,
    /// How many of the first columns hold figures.
    pub figures: usize,
    pub rows: Vec<Vec<String>>,
}

const COSTS: [&str; 5] = ["Listed", "On use", "Bundled", "Named", "Budget"];

impl Stats {
    /// A row for each of `ids`.
    pub(super) fn table_of_parts(&self, ids: &[usize]) -> Table {
        let row = |id: &usize| {
            let part = &self.parts[*id];
            let mut row = self.figures(part.tokens, part.references, part.characters);
            row.push(self.placed(&part.plugin, part.label()));
            row.push(part.cut.map_or("", Cut::word).to_owned());
            row
        };
        let header = [&COSTS[..], &["Skill", "Description"]].concat();
        Table { header, figures: COSTS.len(), rows: ids.iter().map(row).collect() }
    }

    pub(super) fn table_of_plugins(&self) -> Table {
        let row = |name: &str, sum: &Sum| {
            let figures = self.figures(sum.tokens, sum.references, sum.characters);
            [figures, vec![sum.parts.to_string(), name.to_owned()]].concat()
        };
        let mut plugins: Vec<_> = self.plugins.iter().filter(|_| self.plugins.len() > 1).collect();
        plugins.sort_by_key(|group| -group.sum.tokens.listed);
        let rows = plugins.iter().map(|group| row(&group.name, &group.sum));
        let rows = rows.chain([row("Total", &self.total)]).collect();
        Table {
            header: [&COSTS[..], &["Parts", "Plugin"]].concat(),
            figures: COSTS.len() + 1,
            rows,
        }
    }

    pub(super) fn table_of_changes(&self, change: &Change) -> Table {
        let row = |cost: Cost, name: String, status: &str| {
            let signed =
                |figure| format!("{}{}", if figure > 0 { "+" } else { "" }, thousands(figure));
            cost.figures().map(signed).into_iter().chain([name, status.to_owned()]).collect()
        };
        let rows = (change.parts.iter())
            .map(|part| row(part.tokens, self.placed(&part.plugin, part.label()), part.status));
        let rows = rows.chain([row(change.tokens, "Total".into(), "")]).collect();
        Table { header: [&COSTS[..3], &["Skill", "Change"]].concat(), figures: 3, rows }
    }

    /// What the client would cut, if anything.
    pub(super) fn warnings(&self) -> Vec<String> {
        let having = |cut| self.parts.iter().filter(|part| part.cut == Some(cut)).count();
        let (dropped, shortened) = (having(Cut::Dropped), having(Cut::Shortened));
        let mut warnings = Vec::new();
        if dropped > 0 {
            warnings.push(format!(
                "About {} would be dropped for lack of room. The client drops those of the least used skills; marked here are the last in order.",
                count(dropped, "description")
            ));
        } else if self.total.characters > self.budget {
            warnings
                .push("Each plugin fits the budget alone, but not all of them together.".into());
        }
        if shortened > 0 {
            let (shortened, limit) =
                (count(shortened, "description"), thousands(MAX_LISTED as i64));
            warnings.push(format!("{shortened} would be shortened to {limit} characters."));
        }
        warnings
    }

    pub(super) fn legend(&self) -> [String; 3] {
        [
            format!("Tokens are estimates, at {} bytes each.", self.bytes_per_token),
            "Listed: in every conversation. On use: the body. Bundled: its other Markdown. Named: by the others.".into(),
            format!(
                "Budget: the share of the {} characters in which Claude Code lists skills and commands.",
                thousands(self.budget as i64)
            ),
        ]
    }

    fn figures(&self, cost: Cost, references: usize, characters: usize) -> Vec<String> {
        let figures = cost.figures().into_iter().chain([references as i64]).map(thousands);
        figures.chain([self.share(characters)]).collect()
    }

    fn placed(&self, plugin: &str, label: String) -> String {
        if self.plugins.len() > 1 && plugin != "." { format!("{plugin}:{label}") } else { label }
    }
}
