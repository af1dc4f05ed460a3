//! The engine names options, and only its `hint.rs` knows how they are typed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, VOUCH, assert_says, files_in};
use crate::surface::usage;

/// Each of the engine's source files, without its comments.
fn engine_source() -> Vec<(PathBuf, String)> {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src"));
    let code = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    // `reference.rs` in `problem` writes a page of the manual.
    let may_spell = |path: &Path| path.ends_with("problem/reference.rs") || path.ends_with("problem/hint.rs");
    let is_source = |path: &PathBuf| path.extension() == Some("rs".as_ref()) && !may_spell(path);
    files.into_iter().filter(is_source).map(|path| (path.clone(), code(&path))).collect()
}

#[test]
fn the_engine_spells_no_flag_and_no_command() {
    let usage = usage(VOUCH);
    let flags = usage.values().flatten().filter(|word| word.starts_with("--")).cloned();
    let commands = usage.keys().filter(|command| command.contains(' ')).cloned();
    let words: std::collections::BTreeSet<String> = flags.chain(commands).collect();
    assert!(words.contains("--sheet") && words.contains("vouch loads"));
    for (path, code) in engine_source() {
        for word in &words {
            assert!(!code.contains(word), "{} spells {word}: give a choice or advice", path.display());
        }
    }
}

#[test]
fn every_option_that_the_engine_names_can_be_typed() {
    let usage = usage(VOUCH);
    let wording = include_str!("../../../engine/src/model/problem/hint.rs").split("#[cfg(test)]").next().unwrap();
    let mut checked = 0;
    for (path, code) in engine_source() {
        let calls = [".choice(", ".advice("].into_iter().flat_map(|call| code.split(call).skip(1));
        for option in calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next()) {
            let flag = format!("--{}", option.replace('_', "-"));
            let is_flag = usage.values().any(|words| words.contains(&flag));
            assert!(is_flag || wording.contains(&format!("\"{option}\"")), "{} offers {option}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn a_question_names_its_flags_in_text_and_in_json() {
    let sandbox = Sandbox::with(&["clean.csv", "corrected.csv"]);
    sandbox.expect("loaded", "ingest clean.csv --out out");
    let flags = ["--merge (", "--replaces 1 (", "--run NAME (", "--adjustment ("];
    assert_says(&sandbox.expect("needs_answer", "ingest corrected.csv")["message"], &flags);
    assert_says(String::from_utf8(sandbox.command("ingest corrected.csv").output().unwrap().stderr).unwrap(), &flags);

    let occupied = sandbox.expect("needs_answer", "ingest corrected.csv --merge --out out");
    assert_says(&occupied["message"], &["Use --force to write over", "vouch export 2 --out DIR"]);
    assert_says(&sandbox.expect("usage", "export 9 --out elsewhere")["message"], &["`vouch loads`"]);
}
