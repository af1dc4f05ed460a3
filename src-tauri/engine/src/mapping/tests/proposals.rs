//! Which type a file is, which layout it has, and the type that it would make.

use super::*;
use crate::mapping::{best_type, differences, draft_type, likeness};
use crate::model::data::FieldKind;
use crate::model::types::type_file;

#[test]
fn the_type_is_proposed_from_the_headings() {
    for (text, want) in [
        ("Emp No|Period End|Gross|Total Hours", "payroll"),
        ("Emp No|Period End|Total Hours|Hourly Rate\n1|2025-03-16|80|20.00", "timesheet"),
        // Pay under an unknown heading must be asked about, not dropped.
        ("Emp No|Period End|Total Hours|Col Q\n1|2025-03-16|80|2000.00", "payroll"),
        ("PermitNum|IssuedDate|Description|Fee", "permits"),
        ("Account|Vendor|Description|Amount|Currency", "production-costs"),
        ("Colour|Size|Description", ""),
    ] {
        let best = best_type(&layout(text), RecordType::built_in());
        assert_eq!(best.map_or("", |best| &best.name), want, "{text}");
    }
}

#[test]
fn the_question_about_missing_pay_points_to_the_type_without_it() {
    let question =
        matched("employee_id|pay_period_start|pay_period_end|hours_worked|tax_jurisdiction").question.unwrap();
    assert_eq!(question.message, "No column was found for Gross pay. The file's columns fit the timesheet type.");
    assert_eq!((&*question.choices[0].option, &*question.choices[0].value), ("record_type", "timesheet"));
    let only_the_state =
        matched("employee_id|pay_period_start|pay_period_end|hours_worked|gross_pay").question.unwrap();
    assert_eq!(only_the_state.message, "No column was found for Work state.");
}

#[test]
fn a_layout_is_known_in_any_order_and_with_a_few_changes() {
    let last = layout("Id|Start|End|Gross|Hours").names;
    let like = |text| likeness(&layout(text), Memory { settings: &Settings::default(), columns: &last });
    assert_eq!(like("HOURS|id|Start|End|Gross"), Some(100));
    assert_eq!(like("Id|Start|End|Earnings|Hours"), Some(80));
    assert_eq!(like("Id|Start|A|B|C"), None);
    assert_eq!(
        differences(&layout("Id|Start|End|Earnings|Hours"), &last),
        (vec!["Earnings".into()], vec!["Gross".into()])
    );
}

#[test]
fn one_typo_does_not_make_text_of_dates_or_amounts() {
    let rows = (1..6).map(|day| format!("3/{day}/2025|{day}.50|10{day}\n")).collect::<String>();
    let text = format!("Placed|Price|Room\n{rows}2/30/2025|tbd|10A");
    let draft = draft_type("Orders", &layout(&text), &table(&text).sample);
    let kinds: Vec<_> = draft.fields.iter().map(|field| field.kind).collect();
    assert_eq!(kinds, [FieldKind::Date, FieldKind::Number, FieldKind::String]);
}

#[test]
fn a_drafted_type_reads_the_file_that_it_came_from() {
    let text = "Order #|Zip|Placed|Qty|Price|Price|Paid?|SSN|2nd line|Row index|名前\n\
                1001|02143|3/14/2025|2|10|9.50|yes|123456789||1|あ\n\
                1002|94607|3/15/2025|1|12|1,200.00|no|234567890|x|2|い";
    let draft = draft_type("Orders 2025-03", &layout(text), &table(text).sample);
    let fields: Vec<(&str, FieldKind)> = draft.fields.iter().map(|field| (field.name.as_str(), field.kind)).collect();
    use FieldKind::{Boolean, Date, Integer, Number, String};
    assert_eq!(draft.name, "orders");
    assert_eq!(
        fields,
        [
            ("order_no", String),
            ("zip", String),
            ("placed", Date),
            ("qty", Integer),
            ("price_no_1", Number),
            ("price_no_2", Number),
            ("paid", Boolean),
            ("ssn", String),
            ("field_2nd_line", String),
            ("row_index_2", Number),
            ("field", String),
        ]
    );
    assert!(draft.fields[0].in_key && draft.fields[7].personal && !draft.fields[7].samples[0].contains("12345"));

    let record_type = RecordType::parse(&type_file(&draft).unwrap(), "", 1).unwrap();
    let memory = Memory { settings: &Settings::default(), columns: &[] };
    let matching = match_fields(&layout(text), &record_type, &IngestOptions::default(), memory).unwrap();
    assert_eq!((matching.question, matching.extra_columns), (None, vec![]));
}
