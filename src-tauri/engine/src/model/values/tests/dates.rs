//! Dates and date ranges.

use chrono::{Days, NaiveDate};
use proptest::prelude::*;

use crate::model::data::DateOrder;
use crate::model::data::DateOrder::{Dmy, Mdy};
use crate::model::values::{find_date_range, parse_date, read_date, write_date};

fn read(text: &str, order: Option<DateOrder>) -> Option<String> {
    parse_date(text, order).map(|date| date.to_string())
}

#[test]
fn every_spelling_of_one_day_needs_no_order() {
    let spellings = [
        "2025-03-16",
        " 2025-03-16\u{a0}",
        "2025/03/16",
        "2025.3.16",
        "2025-3-16",
        "03/16/2025",
        "3/16/2025",
        "3-16-25",
        "16/03/2025",
        "16.3.2025",
        "16. 3. 2025",
        "March 16, 2025",
        "MARCH 16 2025",
        "Mar. 16, 2025",
        "Mar 16th, 2025",
        "16 March 2025",
        "16th of March, 2025",
        "16-Mar-25",
        "16-MAR-2025",
        "16MAR2025",
        "Mar-16-2025",
        "2025-Mar-16",
        "Sunday, March 16, 2025",
        "Sun 3/16/2025",
        "03/16/2025 (Sun)",
        "20250316",
        "03162025",
        "3162025",
        "16032025",
        "031625",
        "45732",
        "45732.75",
        "2025-03-16 00:00:00",
        "2025-03-16 23:59:59.997",
        "2025-03-16T23:30:00-08:00",
        "2025-03-16T00:00:00.000Z",
        "3/16/2025 12:00:00 AM",
        "3/16/25 0:00",
        "3/16/2025 9 AM",
        "3/16/2025 5:00pm",
        "Mar 16 2025 12:00AM",
        "March 16, 2025 at 5:00 PM",
        "Sun Mar 16 09:00:00 EDT 2025",
        "20250316T090000Z",
        "20250316090000",
        "=\"03/16/2025\"",
        "'2025-03-16",
        "2025‑03‑16",
        "16MAR2025:00:00:00",
        "3/16/2025, 5:00 PM",
        "16-MAR-25 12.00.00.000000 AM",
        "=DATE(2025,3,16)",
        "2025-03-16-07:00",
        "16 März 2025",
        "16 de marzo de 2025",
        "16 mars 2025",
        "2025-03-16t17:00:00z",
        "2025-03-16T17",
        "03/16/2025 1700",
        "16.03.2025 17.00",
        "03/16/2025 @ 5:00 PM",
        "2025-03-16-17.00.00.000000",
        "202503161700",
        "20250316.0",
        "3/16/2025 12:00:00 a. m.",
        "2025-03-16 17:00:00 Pacific Standard Time",
        "2025-03-16 17:00:00 +0000",
        "2025-03-16Z",
        "Sun Mar 16 2025 17:00:00 GMT-0700 (Pacific Daylight Time)",
        "2025-03-16T17:00+01:00[Europe/Paris]",
        "03/16/2025 - 5:00 PM",
        "Mar 16 2025 12:00:00:000AM",
        "3/16/2025 24:00",
    ];
    let misread: Vec<_> = spellings.iter().filter(|text| read(text, None).as_deref() != Some("2025-03-16")).collect();
    assert!(misread.is_empty(), "{misread:?}");
}

#[test]
fn a_day_that_fits_both_orders_needs_one() {
    for text in ["03/04/2025", "3/4/25", "03.04.2025", "03042025", "030425", "3/4/2025 8:00 AM"] {
        assert_eq!(read(text, None), None, "{text}");
        assert_eq!(read(text, Some(Mdy)).as_deref(), Some("2025-03-04"), "{text}");
        assert_eq!(read(text, Some(Dmy)).as_deref(), Some("2025-04-03"), "{text}");
    }
    assert_eq!(read("03/03/2025", None).as_deref(), Some("2025-03-03"));
    assert_eq!(read("16/03/2025", Some(Mdy)), None);
}

#[test]
fn a_short_year_that_may_be_first_proves_nothing() {
    assert_eq!(read("250316", None), None);
    assert!(read_date("250316").fits());
}

#[test]
fn short_years_turn_at_1969() {
    assert_eq!(read("12/31/68", None).as_deref(), Some("2068-12-31"));
    assert_eq!(read("12/31/69", None).as_deref(), Some("1969-12-31"));
}

#[test]
fn what_is_not_a_real_date_is_refused() {
    let texts = [
        "",
        "02/30/2025",
        "2025-02-29",
        "2025-13-01",
        "0000-00-00",
        "00/00/0000",
        "13/13/2025",
        "March 2025",
        "3/16",
        "2025",
        "80",
        "1250.50",
        "3/16/202",
        "3/16/20255",
        "3/16-2025",
        "1,2,2025",
        "not-a-date",
        "Marchy 16 2025",
        "2025-03-16 25:00",
        "2025-03-16 09:75",
        "2025-03-16 junk",
        "Monday, March 16, 2025",
        "12345",
        "123-45-6789",
        "2025-03-03 - 2025-03-16",
        "03.03.25-16.03.25",
        "03.03.25 - 16.03.25",
        "3/16/2025 2575",
        "5:00 PM",
        "٢٠٢٥-٠٣-١٦",
    ];
    let read: Vec<_> = texts.iter().filter(|text| read_date(text).fits()).collect();
    assert!(read.is_empty(), "{read:?}");
}

#[test]
fn ranges_are_found_in_titles_and_cells() {
    let texts = [
        "03/03/2025 - 03/16/2025",
        "03/03/2025-03/16/2025",
        "3/3/25–3/16/25",
        "2025-03-03 to 2025-03-16",
        "2025-03-03/2025-03-16",
        "2025-03-03 - 2025-03-16",
        "20250303-20250316",
        "03-03-2025-03-16-2025",
        "Pay period: March 3, 2025 through March 16, 2025",
        "From 03/03/2025 To 03/16/2025 (Store 12)",
        "Period Begin: 03/03/2025 Period End: 03/16/2025",
        "Mar 3 - Mar 16, 2025",
        "March 3-16, 2025",
        "3-16 March 2025",
        "03/03 - 03/16/2025",
        "Check date 03/21/2025, period 03/03/2025 - 03/16/2025",
        "03/03/2025 12:00 AM - 03/16/2025 11:59 PM",
    ];
    for text in texts {
        let (start, end) = find_date_range(text).unwrap_or_else(|| panic!("{text}"));
        let found = [start, end].map(|half| read(&half, Some(Mdy)).unwrap_or(half));
        assert_eq!(found, ["2025-03-03", "2025-03-16"], "{text}");
    }
    let (start, _) = find_date_range("Dec 23 - Jan 5, 2025").unwrap();
    assert_eq!(read(&start, None).as_deref(), Some("2024-12-23"));
    for text in ["03/16/2025", "Period end 03/16/2025 Check date 03/21/2025", "Stores 45001-45732", "555-123-4567"] {
        assert_eq!(find_date_range(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(super::seeded(2_000))]

    #[test]
    fn a_written_date_reads_back(days in 0u64..36_000) {
        let date = NaiveDate::from_ymd_opt(1970, 1, 1).unwrap() + Days::new(days);
        let mut iso = String::new();
        write_date(date, &mut iso);
        prop_assert_eq!(&iso, &date.to_string());
        let forms = [("%m/%d/%Y", Mdy), ("%-m/%-d/%y", Mdy), ("%m%d%Y", Mdy), ("%d.%m.%Y", Dmy), ("%d%m%Y", Dmy)];
        for (form, order) in forms.into_iter().chain([("%Y%m%d", Dmy), ("%a, %-d %b %Y", Mdy), ("%B %-d, %Y", Dmy)]) {
            let text = date.format(form).to_string();
            prop_assert_eq!(parse_date(&text, Some(order)), Some(date), "{}", text);
        }
    }

    #[test]
    fn no_text_panics(text in "([0-9]{1,8}|[-/.:, TZ'(é–+]|Mar|PM|to|\\PC){0,14}") {
        if let Some((start, end)) = find_date_range(&text) {
            prop_assert!(read_date(&start).fits() && read_date(&end).fits());
        }
        let readings = read_date(&text);
        prop_assert!(readings.sole().is_none() || readings.fits());
    }
}
