//! Keeps `docs/codes.md` the same as the catalogue. Run the test with `UPDATE_DOCS=1` to write the page anew.

use std::fmt::Write;

use super::{Code, Severity};

const OPENING: &str = "# Codes

Every problem has a code that never changes, for scripts and for searching. The message beside it names the row, the
column and the value. With `--json`, the code is in `code`; in `quarantine.csv`, it is in `error_code`.
";

const SECTIONS: [(Severity, &str, &str); 7] = [
    (Severity::Refused, "Refused", "Nothing in the file is used. The command exits with 5."),
    (Severity::NeedsAnswer, "Questions", "A person must choose before anything is stored. The command exits with 4."),
    (
        Severity::Held,
        "Held loads",
        "The load is stored, but none of its rows is a record until a person releases it. The command exits with 3.",
    ),
    (
        Severity::Quarantined,
        "Quarantined rows",
        "The row is kept apart with all of its reasons, and the other rows go on. Where each number is read by itself,\n\
         `ERR_AMBIGUOUS_NUMBER` also quarantines a row.",
    ),
    (Severity::Finding, "Findings", "The row still loads, unchanged."),
    (Severity::Failed, "Failures", "The trouble is not in the file. The command exits with 6."),
    (Severity::Usage, "Wrong usage", "The request cannot be meant as given. The command exits with 2."),
];

fn page() -> String {
    let mut page = OPENING.to_owned();
    for (severity, heading, meaning) in SECTIONS {
        write!(page, "\n## {heading}\n\n{meaning}\n\n| Code | What it means | What to do |\n|---|---|---|\n").unwrap();
        for code in Code::ALL.iter().filter(|code| code.severity() == severity) {
            writeln!(page, "| `{}` | {} | {} |", code.as_str(), code.title(), code.remedy()).unwrap();
        }
    }
    page
}

#[test]
fn the_page_of_codes_matches_the_catalogue() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/codes.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page(), "docs/codes.md is out of date. Run this test with UPDATE_DOCS=1.");
    assert!(Code::ALL.iter().all(|code| written.contains(&format!("`{}`", code.as_str()))));
}
