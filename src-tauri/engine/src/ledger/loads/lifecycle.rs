//! Loads: making, finding, numbering and sweeping them.

use std::sync::Arc;

use rusqlite::{OptionalExtension, Params, params};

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

const DRAFT: &str = "draft-";

/// A draft's type may not be saved yet, so the draft keeps the type file beside its recipe.
#[derive(serde::Serialize)]
struct Kept<'a> {
    #[serde(flatten)]
    recipe: &'a Recipe,
    type_file: Option<&'a str>,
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
        let (select, number) = match id.strip_prefix(DRAFT) {
            Some(key) => ("SELECT id FROM loads WHERE id = ? AND status = 'draft'", key),
            None => ("SELECT id FROM loads WHERE number = ?", id),
        };
        let found = self.sql().prepare_cached(select)?.query_row([number.parse::<i64>().ok()], |row| row.get(0));
        found.optional()?.ok_or_else(|| {
            Problem::new(Code::NotFound, format!("There is no load {id}.")).hint("`vouch loads` lists them.")
        })
    }

    /// By `loads.id`.
    pub fn load_by_id(&self, id: i64) -> Result<StoredLoad> {
        let select = "SELECT source, original, loads.record_type, revision, view, plan, recipe, sources.name,
                      iif(status = 'draft', json_extract(nullif(recipe, ''), '$.type_file'), NULL)
                      FROM loads LEFT JOIN sources ON sources.id = source WHERE loads.id = ?";
        type Stored = (Option<i64>, i64, Option<i64>, i64, String, String, String, Option<String>, Option<String>);
        let stored: Option<Stored> =
            self.sql().prepare_cached(select)?.query_row([id], |row| row.try_into()).optional()?;
        let (source, original, type_id, revision, view, plan, recipe, source_name, type_file) =
            stored.ok_or_else(overtaken)?;
        let mut state = format::decode(&view)?;
        state.source = source_name.unwrap_or(state.source);
        let type_file = type_file.unwrap_or_default();
        let record_type = match (type_id, RecordType::built_in().iter().find(|known| known.json == type_file)) {
            (Some(id), _) => self.type_by_id(id)?,
            (None, Some(known)) => known.clone(),
            (None, None) => {
                Arc::new(RecordType::parse(&type_file, &state.record_type.name, state.record_type.version)?)
            }
        };
        let (plan, recipe) = (from_json(&plan, "a load")?, from_json(&recipe, "a load")?);
        Ok(StoredLoad { id, source: source.unwrap_or(0), original, record_type, revision, plan, recipe, state })
    }

    /// The `loads.id` of every held, loaded and undone load, oldest first.
    pub fn load_ids(&self) -> Result<Vec<i64>> {
        self.ids("SELECT id FROM loads WHERE number IS NOT NULL ORDER BY number", [])
    }

    /// A book's loads that are committed and not undone, newest first: all, or those of one original.
    pub fn standing_loads(&self, book: &Book, original: Option<i64>) -> Result<Vec<i64>> {
        self.ids(
            "SELECT loads.id FROM loads JOIN record_types ON record_types.id = loads.record_type
             WHERE source = ?1 AND name = ?2 AND status = 'loaded' AND (?3 IS NULL OR original = ?3)
             ORDER BY number DESC",
            params![book.source, book.record_type, original],
        )
    }

    /// The number and revision of each of a book's standing loads that has fixes, oldest first.
    pub fn fixed_loads(&self, book: &Book) -> Result<Vec<(u64, i64)>> {
        let select = "SELECT number, revision FROM loads JOIN record_types ON record_types.id = loads.record_type
                      WHERE source = ? AND name = ? AND status = 'loaded' AND fixed ORDER BY number";
        let mut select = self.sql().prepare_cached(select)?;
        Ok(select.query_map((book.source, &book.record_type), |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn ids(&self, select: &str, values: impl Params) -> Result<Vec<i64>> {
        Ok(self.sql().prepare_cached(select)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Gives a new load its ids. It is swept away unless it is numbered before the claim is dropped.
    pub fn begin_draft(&self, load: &mut StoredLoad) -> Result<Claim> {
        self.write_staged(|| {
            let insert = "INSERT INTO loads (original, status, view, plan, recipe) VALUES (?, 'draft', '', '', '')";
            self.sql().execute(insert, [load.original])?;
            load.id = self.sql().last_insert_rowid();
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
        let (mut number, revision): (Option<i64>, i64) =
            self.sql().query_row("SELECT number, revision FROM loads WHERE id = ?", [load.id], |row| row.try_into())?;
        let draft = load.state.status == LoadStatus::Draft;
        if !draft && number.is_none() {
            let next: i64 =
                self.sql().query_row("SELECT coalesce(max(number), 0) + 1 FROM loads", [], |row| row.get(0))?;
            load.state.id = next.to_string();
            number = Some(next);
        }
        let type_id = if draft { None } else { Some(self.keep_type(&load.record_type)?) };
        let recipe = Kept { recipe: &load.recipe, type_file: draft.then(|| load.record_type.json.as_str()) };
        self.sql().execute(
            "UPDATE loads SET number = ?, source = nullif(?, 0), record_type = ?, status = ?, revision = ?, fixed = ?,
             view = ?, plan = ?, recipe = ? WHERE id = ?",
            params![
                number,
                load.source,
                type_id,
                status_word(load.state.status),
                load.revision,
                !load.recipe.steps.is_empty(),
                format::encode(&load.state)?,
                to_json(&load.plan)?,
                to_json(&recipe)?,
                load.id
            ],
        )?;
        if !draft {
            let spare = "DELETE FROM layers WHERE load = ? AND revision = ? AND position IS NULL AND id != ?";
            self.sql().execute(spare, [load.id, load.revision, load.recipe.layer])?;
        }
        if revision != load.revision { self.remove_revision(revision) } else { Ok(()) }
    }

    /// Inside a `write`: fails unless the stored load still has the revision and status that `load` was read with.
    pub fn check_unchanged(&self, load: &StoredLoad) -> Result<()> {
        let select = "SELECT 1 FROM loads WHERE id = ? AND revision = ? AND status = ?";
        let same =
            self.sql().prepare_cached(select)?.exists((load.id, load.revision, status_word(load.state.status)))?;
        if same { Ok(()) } else { Err(overtaken()) }
    }

    pub fn begin_revision(&self, load: i64) -> Result<i64> {
        self.write_staged(|| {
            self.sql().execute("INSERT INTO revisions (load) VALUES (?)", [load])?;
            Ok(self.sql().last_insert_rowid())
        })
    }

    /// Removes a revision that is not in force, and its layers that were never published.
    pub fn remove_revision(&self, revision: i64) -> Result<()> {
        self.write_staged(|| {
            let spare =
                "SELECT load FROM revisions JOIN loads ON loads.id = load WHERE revisions.id = ?1 AND revision != ?1";
            for load in self.ids(spare, [revision])? {
                let layers = "DELETE FROM layers WHERE load = ? AND revision = ? AND position IS NULL";
                self.sql().execute(layers, [load, revision])?;
                self.sql().execute("DELETE FROM revisions WHERE id = ?", [revision])?;
            }
            Ok(())
        })
    }

    /// Removes a load if it is still a draft.
    pub fn remove_draft(&self, load: i64) -> Result<()> {
        self.write_staged(|| {
            self.sql().execute("DELETE FROM loads WHERE id = ? AND status = 'draft'", [load])?;
            Ok(())
        })
    }

    /// Removes what processes that have ended left unfinished.
    pub fn sweep(&self) -> Result<()> {
        self.write_staged(|| {
            for load in self.ids("SELECT id FROM loads WHERE status = 'draft'", [])? {
                if !self.is_claimed(&claim_name(load)) {
                    self.remove_draft(load)?;
                }
            }
            for load in self.ids("SELECT load FROM revisions GROUP BY load HAVING count(*) > 1", [])? {
                if !self.is_claimed(&claim_name(load)) {
                    let revisions = self.ids("SELECT id FROM revisions WHERE load = ?", [load])?;
                    revisions.into_iter().try_for_each(|revision| self.remove_revision(revision))?;
                }
            }
            self.sweep_originals()
        })
    }
}
