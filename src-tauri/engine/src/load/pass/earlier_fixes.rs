//! People's fixes in earlier loads, which a vendor's next file must not silently undo.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::validators::columns_of;
use crate::check::Validator;
use crate::ledger::Ledger;
use crate::ledger::books::Keyer;
use crate::ledger::loads::{Correction, Inherited, StoredLoad, Tag};
use crate::model::cells::{Cells, Line};
use crate::model::data::Fault;
use crate::model::problem::{Code, Result};
use crate::model::types::RecordType;
use crate::model::values::{clean, quoted};
use crate::read::Row;

/// A record's non-blank values, by field.
pub(crate) fn by_field(record_type: &RecordType, values: Line<'_>) -> BTreeMap<String, String> {
    let filled = record_type.fields().iter().zip(values.iter()).filter(|(_, value)| !value.is_empty());
    filled.map(|(field, value)| (field.name.clone(), value.to_owned())).collect()
}

struct Standing {
    load: String,
    correction: Correction,
    /// By field: what the person typed.
    typed: BTreeMap<String, String>,
}

/// The fixes of a book's standing loads, by the key and occurrence of their rows, both as sent and as fixed.
#[derive(Default)]
pub(crate) struct StandingFixes(HashMap<(String, u32), Arc<Standing>>);

impl StandingFixes {
    pub fn find(ledger: &Ledger, load: &StoredLoad, keyer: &Keyer) -> Result<Self> {
        let mut fixes = HashMap::new();
        if keyer.fields.is_empty() {
            return Ok(Self(fixes));
        }
        let key = |values: &BTreeMap<String, String>| {
            let value = |name: &String| values.get(name).map_or("", String::as_str);
            keyer.whole(load.record_type.fields().iter().map(|field| value(&field.name)).collect::<Cells>().line())
        };
        for earlier in related_fixed_loads(ledger, load)? {
            ledger.each_outcome(earlier.revision, Tag::Fixed, &mut |outcome| {
                let note = if outcome.state.is_accepted() { outcome.note()? } else { return Ok(()) };
                if let Some((correction, edits)) = note.correction.zip(note.edits) {
                    let (before, after, occurrence) =
                        (key(&correction.before), key(&correction.after), correction.occurrence);
                    let fix = Arc::new(Standing { load: earlier.state.id.clone(), correction, typed: edits.values });
                    if after != before {
                        fixes.insert((after, 0), fix.clone());
                    }
                    fixes.insert((before, occurrence), fix);
                }
                Ok(())
            })?;
        }
        Ok(Self(fixes))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What they mean for a row whose values as sent are `values`.
    pub fn consult(
        &self,
        load: &StoredLoad,
        keyer: &Keyer,
        validator: &Validator,
        (row, values): (Row<'_>, Line<'_>),
        identity: &(String, u32),
    ) -> Option<Inherited> {
        let Standing { load: fixed_in, correction, typed } = &**self.0.get(identity)?;
        let record_type = &load.record_type;
        let now = by_field(record_type, values);
        let mut inherited = Inherited { load: fixed_in.clone(), ..Inherited::default() };
        for (name, text) in typed {
            let Some(at) = record_type.position(name) else { continue };
            let written = validator.input(row, at);
            let is_readable = now.contains_key(name) || clean(&written).is_empty();
            let same_text = correction.sent.get(name).is_some_and(|sent| clean(sent) == clean(&written));
            let (is_fixed, is_old) =
                (now.get(name) == correction.after.get(name), now.get(name) == correction.before.get(name));
            let field = &record_type.columns[at];
            if is_fixed && is_readable && !same_text {
                continue;
            } else if keyer.fields.contains(&at) && !is_fixed && now != correction.before {
                // A wrong or blank key says little about whose row this is, unless all the rest is the same too.
                return None;
            } else if is_old && (same_text || now.contains_key(name)) {
                inherited.values.insert(name.clone(), text.clone());
            } else {
                let show = |value: &str| quoted(&record_type.shown(at, value));
                let fixed = show(correction.after.get(name).map_or("", String::as_str));
                inherited.conflicts.push(Fault {
                    code: Code::ConflictsWithFix,
                    field: Some(name.clone()),
                    columns: columns_of(&load.plan, at).to_vec(),
                    value: record_type.shown(at, clean(&written)),
                    message: format!(
                        "{}: the vendor now sends {}, but a person corrected it to {fixed} in load {fixed_in}. Enter the \
                         one that is right, or dismiss the row to keep the correction.",
                        field.title,
                        show(clean(&written)),
                    ),
                });
            }
        }
        (!inherited.values.is_empty() || !inherited.conflicts.is_empty()).then_some(inherited)
    }
}

/// The standing loads whose fixes bear on this one, oldest first. An adjustment's rows are other pay than a regular
/// file's or another adjustment's, so its fixes reach only the file that replaces it.
pub(super) fn related_fixed_loads(ledger: &Ledger, load: &StoredLoad) -> Result<Vec<StoredLoad>> {
    let (change, mut related) = (&load.state.options.change, Vec::new());
    for (number, _) in ledger.fixed_loads(&load.book())? {
        let earlier = ledger.load(&number.to_string())?;
        let is_related = match (earlier.state.options.change.adjustment, change.adjustment) {
            (false, false) => true,
            (true, true) => change.replaces.as_ref() == Some(&earlier.state.id),
            _ => false,
        };
        related.extend(is_related.then_some(earlier));
    }
    Ok(related)
}

/// The numbers of the loads that this one or a standing one replaces.
pub(crate) fn replaced_loads(ledger: &Ledger, load: &StoredLoad) -> Result<HashSet<String>> {
    let mut replaced = HashSet::from_iter(load.state.options.change.replaces.clone());
    for id in ledger.standing_loads(&load.book(), None)? {
        replaced.extend(ledger.load_by_id(id)?.state.options.change.replaces);
    }
    Ok(replaced)
}
