//! Workbooks of every format.

use rust_xlsxwriter::{Format, Workbook};

use super::writers::{HEADERS, ROWS, bare_xlsx, compound, ods_of, zipped};
use super::{read, read_with, refusal, writers};
use crate::model::data::ReadOptions;
use crate::model::problem::Code;
use crate::read::CellKind;

#[test]
fn every_format_gives_the_same_rows() {
    for (format, bytes) in writers::every_workbook() {
        let file = read(bytes);
        assert_eq!((file.setting("format"), file.headers().as_str(), file.table.header_row), (format, HEADERS, 3));
        assert_eq!(file.rows, ROWS, "{format}");
        assert_eq!(file.places, [(4, 4), (5, 5), (6, 6)], "{format}");
        assert_eq!(file.table.titles.row(0).cells.get(0), "Register", "{format}");
        assert_eq!(file.ending.notes, ["Row 6 is hidden in the workbook. It was read like any other."], "{format}");
        if format != "html" {
            use CellKind::{Date, Duration, Error, Number, Text};
            assert_eq!(file.table.sample.row(2).kinds, [Number, Text, Date, Duration, Error], "{format}");
        }
    }
}

#[test]
fn a_sparing_writer_is_understood() {
    let file = read(bare_xlsx(
        r#"<row><c t="inlineStr"><is><r><t>i</t></r><r><t>d</t></r><rPh><t>?</t></rPh></is></c><c t="str"><v>start</v></c></row>
           <row><c t="inlineStr"><is><t>a_x000D_b_x</t></is></c><c s="1"><v>44257</v></c></row>
           <row><c r="B3" t="d"><v>2025-03-04T00:00:00</v></c><c r="A3" t="b"><v>1</v></c><c r="XFD3" s="1"/></row>"#,
    ));
    assert_eq!(file.headers(), "id|start");
    assert_eq!(file.rows, ["a\rb_x|2025-03-03", "TRUE|2025-03-04"]);
}

#[test]
fn a_formula_that_was_never_worked_out_is_marked() {
    let file = read(bare_xlsx(
        r#"<row><c t="str"><v>id</v></c><c t="str"><v>gross</v></c><c t="str"><v>hours</v></c></row>
           <row><c><f>1-1</f><v>0</v></c><c><f>A1*2</f><v/></c><c t="str"><f>""</f><v/></c></row>"#,
    ));
    assert_eq!(file.rows, ["0|=A1*2|"]);
    assert_eq!(file.table.sample.row(0).kind(1), CellKind::FormulaNoValue);

    // This writer stores a zero for every formula, and leaves the work to Excel.
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["id", "gross"]).unwrap().write_formula(1, 1, "=40*25").unwrap();
    assert_eq!(read(workbook.save_to_buffer().unwrap()).table.sample.row(0).kind(1), CellKind::FormulaNoValue);

    // Another formula's result shows that this zero was worked out too.
    workbook.add_worksheet().write_formula(0, 0, "=2*3").unwrap().set_formula_result(0, 0, "6");
    assert_eq!(read(workbook.save_to_buffer().unwrap()).rows, ["|0"]);
}

#[test]
fn several_sheets_with_data_are_a_question() {
    let book = |hide_second: bool| {
        let mut workbook = Workbook::new();
        for (name, id) in [("March", "1"), ("April", "2")] {
            let sheet = workbook.add_worksheet().set_name(name).unwrap().set_hidden(hide_second && id == "2");
            sheet.write_row(0, 0, ["id", "gross"]).unwrap().write_row(1, 0, [id, "5"]).unwrap();
        }
        workbook.save_to_buffer().unwrap()
    };
    let question = refusal(book(false));
    assert_eq!(question.code, Code::AmbiguousSheet);
    assert_eq!(
        question.choices.iter().map(|choice| &choice.value).collect::<Vec<_>>(),
        ["March", "April", "March/April"]
    );
    let named =
        |name: &str| read_with(book(false), &ReadOptions { sheet: Some(name.into()), ..ReadOptions::default() });
    assert_eq!(named("april").unwrap().rows, ["2|5"]);
    assert_eq!(named("May").unwrap_err().code, Code::Usage);
    assert_eq!(named("April/March").unwrap().rows, ["1|5", "id|gross", "2|5"]);
    assert_eq!(refusal(book(true)).choices[1].example, "1 row under id, gross, hidden in the workbook");
}

/// A workbook whose sheets have rows with `|` between their cells.
fn book_of(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        (0..).zip(*rows).for_each(|(at, row)| _ = sheet.write_row(at, 0, row.split('|')).unwrap());
    }
    workbook.save_to_buffer().unwrap()
}

const WAGES: [&str; 4] =
    ["id|name|start|hours|gross", "1|Ada|3/3/2025|8|90", "1|Ada|3/4/2025|8|95", "2|Bo|3/3/2025|7|70"];

#[test]
fn a_narrow_sheet_of_other_pay_is_a_question_and_a_summary_is_not() {
    for other in [["name|Bonus", "Ada|500", "Bo|20"], ["name|Salary", "Cy|185", "Bo|70"]] {
        assert_eq!(refusal(book_of(&[("Wages", &WAGES), ("Other", &other)])).code, Code::AmbiguousSheet, "{other:?}");
    }
    for other in [["name|Earnings", "Ada|185", "Bo|70"], ["name|Hourly rate", "Ada|11", "Cy|10"]] {
        let file = read(book_of(&[("Wages", &WAGES), ("Other", &other)]));
        assert_eq!(file.table.readings[1].evidence, "Its table fits best. Not read: \"Other\".");
    }
}

#[test]
fn a_later_sheets_cells_go_under_the_first_sheets_headings() {
    let book = book_of(&[("Wages", &WAGES[..2]), ("Staff", &["Salaried", "gross|id|state", "900|3|TX"])]);
    let file = read_with(book, &ReadOptions { sheet: Some("Wages/Staff".into()), ..ReadOptions::default() }).unwrap();
    assert_eq!(file.headers(), "id|name|start|hours|gross|state");
    assert_eq!(file.rows, ["1|Ada|3/3/2025|8|90|", "Salaried|||||", "id|name|start|hours|gross|state", "3||||900|TX"]);
    assert_eq!(file.places, [(2, 2), (3, 1), (4, 2), (5, 3)]);
}

#[test]
fn a_sheet_that_goes_on_without_headings_is_not_passed_over() {
    let mut workbook = Workbook::new();
    let first = workbook.add_worksheet().write_row(0, 0, ["id", "name", "hours", "gross"]).unwrap();
    first.write_row(1, 0, ["1", "Ada", "8", "90"]).unwrap();
    workbook.add_worksheet().write_row(0, 0, ["2", "Bo", "8", "70"]).unwrap();
    assert_eq!(refusal(workbook.save_to_buffer().unwrap()).code, Code::AmbiguousSheet);
}

#[test]
fn merged_headings_are_joined() {
    let mut workbook = Workbook::new();
    let (sheet, plain) = (workbook.add_worksheet(), Format::new());
    sheet.merge_range(0, 0, 1, 0, "Employee ID", &plain).unwrap().merge_range(0, 1, 0, 2, "Period", &plain).unwrap();
    sheet.merge_range(0, 3, 1, 3, "Gross", &plain).unwrap().write_row(1, 1, ["Start", "End"]).unwrap();
    sheet.write_row(2, 0, [1, 2, 3, 4]).unwrap();
    let page = "<table><tr><th rowspan=2>Employee ID<th colspan=2>Period<th rowspan=2>Gross<tr><th>Start<th>End\
                <tr><td>1<td>2<td>3<td>4</table>";
    for file in [read(workbook.save_to_buffer().unwrap()), read(page)] {
        assert_eq!(file.headers(), "Employee ID|Period Start|Period End|Gross");
        assert_eq!(file.rows, ["1|2|3|4"]);
    }
}

#[test]
fn a_page_that_stops_inside_its_table_is_cut_short() {
    assert!(read("<table><tr><td>id<td>gross<tr><td>1<td>20").ending.cut_short);
    assert!(!read(writers::html()).ending.cut_short);
}

#[test]
fn what_cannot_be_read_is_named() {
    let xlsx = writers::xlsx();
    let locked_ods = zipped(&[("META-INF/manifest.xml", "<m><m:encryption-data/></m>")]);
    let cases = [
        (compound("EncryptedPackage", b"x"), Code::PasswordProtected, "password"),
        (compound("Workbook", &[0x2f, 0, 2, 0, 1, 0]), Code::PasswordProtected, "password"),
        (locked_ods, Code::PasswordProtected, "password"),
        (compound("WordDocument", b"x"), Code::UnsupportedFile, "Word"),
        (zipped(&[("pay.csv", "id\n1\n")]), Code::UnsupportedFile, "Unpack"),
        (xlsx[..xlsx.len() / 2].to_vec(), Code::UnsupportedFile, "cut short"),
        (
            bare_xlsx(r#"<row r="2"><c><v>1</v></c></row><row r="1"><c><v>1</v></c></row>"#),
            Code::UnsupportedFile,
            "order",
        ),
        (b"<html><body>Please sign in</body></html>".to_vec(), Code::UnsupportedFile, "without a table"),
        (b"<?xml version=\"1.0\"?><pay/>".to_vec(), Code::UnsupportedFile, "XML"),
        (bare_xlsx(""), Code::EmptyFile, "empty"),
    ];
    for (bytes, code, words) in cases {
        let problem = refusal(bytes);
        assert!(problem.code == code && problem.message.contains(words), "{words}: {problem:?}");
    }
}

#[test]
fn a_small_workbook_cannot_claim_a_huge_one() {
    let one = r#"o:value-type="float" o:value="1""#;
    let mut declares_too_much = bare_xlsx("");
    let directory = memchr::memmem::rfind(&declares_too_much, b"PK\x01\x02").unwrap();
    declares_too_much[directory + 24..directory + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    let files = [
        declares_too_much,
        bare_xlsx(r#"<row><c r="XFD1"><v>1</v></c></row>"#),
        bare_xlsx(r#"<row r="4000000000"><c><v>1</v></c></row>"#),
        bare_xlsx(&format!(r#"<row><c t="str"><v>{}</v></c></row>"#, "x".repeat(1 << 20 | 1))),
        ods_of(&format!(r#"<t:table-row t:number-rows-repeated="99999999999"><t:table-cell {one}/></t:table-row>"#)),
        ods_of(&format!(r#"<t:table-row><t:table-cell t:number-columns-repeated="999999999" {one}/></t:table-row>"#)),
        ods_of(r#"<t:table-row><t:table-cell><x:p><x:s x:c="999999999"/></x:p></t:table-cell></t:table-row>"#),
        b"<table><tr><td colspan=60000><td>1</table>".to_vec(),
    ];
    for (at, bytes) in files.iter().enumerate() {
        assert_eq!(refusal(bytes).code, Code::Limit, "file {at}");
    }
}

#[test]
fn markup_inside_a_cell_never_joins_digits() {
    for (cell, want) in [
        ("100<br>200", "100\n200"),
        ("<div>100</div> <div>200</div>", "100\n200"),
        ("2000<sup>1</sup>", "2000^1"),
        ("1<sup>st</sup><br>shift", "1st shift"),
        ("<span style='DISPLAY: none'>20<span>0</span>0</span>2<b>0</b>.00", "20.00"),
    ] {
        let file = read(format!("<html><table><tr><td>id<td>gross<tr><td>1<td>{cell}</table></html>"));
        assert_eq!(file.rows, [format!("1|{want}")]);
    }
}

#[test]
fn a_sheet_for_each_person_gives_its_name_to_its_rows() {
    let both = |first: &str, second: &str| {
        let book = book_of(&[(first, &["start|hours", "3/3/2025|8"]), (second, &["start|hours", "3/3/2025|6"])]);
        read_with(book, &ReadOptions { sheet: Some(format!("{first}/{second}")), ..ReadOptions::default() }).unwrap()
    };
    let people = both("Ada Quill", "Bo");
    assert_eq!(people.rows, ["3/3/2025|8|Ada Quill", "start|hours|Employee name", "3/3/2025|6|Bo"]);
    assert_eq!(both("March", "April").headers(), "start|hours");
}
