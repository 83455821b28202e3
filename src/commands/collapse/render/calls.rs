//! The slash commands of the sources, which no longer exist once they are merged.

use regex::Captures;
use rustc_hash::FxHashMap;

use super::Page;
use crate::wording::pattern;

pattern!(
    /// What stands before it, a plugin's prefix, the name, and anything that makes it a path.
    CALL = r"(?-u)(^|[\s(\x22'])(`?/(?:[\w-]+:)?)([\w-]+)(/|\.\w|`)?"
);

/// The title of each source, by its name.
pub struct Calls<'a>(FxHashMap<&'a str, &'a str>);

impl<'a> Calls<'a> {
    pub fn of(page: &'a Page) -> Self {
        Self(page.sources().map(|part| (&*part.skill.id, &*part.title)).collect())
    }

    pub fn are_in(&self, text: &str) -> bool {
        CALL.captures_iter(text).any(|call| self.title(&call).is_some())
    }

    /// For what a person types: each call goes to the skill `name`.
    pub fn redirected(&self, text: &str, name: &str) -> String {
        self.replace(text, |call, _| format!("{}{name}{}", &call[2], end(call)))
    }

    /// For what the model reads: each call is the title of its sub-objective.
    pub fn titled(&self, text: &str) -> String {
        self.replace(text, |call, title| {
            let is_open = call[2].starts_with('`') != (end(call) == "`");
            if is_open { call[0][call[1].len()..].to_owned() } else { title.to_owned() }
        })
    }

    fn replace(&self, text: &str, new: impl Fn(&Captures, &str) -> String) -> String {
        let replaced = |call: &Captures| match self.title(call) {
            Some(title) => call[1].to_owned() + &new(call, title),
            None => call[0].to_owned(),
        };
        CALL.replace_all(text, replaced).into_owned()
    }

    fn title(&self, call: &Captures) -> Option<&str> {
        self.0.get(&call[3]).copied().filter(|_| ["", "`"].contains(&end(call)))
    }
}

fn end<'t>(call: &Captures<'t>) -> &'t str {
    call.get(4).map_or("", |end| end.as_str())
}
