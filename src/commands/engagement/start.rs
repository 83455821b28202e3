//! Starting an engagement: a client's first, or one that follows on.

use serde_json::json;

use super::Stop;
use super::lifecycle::Terms;
use super::manifest::{About, FORMAT_VERSION, MANIFEST, Manifest, OWN};
use super::method::METHOD_FILE;
use super::methods::Chosen;
use super::portfolio::{Portfolio, folder_of, latest, read_manifest, taken};
use super::state::{Engagement, one_line};
use super::workspace::{Access, Workspace};
use crate::error::Result;
use crate::wording::composed;

/// In a follow-on engagement, the closing contract of the one before.
pub const FOLLOWED_CONTRACT: &str = "contracts/previous-engagement.yaml";

/// What is known of a client at the start.
pub struct Client {
    pub name: String,
    pub account_lead: Option<String>,
    pub framing_source: Option<String>,
}

impl Portfolio {
    /// Opens the engagement of `client`, starting it if need be. Also says whether it did.
    pub fn init(&mut self, client: &Client, terms: &Terms) -> Result<(Engagement, bool)> {
        let folder = latest(folder_of(&one_line("a client's name", &client.name)?)?)?;
        let found = read_manifest(&folder)?.map(|manifest| manifest.fields.engagement);
        let chosen =
            self.methods.choose(&folder, found.as_ref().and_then(|it| it.library.as_deref()))?;
        let about = about(client, terms, &chosen)?;
        let workspace = Workspace::open(&folder, Access::Write)?;
        match read_manifest(&folder)? {
            None => {
                let mut engagement = start(workspace, chosen, &about, terms)?;
                engagement.save("init", json!({"client": about.client}))?;
                Ok((engagement, true))
            }
            Some(manifest)
                if composed(&manifest.fields.engagement.client) == composed(&about.client) =>
            {
                let mut engagement = Engagement::new(workspace, manifest, chosen)?;
                engagement.fill_lead(client)?;
                Ok((engagement, false))
            }
            Some(manifest) => Err(taken(&folder, &manifest.fields.engagement, &about.client)),
        }
    }

    /// Starts the client's next engagement in a folder of its own, from the close of the last.
    pub fn follow_on(&mut self, client: &Client, terms: &Terms) -> Result<Engagement, Stop> {
        let named = self.open(&client.name, Access::Read)?.workspace.folder().to_owned();
        let mut last = self.open_folder(&latest(named)?, Access::Write)?;
        let (closing, was) = (last.closing_contract()?, last.fields().engagement.clone());
        let chosen = self.methods.choose(last.workspace.folder(), was.library.as_deref())?;
        let client = Client {
            account_lead: client.account_lead.clone().or(was.account_lead),
            framing_source: client.framing_source.clone(),
            name: was.client,
        };
        let about = about(&client, terms, &chosen)?;
        let mut folders = (2..).map(|round| folder_of(&format!("{} {round}", client.name)));
        let folder = folders
            .find(|it| !it.as_ref().is_ok_and(|it| it.exists()))
            .transpose()?
            .unwrap_or_default();
        let method = chosen.method.text()?.to_owned();

        let mut engagement =
            start(Workspace::open(&folder, Access::Write)?, chosen, &about, terms)?;
        let (before, after) = (last.workspace.slug(), engagement.workspace.slug());
        engagement.manifest.set(&[OWN, "follows"], &before);
        engagement.workspace.put(FOLLOWED_CONTRACT, closing)?;
        // Without a library, nothing else would put the method into the new folder.
        engagement.workspace.put(METHOD_FILE, method)?;
        engagement.save("init", json!({"client": about.client, "follows": before}))?;
        last.manifest.set(&[OWN, "followed_by"], &after);
        last.save("follow-on", json!({"followed_by": after}))?;
        Ok(engagement)
    }
}

/// Checks all that a new engagement is given, before it has a folder.
fn about(client: &Client, terms: &Terms, chosen: &Chosen) -> Result<About> {
    let optional =
        |what, text: &Option<String>| text.as_ref().map(|text| one_line(what, text)).transpose();
    terms.through.map(|phase| chosen.method.index_of(phase)).transpose()?;
    Ok(About {
        client: one_line("a client's name", &client.name)?,
        account_lead: optional("the account lead", &client.account_lead)?,
        framing_source: optional("the framing source", &client.framing_source)?,
        caf_version: chosen.method.version.clone(),
        library: None,
        created: None,
        last_updated: None,
    })
}

/// A new engagement, not yet saved.
fn start(workspace: Workspace, chosen: Chosen, about: &About, terms: &Terms) -> Result<Engagement> {
    let skeleton = format!(
        "version: {FORMAT_VERSION}\nengagement:\n  client: new\n\ncurrent_phase:\nstatus:\n\n\
         artifacts: {{}}\n\ncontract_validation: {{}}\n\nopen_blockers: []\n\nhitl_approvals: []\n\n\
         meta_council:\n  active_halt: false\n  last_review_phase: null\n  notes: null\n"
    );
    let manifest = Manifest::parse(&workspace.folder().join(MANIFEST), skeleton)?;
    let mut engagement = Engagement::new(workspace, manifest, chosen)?;
    engagement.manifest.merge(&["engagement"], about);
    engagement.manifest.set(&["engagement", "created"], &engagement.now);
    engagement.manifest.set(&[OWN, "revision"], engagement.method.declared.revision);
    engagement.put_terms(terms)?;
    // Git keeps no empty folder, and the workspace should look the same after a clone.
    for folder in ["contracts", "assets"] {
        if !engagement.workspace.has(folder) {
            engagement.workspace.put(&format!("{folder}/.gitkeep"), "")?;
        }
    }
    Ok(engagement)
}
