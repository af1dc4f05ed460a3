//! Every version of a record type that was saved or used.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::ledger::Ledger;
use crate::model::problem::{Code, Problem, Result};
use crate::model::types::RecordType;
use crate::store::files;
use crate::store::tables::catalog::TypeRow;

const LARGEST_TYPE_FILE: u64 = 4 << 20;

fn built_in(name: &str) -> Option<&'static Arc<RecordType>> {
    RecordType::built_in().iter().find(|known| known.name.eq_ignore_ascii_case(name))
}

/// Whether two type files differ only in their spacing.
fn same_meaning(one: &str, other: &str) -> bool {
    let parsed = |json| serde_json::from_str::<Value>(json).ok();
    one == other || parsed(one).is_some_and(|one| Some(one) == parsed(other))
}

impl Ledger {
    /// A built-in or saved type by name, or a Table Schema file by path. It stores nothing.
    pub fn find_type(&self, name_or_path: &str) -> Result<Arc<RecordType>> {
        if let Some(known) = self.type_by_name(name_or_path.trim())? {
            return Ok(known);
        }
        let path = Path::new(name_or_path);
        if path.is_file() || path.extension().is_some() || path.components().count() > 1 {
            return self.type_from_file(path);
        }
        let names: Vec<String> = self.all_types()?.iter().map(|known| known.name.clone()).collect();
        let message = format!("There is no record type called \"{name_or_path}\". The types are {}.", names.join(", "));
        Err(Problem::new(Code::NotFound, message).advice(
            "record_type",
            "NAME",
            "with one of these, or with the path of a Table Schema file",
        ))
    }

    /// The latest version.
    pub fn type_by_name(&self, name: &str) -> Result<Option<Arc<RecordType>>> {
        if let Some(known) = built_in(name) {
            return Ok(Some(known.clone()));
        }
        self.sql().latest_type(name)?.map(|id| self.type_by_id(id)).transpose()
    }

    /// It stores nothing.
    pub fn type_from_file(&self, path: &Path) -> Result<Arc<RecordType>> {
        let Some(json) = files::read_text(path, LARGEST_TYPE_FILE)? else {
            let message = format!("{} is not a Table Schema file: that is JSON text of at most 4 MiB.", path.display());
            return Err(Problem::new(Code::BadType, message));
        };
        self.type_from_json(&json, &path.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// The known type if `json` is its latest version, or else the version that would follow. It stores nothing.
    pub fn type_from_json(&self, json: &str, fallback_name: &str) -> Result<Arc<RecordType>> {
        let first = RecordType::parse(json, fallback_name, 1)?;
        match self.type_by_name(&first.name)? {
            None => Ok(Arc::new(first)),
            Some(latest) if same_meaning(&latest.json, json) => Ok(latest),
            Some(latest) if built_in(&latest.name).is_some() => Err(Problem::new(
                Code::BadType,
                format!("\"{}\" is the name of one of Vouch's own record types. Give yours another name.", latest.name),
            )),
            // Sources and stored records know a type by its name, letter for letter.
            Some(latest) if latest.name != first.name => {
                let mut file: Value = serde_json::from_str(&first.json).unwrap_or_default();
                file["name"] = json!(latest.name);
                self.type_from_json(&format!("{file:#}\n"), &latest.name)
            }
            Some(latest) => Ok(Arc::new(RecordType::parse(json, &latest.name, latest.version + 1)?)),
        }
    }

    /// The latest version of every type, the built-in ones first.
    pub fn all_types(&self) -> Result<Vec<Arc<RecordType>>> {
        let mut types = RecordType::built_in().to_vec();
        for name in self.sql().type_names()? {
            if built_in(&name).is_none() {
                types.extend(self.type_by_name(&name)?);
            }
        }
        Ok(types)
    }

    /// Inside a `write`: stores this version unless it is there, and returns `record_types.id`.
    pub fn keep_type(&self, record_type: &RecordType) -> Result<i64> {
        let RecordType { name, version, json, .. } = record_type;
        let sha256 = hex::encode(Sha256::digest(json));
        let row = TypeRow { name: name.clone(), version: *version, sha256, json: json.clone() };
        self.write(|| {
            if let Some(id) = self.sql().type_id(&row)? {
                return Ok(id);
            }
            let id = self.sql().insert_type(&row)?;
            let detail = json!({ "name": name, "version": version, "sha256": row.sha256 });
            self.audit("type.saved", None, &format!("Saved version {version} of the record type {name}."), detail)?;
            Ok(id)
        })
    }

    /// Cached.
    pub fn type_by_id(&self, id: i64) -> Result<Arc<RecordType>> {
        if let Some(known) = self.cache(|cache| cache.types.get(&id).cloned()) {
            return Ok(known);
        }
        let TypeRow { name, version, json, .. } = self.sql().type_row(id)?;
        let record_type = match built_in(&name) {
            Some(known) if known.version == version && known.json == json => known.clone(),
            _ => Arc::new(RecordType::parse(&json, &name, version).map_err(|_| {
                Problem::damaged(format!("version {version} of the record type {name} cannot be read"))
            })?),
        };
        self.cache(|cache| cache.types.insert(id, record_type.clone()));
        Ok(record_type)
    }
}
