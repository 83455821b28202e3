//! Why a place is listed for a person instead of being rewritten.

use serde::Serialize;

/// In the order in which they are shown: what most needs a person comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Word,
    OtherNumber,
    Record,
    Past,
    Merged,
    Foreign,
    Package,
    Field,
    OtherThing,
    Spelling,
    Number,
    FileName,
    Unreadable,
    Unproven,
    Namesake,
    Address,
    Script,
    Entry,
    Step,
    Count,
    OldVersion,
    Unlisted,
    Recount,
    Setting,
    Trigger,
    Itself,
    Page,
    Parted,
    LeavesPlugin,
    Reword,
}

impl Reason {
    /// Whether its edit is more likely right than wrong, so that `--unsafe-fixes` makes it.
    pub fn is_doubt(self) -> bool {
        (Self::Unproven..=Self::Count).contains(&self)
    }

    /// Whether it leaves a fault that only a person can mend, and that a check may then report.
    pub fn is_task(self) -> bool {
        self >= Self::Unlisted || self == Self::Step
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Word => "Taken for an ordinary word",
            Self::OtherNumber => "Taken for a file's own steps, someone else's phases or the past",
            Self::Record => "In a file taken for history",
            Self::Past => "Said of the past",
            Self::Merged => "Where a merged page says what it was",
            Self::Foreign => "Taken for someone else's",
            Self::Package => "Taken for a package or a program",
            Self::Field => "Taken for a field of the same name",
            Self::OtherThing => "Taken for something else with the name in it",
            Self::Spelling => "A title or another spelling of the name",
            Self::Number => "The old number, in a form that proves nothing",
            Self::FileName => "Files and folders with the old name in theirs",
            Self::Unreadable => "In a file that cannot be read as text",
            Self::Unproven => "Not proven",
            Self::Namesake => "Possibly something else of that name",
            Self::Address => "In a web address or an installed copy's path",
            Self::Script => "In a script or data, where a name may be anything",
            Self::Entry => "Entries that may hold more than the skill",
            Self::Step => "Steps cited by a number that may mean another",
            Self::Count => "Counts that may be of something else",
            Self::OldVersion => "Other places with the old version",
            Self::Unlisted => "Entries to carry to the new group by hand",
            Self::Recount => "Counts to correct by hand",
            Self::Setting => "Settings that the surviving skill does not take over",
            Self::Trigger => "Triggers that do not fit into the surviving description",
            Self::Itself => "Where the merged skill now refers to itself",
            Self::Page => "Where the path of its page now stands for a merged skill",
            Self::Parted => "Names of what is now in another plugin, which may not be installed",
            Self::LeavesPlugin => {
                "Paths that now leave their plugin, and break once it is installed"
            }
            Self::Reword => "To reword, since what they name is gone",
        }
    }
}
