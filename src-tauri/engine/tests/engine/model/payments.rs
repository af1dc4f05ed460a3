//! Amounts by period and person, as the admin reads them off a CSV file.

use std::collections::BTreeMap;
use std::path::Path;

pub const PERIODS: [(&str, &str); 2] = [("2025-03-03", "2025-03-16"), ("2025-03-17", "2025-03-30")];

/// A period's index and an employee's number.
pub type Paycheck = (usize, u8);

/// Whole dollars. Nobody is listed with zero.
pub type Pay = BTreeMap<Paycheck, i64>;

pub fn sum<'a>(all: impl IntoIterator<Item = &'a Pay>) -> Pay {
    let mut sum = Pay::new();
    for (paycheck, dollars) in all.into_iter().flatten() {
        *sum.entry(*paycheck).or_default() += dollars;
    }
    sum.retain(|_, dollars| *dollars != 0);
    sum
}

pub fn read(csv: &[u8]) -> Pay {
    let line = |row: BTreeMap<String, String>| {
        let period = PERIODS.iter().position(|(start, _)| *start == row["pay_period_start"]).unwrap();
        let dollars = row["gross_pay"].strip_suffix(".00").unwrap().parse().unwrap();
        Pay::from([((period, row["employee_id"][1..].parse().unwrap()), dollars)])
    };
    sum(&csv::Reader::from_reader(csv).deserialize().map(|row| line(row.unwrap())).collect::<Vec<_>>())
}

/// None if there is no such file.
pub fn read_file(folder: &str, name: &str) -> Option<Pay> {
    std::fs::read(Path::new(folder).join(name)).ok().map(|csv| read(&csv))
}
