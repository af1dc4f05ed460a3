//! A clean file with one decoy added loads with the right totals or stops, and is never silently wrong.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use vouch_engine::Severity;
use vouch_engine::view::LoadStatus;

use crate::columns::suggested;
use crate::scratch::Scratch;

/// One made-up employee's line, in cents and quarter hours.
#[derive(Debug, Clone)]
struct Line {
    regular: i64,
    overtime: i64,
    quarters: i64,
    /// What a decoy column has for this line.
    extra: i64,
}

#[derive(Debug, Clone)]
enum Decoy {
    /// Another column of earnings, with this heading.
    Earnings(&'static str),
    /// A column of these two marks. The lines with an extra figure are credits.
    Sign(&'static str, [&'static str; 2]),
    /// A row above each pair of lines that states their sums.
    Groups(&'static str),
    Total {
        label: &'static str,
        is_first: bool,
    },
    /// The last line's id.
    Keyword(&'static str),
}

fn line() -> impl Strategy<Value = Line> {
    let sometimes = |most: i64| prop_oneof![Just(0), 100..most];
    (80_000..300_000i64, sometimes(40_000), 80..340i64, sometimes(30_000))
        .prop_map(|(regular, overtime, quarters, extra)| Line { regular, overtime, quarters, extra })
}

fn decoy() -> impl Strategy<Value = Decoy> {
    let earnings = vec![
        "Bonus",
        "Tips",
        "Commission",
        "Shift Diff",
        "On Call",
        "Earnings 3 Amount",
        "Car Allowance",
        "Holiday Pay",
        "Vacation",
        "Other",
        "Spiff",
        "Meal Premium",
        "Sales Bonus",
        "Health Stipend",
        "Retro $",
        "Adj",
    ];
    let signs =
        vec![("DR/CR", ["DR", "CR"]), ("Sign", ["+", "-"]), ("Entry", ["Debit", "Credit"]), ("D/C", ["D", "C"])];
    prop_oneof![
        3 => select(earnings).prop_map(Decoy::Earnings),
        1 => select(signs).prop_map(|(heading, marks)| Decoy::Sign(heading, marks)),
        1 => select(vec!["Kitchen # (2)", "Dept #", "Team # total"]).prop_map(Decoy::Groups),
        1 => (select(vec!["Total", "TOTALS:", "Grand Total", "All", "Sum", ""]), any::<bool>())
            .prop_map(|(label, is_first)| Decoy::Total { label, is_first }),
        1 => select(vec!["SUM-002", "TOT1", "Sum", "TOTAL-7", "ALL3", "Count"]).prop_map(Decoy::Keyword),
    ]
}

fn money(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

fn row(label: &str, lines: &[Line]) -> String {
    let sum = |figure: fn(&Line) -> i64| money(lines.iter().map(figure).sum());
    format!("{label},{},{},{}", sum(|line| line.quarters * 25), sum(|line| line.regular), sum(|line| line.overtime))
}

/// The file, and its gross pay in cents.
fn file(lines: &[Line], decoy: &Decoy) -> (String, i64) {
    let mut rows = vec!["Employee ID,Hours,Regular Pay,Overtime Pay".to_owned()];
    rows.extend(lines.chunks(1).enumerate().map(|(at, line)| row(&format!("E{}", 101 + at), line)));
    let mut pay: Vec<i64> = lines.iter().map(|line| line.regular + line.overtime).collect();
    let mut add_column = |heading: &str, cell: &dyn Fn(&Line) -> String| {
        let cells = [heading.to_owned()].into_iter().chain(lines.iter().map(cell));
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &format!(",{cell}"));
    };
    match *decoy {
        Decoy::Earnings(heading) => {
            add_column(heading, &|line| if line.extra == 0 { String::new() } else { money(line.extra) });
            pay.extend(lines.iter().map(|line| line.extra));
        }
        Decoy::Sign(heading, marks) => {
            add_column(heading, &|line| marks[usize::from(line.extra > 0)].to_owned());
            pay.iter_mut().zip(lines).filter(|(_, line)| line.extra > 0).for_each(|(pay, _)| *pay = -*pay);
        }
        Decoy::Groups(label) => {
            for (at, group) in lines.chunks(2).enumerate().rev() {
                let label = label.replace('#', &(at + 1).to_string()).replace("(2)", &format!("({})", group.len()));
                rows.insert(1 + 2 * at, row(&label, group));
            }
        }
        Decoy::Total { label, is_first } => rows.insert(if is_first { 1 } else { rows.len() }, row(label, lines)),
        Decoy::Keyword(id) => rows[lines.len()] = row(id, &lines[lines.len() - 1..]),
    }
    (rows.join("\n") + "\n", pay.iter().sum())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(13), failure_persistence: None, max_shrink_iters: 40, ..Config::default() })]

    #[test]
    fn a_decoy_ends_in_the_right_totals_or_a_question(lines in prop::collection::vec(line(), 3..9), decoy in decoy()) {
        let (text, gross) = file(&lines, &decoy);
        match Scratch::new().ingest(&text, &suggested("payroll")) {
            Ok(load) if load.status == LoadStatus::Loaded => {
                prop_assert_eq!((&load.totals["gross_pay"], load.rows.accepted), (&money(gross), lines.len() as u64), "\n{}", text);
            }
            Ok(load) => prop_assert!(!load.holds.is_empty(), "\n{}", text),
            Err(question) => prop_assert_eq!(question.code.severity(), Severity::NeedsAnswer, "{}\n{}", question, text),
        }
    }
}
