//! The current records, printed or exported by period.

use vouch_engine::Code;
use vouch_engine::view::HistoryQuery;

use super::*;

fn from_source(name: &str) -> IngestOptions {
    IngestOptions { source: Some(name.into()), ..lenient() }
}

fn days(from: &str, to: &str) -> HistoryQuery {
    HistoryQuery { from: Some(from.into()), to: Some(to.into()), ..HistoryQuery::default() }
}

fn printed(desk: &Desk, query: &HistoryQuery) -> Result<String> {
    let mut out = Vec::new();
    desk.workspace.records(query, &mut out).map(|()| String::from_utf8(out).unwrap())
}

/// Two sources in one period, and one of them in the next.
fn two_sources() -> Desk {
    let desk = Desk::new();
    desk.ingest("period-1.csv", &from_source("north"));
    desk.ingest("period-2-busy.csv", &from_source("north"));
    desk.ingest("clean.csv", &from_source("east"));
    desk
}

#[test]
fn printed_records_are_the_canonical_file() {
    let desk = Desk::new();
    assert!(printed(&desk, &HistoryQuery::default()).unwrap().starts_with("employee_id,"));
    desk.export(&desk.load("clean.csv"));
    assert_eq!(by_employee(parse(&printed(&desk, &HistoryQuery::default()).unwrap())), desk.rows("out/canonical.csv"));
}

#[test]
fn printed_records_follow_the_query() {
    let desk = two_sources();
    let pay = |query: HistoryQuery| column(&parse(&printed(&desk, &query).unwrap()), "gross_pay").join(" ");
    let about = |text: &str| HistoryQuery { employee: Some(text.into()), ..HistoryQuery::default() };
    assert_eq!(pay(about("e1")), "2000.00 20000.00");
    assert_eq!((pay(about("977")), pay(about("ZOË"))), ("1980.00".into(), "1980.00".into()));
    assert_eq!(pay(days("2025-03-30", "2025-04-30")), "20000.00 1600.00 1800.00");
    assert_eq!(
        pay(HistoryQuery { source: Some("North".into()), ..days("2025-01-01", "2025-03-03") }),
        "2000.00 1600.00 2400.00"
    );

    let unknown = HistoryQuery { source: Some("south".into()), ..HistoryQuery::default() };
    assert_eq!(printed(&desk, &unknown).unwrap_err().code, Code::NotFound);
    for unclear in [days("03/04/2025", "2025-05-01"), days("2025-05-01", "2025-03-01")] {
        assert_eq!(printed(&desk, &unclear).unwrap_err().code, Code::Usage);
    }
}

#[test]
fn a_period_is_exported_across_sources_with_its_totals() {
    let desk = two_sources();
    let (query, options) =
        (days("2025-03-03", "2025-03-16"), ExportOptions { formats: EVERY_FORMAT.into(), ..desk.out() });
    let exported = desk.workspace.export_period(&query, &options, &Job::default()).unwrap();
    assert_eq!((exported.records, exported.totals["gross_pay"].as_str()), (7, "24250.75"));
    assert!(exported.warnings.is_empty());
    let rows = desk.rows("out/canonical.csv");
    assert_eq!(column(&rows, "source"), ["east", "east", "east", "east", "north", "north", "north"]);
    assert_eq!(column(&rows, "load_id"), ["3", "3", "3", "3", "1", "1", "1"]);
    assert_eq!(
        desk.text("out/totals.csv"),
        "source,period_start,period_end,run,records,gross_pay,hours_worked\n\
         east,2025-03-03,2025-03-16,regular,4,18250.75,270.25\n\
         north,2025-03-03,2025-03-16,regular,3,6000.00,240.00\n\
         Total,,,,7,24250.75,510.25\n"
    );
    assert!(desk.text("out/report.html").contains("24,250.75"));

    let again = desk.workspace.export_period(&query, &options, &Job::default()).unwrap();
    assert_eq!(again.warnings.len(), 1);
    assert!(
        again.warnings[0].contains("loads 1 and 3") && desk.text("out/report.html").contains("may be paid already")
    );
    assert!(desk.workspace.load("2").unwrap().paid_warning.is_none());
}

#[test]
fn a_period_export_says_what_it_leaves_out_and_takes_in() {
    let desk = Desk::new();
    desk.load("corrected-badly.csv");
    let export = |query| desk.workspace.export_period(&query, &desk.out(), &Job::default());
    assert_eq!(export(days("2024-01-01", "2024-01-31")).unwrap_err().code, Code::NotFound);
    assert_eq!(
        export(days("2025-03-10", "2025-03-31")).unwrap().warnings,
        [
            "Load 1 has 1 quarantined row, which is not in this export.",
            "The period 2025-03-03 to 2025-03-16 of default reaches outside the dates asked for, and is exported whole."
        ]
    );
}

#[test]
fn currencies_are_never_added_together() {
    let desk = Desk::new();
    let load = desk.load_costs();
    let exported =
        desk.workspace.export_period(&days("2025-03-01", "2025-03-31"), &desk.out(), &Job::default()).unwrap();
    let totals = ["amount.EUR", "amount.USD", "amount_base"].map(|name| exported.totals[name].as_str());
    assert_eq!(totals, ["1234.56", "900.00", "2244.31"]);
    assert!(!exported.totals.contains_key("amount"));
    assert!(exported.totals.iter().all(|(name, total)| load.totals.get(name) == Some(total)), "{:?}", load.totals);
    assert_eq!(parse(&printed(&desk, &days("2025-03-15", "2025-03-15")).unwrap()).len(), 1);
}

#[test]
fn records_of_an_older_version_of_a_type_keep_their_columns() {
    let desk = Desk::new();
    for (field, text) in [("colour", "id,colour\nA,red\n"), ("size", "id,size\nB,large\n")] {
        let schema = serde_json::json!({ "name": "stock", "fields": [{ "name": "id" }, { "name": field }], "primaryKey": ["id"] });
        fs::write(desk.path("stock.json"), schema.to_string()).unwrap();
        desk.load_text(
            text,
            &IngestOptions { record_type: Some(desk.path("stock.json").display().to_string()), ..lenient() },
        );
    }
    let rows = parse(&printed(&desk, &HistoryQuery::default()).unwrap());
    assert_eq!((column(&rows, "colour"), column(&rows, "size")), (vec!["red", ""], vec!["", "large"]));
}
