//! Writes the type file for a form that a person filled in.

use serde_json::{Map, Value, json};

use super::RecordType;
use super::json_object::bad_type;
use crate::model::data::{DecimalMark, FieldDraft, FieldKind, TypeDraft};
use crate::model::problem::{Problem, Result};
use crate::model::values::{parse_date, parse_number, quoted};

/// The type file for a filled-in form. It is known to parse.
pub(crate) fn type_file(draft: &TypeDraft) -> Result<String> {
    let name = draft.name.trim();
    if name.is_empty() {
        return Err(bad_type("The record type needs a name."));
    }
    if draft.fields.is_empty() {
        return Err(bad_type("The record type needs at least one field."));
    }
    let fields = draft.fields.iter().map(field).collect::<Result<Vec<_>>>()?;
    let mut file = json!({ "name": name, "fields": fields });
    let key: Vec<&str> = draft.fields.iter().filter(|field| field.in_key).map(|field| field.name.trim()).collect();
    if !key.is_empty() {
        file["primaryKey"] = json!(key);
    }
    let json = format!("{file:#}\n");
    RecordType::parse(&json, name, 1)?;
    Ok(json)
}

fn field(draft: &FieldDraft) -> Result<Value> {
    let mut constraints = Map::new();
    if draft.required || draft.in_key {
        constraints.insert("required".into(), draft.required.into());
    }
    let allowed: Vec<&str> = draft.allowed.iter().map(|value| value.trim()).filter(|value| !value.is_empty()).collect();
    if !allowed.is_empty() {
        constraints.insert("enum".into(), json!(allowed));
    }
    // The form hides the boxes that do not suit a field's kind, and may still hold what was typed in them.
    let boxes = match draft.kind {
        FieldKind::String => vec![("pattern", &draft.pattern)],
        FieldKind::Boolean => Vec::new(),
        _ => vec![("minimum", &draft.minimum), ("maximum", &draft.maximum)],
    };
    for (key, typed) in boxes {
        if let Some(typed) = typed.as_deref().map(str::trim).filter(|typed| !typed.is_empty()) {
            constraints.insert(key.into(), limit(draft, typed)?.into());
        }
    }

    let mut field = json!({ "name": draft.name.trim(), "type": draft.kind });
    let title = draft.title.trim();
    if !title.is_empty() {
        field["title"] = json!(title);
        field["aliases"] = json!([title]);
    }
    if !constraints.is_empty() {
        field["constraints"] = constraints.into();
    }
    if draft.personal {
        // The form promises masking on screen and in reports, which in a type file is `secret`.
        field["personal"] = json!(true);
        field["secret"] = json!(true);
    }
    Ok(field)
}

/// A limit as it is typed, such as "$1,000", in the plain form of a type file.
fn limit(draft: &FieldDraft, typed: &str) -> Result<String> {
    let (plain, example) = match draft.kind {
        FieldKind::String | FieldKind::Boolean => return Ok(typed.to_owned()),
        FieldKind::Date => (parse_date(typed, None).map(|date| date.to_string()), "a date such as 2025-03-16"),
        _ => (parse_number(typed, DecimalMark::Point, false).map(|it| it.to_string()), "a number such as 1,250.50"),
    };
    plain.ok_or_else(|| {
        Problem::usage(format!("A limit of {} must be {example}, and not {}.", draft.title, quoted(typed)))
    })
}
