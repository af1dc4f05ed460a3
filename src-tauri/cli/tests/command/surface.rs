//! What scripts rely on: a binary's commands and flags, and the keys of its answers.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// By command, such as `vouch tables import`: its flags, and the values of any that lists them, as `--format=pdf`.
pub type Usage = BTreeMap<String, BTreeSet<String>>;

pub fn usage(binary: impl AsRef<OsStr>) -> Usage {
    let (sandbox, mut usage, mut unread) = (Sandbox::with(&[]), Usage::new(), vec!["vouch".to_owned()]);
    while let Some(command) = unread.pop() {
        let help = sandbox.program(&binary).args(command.split(' ').skip(1)).arg("-h").output().unwrap();
        let (mut words, mut section, mut flag) = (BTreeSet::new(), "", "");
        for line in str::from_utf8(&help.stdout).unwrap().lines() {
            let first = line.split_whitespace().next().unwrap_or_default();
            if !line.starts_with(' ') {
                (section, flag) = (line, "");
            } else if section == "Commands:" && first != "help" {
                unread.push(format!("{command} {first}"));
            }
            for name in line.split([' ', ',']).filter(|it| !it.is_empty()).take_while(|it| it.starts_with('-')) {
                flag = name;
                words.insert(name.to_owned());
            }
            if let Some((_, values)) = line.split_once("[possible values: ") {
                words.extend(values.trim_end_matches(']').split(", ").map(|value| format!("{flag}={value}")));
            }
        }
        usage.insert(command, words);
    }
    usage
}

/// The path of every key in an answer, with the kind of its value unless that is null, such as `.rows.read:number`.
pub fn keys(answer: &Value) -> BTreeSet<String> {
    fn walk(value: &Value, path: &str, found: &mut BTreeSet<String>) {
        let kind = match value {
            Value::Null => "",
            Value::Bool(_) => ":boolean",
            Value::Number(_) => ":number",
            Value::String(_) => ":string",
            Value::Array(items) => {
                items.iter().for_each(|item| walk(item, &format!("{path}[]"), found));
                ":array"
            }
            Value::Object(fields) => {
                fields.iter().for_each(|(key, value)| walk(value, &format!("{path}.{key}"), found));
                ":object"
            }
        };
        found.insert(format!("{path}{kind}"));
    }
    let mut found = BTreeSet::new();
    walk(answer, "", &mut found);
    found
}

/// Those of the earlier `keys` that the later lack. One that was null may have a value of any kind.
pub fn lost_keys<'a>(earlier: &'a BTreeSet<String>, later: &BTreeSet<String>) -> Vec<&'a String> {
    let has = |key: &String| later.contains(key) || later.iter().any(|it| it.rsplit_once(':').unzip().0 == Some(key));
    earlier.iter().filter(|key| !has(key)).collect()
}
