//! JSON and JSON Lines. Every person is made up.

use super::{read, read_with, refusal};
use crate::model::data::ReadOptions;
use crate::model::problem::Code;

#[test]
fn records_become_rows_under_their_keys() {
    let cases = [
        // Every digit is kept, and a key may come late or twice.
        (
            r#"[{"id":"007","gross":1234567890123456789.10},{"gross":1.5e3,"id":null,"ok":true,"gross":-0.50}]"#,
            "id|gross|ok|gross",
            "007|1234567890123456789.10|| ; |1500|true|-0.50",
        ),
        ("{\"id\":1,\"pay\":{\"gross\":5.10}}\r\n\r\n{\"id\":2,\"pay\":{\"gross\":6}}", "id|pay.gross", "1|5.10 ; 2|6"),
        (r#"{"id":1,"gross":5.10}"#, "id|gross", "1|5.10"),
        // What the envelope says is on every row, even where it comes last.
        (
            r#"{"id":9,"data":{"items":[{"attributes":{"id":1,"gross":5}}]},"start":"2025-03-03"}"#,
            "id|gross|report.id|start",
            "1|5|9|2025-03-03",
        ),
        (r#"{"results":{"17":{"id":1,"hours":8},"18":{"id":2,"hours":7}}}"#, "key|id|hours", "17|1|8 ; 18|2|7"),
        (r#"{"columns":["id","gross"],"data":[[1,5.10],[2,6]]}"#, "id|gross", "1|5.10 ; 2|6"),
        (r#"[["id","gross"],[1,5.10]]"#, "id|gross", "1|5.10"),
        // A quantity of the record is on its first line alone, and a record without lines is still a row.
        (
            r#"{"employees":[{"id":1,"total":15,"shifts":[{"start":"2025-03-03","hours":8},{"start":"2025-03-04","hours":7}]},
                {"id":2,"total":0,"shifts":[]}]}"#,
            "employee.id|total|start|hours",
            "1|15|2025-03-03|8 ; 1||2025-03-04|7 ; 2|0||",
        ),
        (
            r#"[{"id":1,"earnings":[{"code":"REG","amount":90},{"code":"OT","amount":9}],"taxes":[{"name":"FIT","amount":7}]}]"#,
            "id|taxes.FIT.amount|earning.code|earning.amount",
            "1|7|REG|90 ; 1||OT|9",
        ),
        // Beside a gross, its parts are columns.
        (
            r#"[{"id":1,"gross":99,"earnings":[{"code":"REG","amount":90},{"code":"OT","amount":9}]}]"#,
            "id|gross|earnings.REG.amount|earnings.OT.amount",
            "1|99|90|9",
        ),
    ];
    for (json, headers, rows) in cases {
        let file = read(json);
        assert_eq!((file.headers().as_str(), file.rows.join(" ; ").as_str()), (headers, rows), "{json}");
    }
}

#[test]
fn a_total_in_the_envelope_is_a_title_and_each_row_knows_its_line() {
    let file = read("{\"total_gross\": 11.10, \"data\": [\n{\"id\":1,\"gross\":5.10},\n{\"id\":2,\"gross\":6}\n]}");
    assert_eq!(file.table.titles.row(0).cells.to_strings(), ["total_gross", "11.10"]);
    assert_eq!(file.places, [(3, 2), (4, 3)]);
}

#[test]
fn two_lists_of_pay_are_two_sheets() {
    let json = r#"{"staff":[{"id":"A1","name":"Ada","gross":5}],"temps":[{"id":"T1","name":"Bo","gross":6}]}"#;
    assert_eq!(refusal(json).code, Code::AmbiguousSheet);
    let temps = read_with(json, &ReadOptions { sheet: Some("temps".into()), ..ReadOptions::default() });
    assert_eq!(temps.unwrap().rows, ["T1|Bo|6"]);
}

#[test]
fn json_that_cannot_be_read_whole_is_refused_with_the_cause() {
    let many_keys: Vec<String> = (0..2001).map(|key| format!(r#""column {key} of many":1"#)).collect();
    let cases = [
        (r#"[{"id":1,"gross":5},{"id":2,"gro"#.to_owned(), Code::UnsupportedFile, "cut short"),
        ("{\"id\":1,\"gross\":5}\n{\"id\":2,,}\n".to_owned(), Code::UnsupportedFile, "line 2"),
        ("[".repeat(100_000), Code::Limit, "32 deep"),
        (format!("[{{{}}}]", many_keys.join(",")), Code::Limit, "2,000"),
        ("[]".to_owned(), Code::EmptyFile, "empty"),
    ];
    for (json, code, words) in cases {
        let problem = refusal(json);
        assert!(problem.code == code && problem.message.contains(words), "{words}: {problem:?}");
    }
    assert_eq!(read("[id],[gross]\n1,5\n").rows, ["1|5"]);
}
