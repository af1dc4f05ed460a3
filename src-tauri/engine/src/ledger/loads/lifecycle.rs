//! Loads: making, finding, numbering and sweeping them.

use std::sync::Arc;

use super::format;
use super::recipe::Recipe;
use super::state::StoredLoad;
use crate::ledger::Ledger;
use crate::ledger::books::Book;
use crate::model::data::LoadStatus;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::store::Claim;
use crate::store::json::{from_json, to_json};
use crate::store::tables::loads::LoadRow;

const DRAFT: &str = "draft-";

/// A draft's type may not be saved yet, so the draft keeps the type file beside its recipe.
#[derive(serde::Serialize)]
struct Kept<'a> {
    #[serde(flatten)]
    recipe: &'a Recipe,
    type_file: Option<&'a str>,
}

#[derive(serde::Deserialize)]
struct KeptTypeFile {
    type_file: String,
}

fn claim_name(load: i64) -> String {
    format!("load-{load}")
}

fn status_word(status: LoadStatus) -> &'static str {
    match status {
        LoadStatus::Draft => "draft",
        LoadStatus::Held => "held",
        LoadStatus::Loaded => "loaded",
        LoadStatus::Undone => "undone",
    }
}

/// For work that began on a load which another window or command has changed since.
pub(crate) fn overtaken() -> Problem {
    Problem::new(Code::Database, "The load was changed from somewhere else meanwhile. Nothing was done. Try again.")
}

impl Ledger {
    /// By the id that people see, or `ERR_NOT_FOUND`.
    pub fn load(&self, id: &str) -> Result<StoredLoad> {
        self.load_by_id(self.load_key(id)?)
    }

    /// `loads.id` for the id that people see.
    pub fn load_key(&self, id: &str) -> Result<i64> {
        let id = id.trim().trim_start_matches('#');
        let found = match (id.strip_prefix(DRAFT).map(str::parse), id.parse()) {
            (Some(Ok(draft)), _) => self.sql().draft_exists(draft)?.then_some(draft),
            (_, Ok(number)) => self.sql().load_with_number(number)?,
            _ => None,
        };
        found.ok_or_else(|| {
            Problem::new(Code::NotFound, format!("There is no load {id}.")).advice("loads", "", "to list them")
        })
    }

    /// By `loads.id`.
    pub fn load_by_id(&self, id: i64) -> Result<StoredLoad> {
        let row = self.sql().load_row(id)?.ok_or_else(overtaken)?;
        let mut state = format::decode(&row.state)?;
        if let Some(source) = row.source.map(|id| self.sql().source_by_id(id)).transpose()?.flatten() {
            state.source = source.name;
        }
        let record_type = match row.record_type {
            Some(id) => self.type_by_id(id)?,
            None => {
                let KeptTypeFile { type_file } = from_json(&row.recipe, "a load")?;
                match RecordType::built_in().iter().find(|known| known.json == type_file) {
                    Some(known) => known.clone(),
                    None => {
                        Arc::new(RecordType::parse(&type_file, &state.record_type.name, state.record_type.version)?)
                    }
                }
            }
        };
        let (plan, recipe) = (from_json(&row.plan, "a load")?, from_json(&row.recipe, "a load")?);
        let LoadRow { source, original, revision, .. } = row;
        Ok(StoredLoad { id, source: source.unwrap_or(0), original, record_type, revision, plan, recipe, state })
    }

    /// The `loads.id` of every held, loaded and undone load, oldest first.
    pub fn load_ids(&self) -> Result<Vec<i64>> {
        self.sql().numbered_loads()
    }

    /// A book's loads that are committed and not undone, newest first: all, or those of one original.
    pub fn standing_loads(&self, book: &Book, original: Option<i64>) -> Result<Vec<i64>> {
        self.sql().standing_loads(book.source, &book.record_type, original)
    }

    /// The number and revision of each of a book's standing loads that has fixes, oldest first.
    pub fn fixed_loads(&self, book: &Book) -> Result<Vec<(u64, i64)>> {
        self.sql().fixed_loads(book.source, &book.record_type)
    }

    /// Gives a new load its ids. It is swept away unless it is numbered before the claim is dropped.
    pub fn begin_draft(&self, load: &mut StoredLoad) -> Result<Claim> {
        self.write_staged(|| {
            load.id = self.sql().insert_draft(load.original)?;
            load.state.id = format!("{DRAFT}{}", load.id);
            self.claim_load(load.id)
        })
    }

    /// Keeps a load's unfinished revisions from being swept away.
    pub fn claim_load(&self, load: i64) -> Result<Claim> {
        self.store().claim(&claim_name(load))
    }

    /// Inside a `write`: stores the load as it now is, numbering it once it is more than a draft, and drops the
    /// revision that it had.
    pub fn save_load(&self, load: &mut StoredLoad) -> Result<()> {
        let (mut number, revision) = (self.sql().load_number(load.id)?, self.revision_of(load.id)?);
        let draft = load.state.status == LoadStatus::Draft;
        if !draft && number.is_none() {
            let next = self.highest_load_number()? + 1;
            load.state.id = next.to_string();
            number = Some(next);
        }
        let recipe = Kept { recipe: &load.recipe, type_file: draft.then(|| load.record_type.json.as_str()) };
        self.sql().update_load(&LoadRow {
            id: load.id,
            number,
            source: Some(load.source).filter(|&source| source != 0),
            original: load.original,
            record_type: if draft { None } else { Some(self.keep_type(&load.record_type)?) },
            status: status_word(load.state.status).into(),
            revision: load.revision,
            // An adjustment that it took over from the load that it replaced counts as its own fix.
            fixed: !load.recipe.steps.is_empty() || load.recipe.inherited.values().any(|it| it.adjustment),
            state: format::encode(&load.state)?,
            plan: to_json(&load.plan)?,
            recipe: to_json(&recipe)?,
        })?;
        if !draft {
            self.sql().delete_unpublished_layers(load.id, load.revision, load.recipe.layer)?;
        }
        if revision != load.revision { self.remove_revision(revision) } else { Ok(()) }
    }

    /// Inside a `write`: fails unless the stored load still has the revision and status that `load` was read with.
    pub fn check_unchanged(&self, load: &StoredLoad) -> Result<()> {
        let same = self.sql().load_is_at(load.id, load.revision, status_word(load.state.status))?;
        if same { Ok(()) } else { Err(overtaken()) }
    }

    pub fn begin_revision(&self, load: i64) -> Result<i64> {
        self.write_staged(|| self.sql().insert_revision(load))
    }

    /// Removes a revision that is not in force, and its layers that were never published.
    pub fn remove_revision(&self, revision: i64) -> Result<()> {
        self.write_staged(|| self.sql().delete_spare_revision(revision))
    }

    /// Removes a load if it is still a draft.
    pub fn remove_draft(&self, load: i64) -> Result<()> {
        self.write_staged(|| self.sql().delete_draft(load))
    }

    /// Removes what processes that have ended left unfinished.
    pub fn sweep(&self) -> Result<()> {
        self.write_staged(|| {
            for load in self.sql().drafts()? {
                if !self.store().is_claimed(&claim_name(load)) {
                    self.remove_draft(load)?;
                }
            }
            for load in self.sql().loads_with_several_revisions()? {
                if !self.store().is_claimed(&claim_name(load)) {
                    let revisions = self.sql().revisions_of(load)?;
                    revisions.into_iter().try_for_each(|revision| self.remove_revision(revision))?;
                }
            }
            self.db().sweep_originals()
        })
    }
}
