//! The numbered steps that a file defines, and the places where it cites one. A skill's own phases
//! are steps under another noun.

mod citations;
mod ordinal;
mod sequences;
mod wording;

pub use ordinal::Ordinal;
pub use wording::{Wording, title_after};

pub use crate::english::steps::Noun;
use crate::syntax::Span;
use crate::workspace::File;

#[derive(Debug, Default)]
pub struct Outline {
    /// In order of their first steps.
    pub sequences: Vec<Sequence>,
    /// In order of position.
    pub citations: Vec<Citation>,
}

/// Steps that count on from each other. Never empty.
#[derive(Debug)]
pub struct Sequence {
    /// `None` where only a number opens each step.
    pub noun: Option<Noun>,
    pub shape: Shape,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Heading,
    /// A paragraph that opens with "**Step 3:**".
    Label,
    /// A list item that does.
    Bullet,
    Item,
    /// A list that writes one number throughout and leaves the counting to the renderer.
    UncountedItem,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub ordinal: Ordinal,
    /// The 4 of "Steps 3-4".
    pub end: Option<Ordinal>,
    /// The 6 of "Step 2 of 6".
    pub total: Option<Ordinal>,
    /// Its name. Of a list item, the bold text that it opens with, which may be none.
    pub title: Span,
    /// Whether something stands between number and colon, as in "Step 2 (by hand): Mix".
    pub is_qualified: bool,
    /// From its start to the end of what it says.
    pub body: Span,
}

/// One number after "step" or "phase". Each end of "Steps 2-4" is a citation.
#[derive(Debug, Clone)]
pub struct Citation {
    pub noun: Noun,
    pub ordinal: Ordinal,
    /// From the noun to the last number after it.
    pub phrase: Span,
    /// Whether the phrase has other numbers too.
    pub is_listed: bool,
    pub total: Option<Ordinal>,
    /// Whether it opens an entry of a checklist, a diagram or a comment, and so may define a step.
    pub is_entry: bool,
}

impl Outline {
    pub fn read(file: &File) -> Self {
        if !file.is_markdown() {
            return Self::default();
        }
        let doc = &*file.doc;
        let mut citations = citations::find(doc);
        let sequences = sequences::find(doc, &mut citations);
        Self { sequences, citations }
    }
}

impl Sequence {
    pub fn first(&self) -> &Step {
        &self.steps[0]
    }

    pub fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    /// From its first step to the end of its last.
    pub fn extent(&self) -> Span {
        self.first().body.start..self.last().body.end
    }

    /// What a message calls one of its steps.
    pub fn word(&self) -> &'static str {
        match self.shape {
            Shape::Item | Shape::UncountedItem => "item",
            Shape::Heading if self.noun.is_none() => "heading",
            _ => self.noun.unwrap_or(Noun::Step).word(),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::Item | Shape::UncountedItem)
    }

    /// Whether it starts at 0 or 1, and so does not go on from somewhere else.
    pub fn starts_afresh(&self) -> bool {
        self.first().number() <= 1
    }

    pub fn has(&self, number: u32) -> bool {
        self.steps.iter().any(|step| step.has(number))
    }

    /// Whether most of its steps have a name.
    pub fn is_titled(&self) -> bool {
        self.steps.iter().filter(|step| !step.title.is_empty()).count() * 2 > self.steps.len()
    }
}

impl Step {
    pub fn number(&self) -> u32 {
        self.ordinal.number
    }

    /// The end of its range, or else its number.
    pub fn last(&self) -> u32 {
        self.end.as_ref().map_or(self.number(), |end| end.number)
    }

    pub fn has(&self, number: u32) -> bool {
        (self.number()..=self.last()).contains(&number)
    }
}
