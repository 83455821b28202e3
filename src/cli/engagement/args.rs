use std::path::PathBuf;

/// Keep client engagements on disk, and enforce their gates
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    pub(super) command: Command,
    /// The skill library or its plugin [default: the one last used for the client, else this folder]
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
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Start an engagement under engagements/
    Init {
        /// The client's name
        client: String,
        /// Who answers for the account
        #[arg(long, value_name = "NAME")]
        account_lead: Option<String>,
        /// What the engagement is framed from, such as a call or a tender
        #[arg(long, value_name = "TEXT")]
        framing_source: Option<String>,
    },
    /// Show a client's hand-over page, or without a client the portfolio table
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
