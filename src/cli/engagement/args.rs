use std::path::PathBuf;

use crate::commands::engagement::{Demand, Outcome};

/// Keep client engagements on disk, and enforce their gates
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    pub(super) command: Command,
    /// The skill library or its plugin [default: the one last used for the client, else the
    /// engagement's own copy of the method, else this folder]
    #[arg(long, value_name = "DIR", global = true)]
    pub(super) library: Option<PathBuf>,
    /// How to print the result
    // A global reaches the top-level arguments too, where `check` has its own `format`.
    #[arg(
        id = "shape",
        long = "format",
        value_name = "FORMAT",
        value_enum,
        default_value = "text",
        global = true
    )]
    pub(super) format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    /// Only for `report`
    Markdown,
    /// Only for `report`
    Html,
    /// Only for `report`
    Csv,
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Start an engagement under engagements/
    Init {
        /// The client's name
        client: String,
        #[command(flatten)]
        terms: Terms,
        /// What the engagement is framed from, such as a call or a tender
        #[arg(long, value_name = "TEXT")]
        framing_source: Option<String>,
        /// Start the client's next engagement, from the closing contract of the last
        #[arg(long)]
        follow_on: bool,
    },
    /// Change the lead, the last phase or what is demanded
    #[command(group = clap::ArgGroup::new("any").args(["account_lead", "through", "demand"]).required(true).multiple(true))]
    Set {
        #[command(flatten)]
        whose: Whose,
        #[command(flatten)]
        terms: Terms,
    },
    /// Take in the client's material
    Add {
        #[command(flatten)]
        whose: Whose,
        /// The files to copy into the engagement
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Their kind, as the library names it
        #[arg(long = "as", value_name = "KIND")]
        kind: String,
    },
    /// Show all that is on record for a client, or without a client the portfolio table
    Status {
        /// The client's name or folder
        client: Option<String>,
    },
    /// Say the one thing to do now
    Next(Whose),
    /// Print the contract that is due, ready to fill in
    Template(Whose),
    /// Check and store the contract that is due
    Submit {
        #[command(flatten)]
        whose: Whose,
        /// The contract, as YAML
        file: PathBuf,
    },
    /// Approve the contract that has passed
    Approve {
        #[command(flatten)]
        whose: Whose,
        /// The person who approves
        #[arg(long, value_name = "NAME")]
        by: String,
        /// Refuse unless this is the phase that waits
        #[arg(long, value_name = "N")]
        phase: Option<i32>,
        /// A remark for the record
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Send a contract back
    Reject {
        #[command(flatten)]
        decision: Decision,
        /// The phase to reopen [default: the one that waits]
        #[arg(long, value_name = "N")]
        phase: Option<i32>,
    },
    /// Set a ruling or a veto aside, on record
    Overrule {
        #[command(flatten)]
        decision: Decision,
        /// Whose ruling
        skill: String,
    },
    /// Record that stale work still holds
    Confirm {
        #[command(flatten)]
        whose: Whose,
        /// The person who has looked at it
        #[arg(long, value_name = "NAME")]
        by: String,
        /// The phase whose contract and files to confirm [default: every one]
        #[arg(long, value_name = "N")]
        phase: Option<i32>,
        /// A remark for the record
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Print a deliverable as Markdown, HTML or CSV
    Report {
        #[command(flatten)]
        whose: Whose,
        /// The deliverable, as the library names it
        name: String,
    },
    /// Pass the engagement to a colleague, and write the hand-over page
    Handover {
        #[command(flatten)]
        whose: Whose,
        /// The new lead
        #[arg(long, value_name = "NAME")]
        to: String,
        /// A remark for the page
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// End the engagement
    Close {
        #[command(flatten)]
        decision: Decision,
        /// lost, deferred or done
        #[arg(long, value_name = "WORD")]
        outcome: Outcome,
    },
    /// Take up a closed engagement again
    Reopen {
        #[command(flatten)]
        whose: Whose,
        /// The person who reopens it
        #[arg(long, value_name = "NAME")]
        by: String,
        /// Why
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Record something that the engagement must wait for
    Block {
        #[command(flatten)]
        whose: Whose,
        /// What is needed
        #[arg(long, value_name = "TEXT")]
        issue: String,
        /// Who can supply it
        #[arg(long, value_name = "NAME")]
        owner: String,
    },
    /// Close a blocker
    Unblock {
        #[command(flatten)]
        whose: Whose,
        /// Words from the blocker's text, if several are open
        #[arg(long, value_name = "TEXT")]
        issue: Option<String>,
        /// Close every blocker
        #[arg(long, conflicts_with = "issue")]
        all: bool,
        /// Who resolved it
        #[arg(long, value_name = "NAME")]
        by: Option<String>,
    },
    /// Stop the engagement until a person lifts the halt, or veto a phase
    Halt {
        #[command(flatten)]
        whose: Whose,
        /// The council skill or the person
        #[arg(long, value_name = "SKILL")]
        by: String,
        /// Why
        #[arg(long, value_name = "TEXT")]
        reason: String,
        /// Reopen a phase instead of stopping
        #[arg(long)]
        veto: bool,
        /// The phase to reopen [default: the current one]
        #[arg(long, value_name = "N", requires = "veto")]
        phase: Option<i32>,
    },
    /// End a halt
    Lift {
        #[command(flatten)]
        whose: Whose,
        /// The person who lifts it
        #[arg(long, value_name = "NAME")]
        by: String,
    },
    /// Start the missing engagements of a roster, and give each client's next action
    Batch {
        /// A name on each line, or a CSV file with a `client` column
        roster: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Whose {
    /// The client's name or folder
    pub client: String,
}

#[derive(clap::Args)]
pub(super) struct Decision {
    #[command(flatten)]
    pub whose: Whose,
    /// The person who decides
    #[arg(long, value_name = "NAME")]
    pub by: String,
    /// Why
    #[arg(long, value_name = "TEXT")]
    pub reason: String,
}

#[derive(clap::Args)]
pub(super) struct Terms {
    /// Who answers for the account
    #[arg(long, value_name = "NAME")]
    pub account_lead: Option<String>,
    /// The last phase to run, as for an assessment only
    #[arg(long, value_name = "N")]
    pub through: Option<i32>,
    /// Stop at the gate without these: material, reviews, evidence. With no value, none of them
    #[arg(long, value_name = "WHAT", value_delimiter = ',', num_args = 0..=1)]
    pub demand: Option<Vec<Demand>>,
}
