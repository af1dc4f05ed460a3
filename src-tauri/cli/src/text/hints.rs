//! Puts a problem's choices and advice into the command line's words. The engine names options, and never flags.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vouch_engine::{Advice, Choice, Problem};

/// What to type next.
pub fn hint(problem: &Problem) -> Option<String> {
    // A command has added to it, or an earlier release stored it in words.
    if problem.hint.is_some() {
        return problem.hint.clone();
    }
    let by_purpose = problem.advice.chunk_by(|one, next| one.purpose == next.purpose);
    let mut sentences: Vec<String> = by_purpose.map(advised).collect();

    // Advice gives the general form of an option, which covers its choices.
    let is_covered = |choice: &&Choice| problem.advice.iter().any(|advice| advice.option == choice.option);
    let answers: Vec<String> = problem.choices.iter().filter(|choice| !is_covered(choice)).map(answer).collect();
    if !answers.is_empty() {
        let lead = if sentences.is_empty() { "Answer" } else { "Or answer" };
        sentences.push(format!("{lead} with {}.", answers.join(" or ")));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// A value as JSON, with the `hint` of each problem in it filled in.
pub fn to_json(value: impl Serialize) -> Value {
    let mut json = json!(value);
    fill_hints(&mut json);
    json
}

fn fill_hints(json: &mut Value) {
    if json.get("hint").is_some()
        && let Ok(problem) = Problem::deserialize(&*json)
    {
        json["hint"] = json!(hint(&problem));
        return;
    }
    match json {
        Value::Array(items) => items.iter_mut().for_each(fill_hints),
        Value::Object(fields) => fields.values_mut().for_each(fill_hints),
        _ => {}
    }
}

/// One sentence for ways that serve the same purpose.
fn advised(ways: &[Advice]) -> String {
    let typed: Vec<String> = ways.iter().map(|way| typed(&way.option, &way.value)).collect();
    let verb = if ways[0].value == "false" { "Leave out" } else { "Use" };
    format!("{verb} {} {}.", typed.join(" or "), ways[0].purpose)
}

fn answer(choice: &Choice) -> String {
    format!("{} ({})", typed(&choice.option, &choice.value), choice.label)
}

/// How an option is given. Its flag has its name, unless it is listed here.
fn typed(option: &str, value: &str) -> String {
    let name = option.replace('_', "-");
    match (option, value) {
        ("passphrase" | "backup_passphrase" | "database_url", _) => {
            format!("the VOUCH_{} environment variable", option.to_uppercase())
        }
        ("loads" | "export_period", _) => format!("`vouch {name}`"),
        ("record_type", _) => typed("type", value),
        (_, "") => format!("--{name} NAME"),
        // A sheet may well be called "true".
        (_, "true" | "false") if option != "sheet" => format!("--{name}"),
        _ => format!("--{name} {}", quoted(value)),
    }
}

/// Headings and sheet names come from the vendor, and must stay one word of text when pasted into a shell.
fn quoted(value: &str) -> String {
    if value.chars().all(|letter| letter.is_alphanumeric() || "_-.:=/".contains(letter)) {
        value.to_owned()
    } else if value.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", value.replace('\'', r"'\''"))
    } else {
        // Every shell takes double quotes, and the one on Windows takes no others.
        format!("\"{value}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(more: Value) -> Value {
        let mut problem = json!(Problem::new(vouch_engine::Code::MissingHeader, "No column."));
        problem.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        problem
    }

    fn choice(option: &str, value: &str, label: &str) -> Value {
        json!({ "option": option, "value": value, "label": label, "example": "" })
    }

    fn advice(option: &str, value: &str, purpose: &str) -> Value {
        json!({ "option": option, "value": value, "purpose": purpose })
    }

    #[test]
    fn choices_and_advice_become_flags() {
        let cases = [
            (json!({}), Value::Null),
            (json!({ "hint": "As stored.", "choices": [choice("merge", "true", "Both")] }), json!("As stored.")),
            (
                json!({ "choices": [choice("merge", "true", "Both"), choice("run", "", "Extra")] }),
                json!("Answer with --merge (Both) or --run NAME (Extra)."),
            ),
            (
                json!({ "advice": [advice("strict", "false", "to go on"), advice("passphrase", "", "to open it")] }),
                json!("Leave out --strict to go on. Use the VOUCH_PASSPHRASE environment variable to open it."),
            ),
            (
                json!({
                    "advice": [advice("map", "FIELD=HEADER", "to give it"), advice("set", "FIELD=VALUE", "to give it")],
                    "choices": [choice("map", "gross_pay=Pay", "Pay"), choice("record_type", "permits", "Permits")],
                }),
                json!(
                    "Use --map FIELD=HEADER or --set FIELD=VALUE to give it. Or answer with --type permits (Permits)."
                ),
            ),
        ];
        for (parts, expected) in cases {
            let nested = to_json(json!({ "inbox": [{ "problem": problem(parts) }] }));
            assert_eq!(nested["inbox"][0]["problem"]["hint"], expected);
        }
    }

    #[test]
    fn a_vendors_words_stay_one_word_in_a_shell() {
        for value in ["Week 1", "pay=Gross $", "it's \"$(net)\"", "a;b", "Été"] {
            assert_eq!(shlex::split(&typed("sheet", value)).unwrap(), ["--sheet", value]);
        }
        assert_eq!(quoted("pay=Gross $"), "'pay=Gross $'");
    }
}
