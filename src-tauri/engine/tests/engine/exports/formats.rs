//! The workbook and the Parquet file, read back to the cent.

use std::io::Read;

use calamine::{Data, Reader, Xlsx};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use super::*;

type Sheet = Vec<BTreeMap<String, Data>>;

fn workbook(desk: &Desk) -> Xlsx<std::io::BufReader<fs::File>> {
    calamine::open_workbook(desk.path("out/records.xlsx")).unwrap()
}

fn sheet(desk: &Desk, name: &str) -> Sheet {
    let range = workbook(desk).worksheet_range(name).unwrap();
    let headings: Vec<String> = range.rows().next().unwrap().iter().map(Data::to_string).collect();
    range.rows().skip(1).map(|row| headings.iter().cloned().zip(row.iter().cloned()).collect()).collect()
}

fn parquet_rows(desk: &Desk) -> Vec<BTreeMap<String, Field>> {
    let reader = SerializedFileReader::new(fs::File::open(desk.path("out/records.parquet")).unwrap()).unwrap();
    reader.get_row_iter(None).unwrap().map(|row| row.unwrap().into_columns().into_iter().collect()).collect()
}

fn parquet_amount(field: &Field) -> Decimal {
    let Field::Decimal(amount) = field else { panic!("{field:?} is not a decimal") };
    Decimal::from_i128_with_scale(i128::from_be_bytes(amount.data().try_into().unwrap()), amount.scale() as u32)
}

fn excel_amount(cell: &Data) -> Decimal {
    let Data::Float(number) = cell else { panic!("{cell:?} is not a number") };
    decimal(&number.to_string())
}

#[test]
fn both_have_the_loads_totals_to_the_cent() {
    let desk = Desk::new();
    let (mut text, mut cents) = (format!("{HEADINGS}\n"), 0);
    for id in 1..=500_i64 {
        let pay = id * 7_919_003 % 99_999_989;
        cents += pay;
        text += &format!("{id:05},2025-03-03,2025-03-16,{},{}:{:02},TX,\n", Decimal::new(pay, 2), id % 90, id % 60);
    }
    let load = desk.load_text(&text, &lenient());
    desk.export_all(&load);
    assert_eq!(decimal(&load.totals["gross_pay"]), Decimal::new(cents, 2));

    let (excel, parquet) = (sheet(&desk, "Records"), parquet_rows(&desk));
    assert_eq!((excel.len(), parquet.len()), (500, 500));
    for (field, total) in &load.totals {
        assert_eq!(excel.iter().map(|row| excel_amount(&row[field])).sum::<Decimal>(), decimal(total));
        assert_eq!(parquet.iter().map(|row| parquet_amount(&row[field])).sum::<Decimal>(), decimal(total));
    }
    let summary = workbook(&desk).worksheet_range("Summary").unwrap();
    let gross = summary.rows().find(|row| row[0] == "Gross pay").unwrap();
    assert_eq!(excel_amount(&gross[1]), Decimal::new(cents, 2));
}

#[test]
fn ids_are_text_and_dates_are_dates() {
    let desk = Desk::new();
    desk.export_all(
        &desk.load_text(&format!("{HEADINGS}\n00412,2025-03-03,2025-03-16,2450.50,80,CA,=1+2\n"), &lenient()),
    );
    let (excel, parquet) = (&sheet(&desk, "Records")[0], &parquet_rows(&desk)[0]);
    assert_eq!((&excel["employee_id"], &excel["employee_name"]), (&"00412".into(), &"=1+2".into()));
    assert!(matches!(excel["pay_period_start"], Data::DateTime(date) if date.as_f64() == 45_719.0));
    assert!(workbook(&desk).worksheet_formula("Records").unwrap().is_empty());

    assert_eq!(parquet["employee_id"], Field::Str("00412".into()));
    assert_eq!(parquet["employee_name"], Field::Str("=1+2".into()));
    assert_eq!(parquet["pay_period_start"], Field::Date(20_150));
    assert_eq!((&parquet["row_index"], &parquet["pay_date"]), (&Field::Long(2), &Field::Null));
}

#[test]
fn the_workbook_marks_the_faulty_cell_and_lists_the_findings() {
    let desk = Desk::new();
    desk.export_all(&desk.load_text(
        &format!("{HEADINGS}\nE1,2025-03-03,2025-03-16,80,80,CA,\nE2,2025-03-03,2025-03-16,x,80,CA,\n"),
        &lenient(),
    ));
    assert_eq!(workbook(&desk).sheet_names(), ["Summary", "Records", "Quarantine", "Findings"]);
    assert_eq!(sheet(&desk, "Quarantine")[0]["gross_pay"], "x");
    assert_eq!(sheet(&desk, "Findings")[0]["code"], "WARN_BELOW_MINIMUM_WAGE");

    let mut xml = String::new();
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path("out/records.xlsx")).unwrap()).unwrap();
    zip.by_name("xl/worksheets/sheet3.xml").unwrap().read_to_string(&mut xml).unwrap();
    let style = |cell: &str| xml.split(&format!(r#"r="{cell}" s=""#)).nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(style("C2"), style("E2"));
    assert_ne!(style("D2"), style("E2"));
}

#[test]
fn a_users_own_type_keeps_every_digit() {
    let desk = Desk::new();
    let fields = [("id", "integer"), ("rate", "number"), ("open", "boolean"), ("since", "date")];
    let fields = fields.map(|(name, kind)| serde_json::json!({ "name": name, "type": kind }));
    fs::write(desk.path("rates.json"), serde_json::json!({ "name": "rates", "fields": fields }).to_string()).unwrap();
    let options = IngestOptions { record_type: Some(desk.path("rates.json").display().to_string()), ..lenient() };
    let text = "id,rate,open,since\n1,-0.000001234,yes,2001-06-01\n123456789012345678901234,123456789012.12345,no,\n";
    desk.export_all(&desk.load_text(text, &options));

    let (excel, parquet) = (sheet(&desk, "Records"), parquet_rows(&desk));
    let rates: Vec<Decimal> = parquet.iter().map(|row| parquet_amount(&row["rate"])).collect();
    assert_eq!(rates, ["-0.000001234", "123456789012.12345"].map(decimal));
    assert_eq!(parquet[0]["open"], Field::Bool(true));
    assert_eq!(parquet_amount(&parquet[1]["id"]), decimal("123456789012345678901234"));
    assert_eq!(
        (&excel[1]["id"], &excel[1]["rate"]),
        (&"123456789012345678901234".into(), &"123456789012.12345".into())
    );
    assert_eq!(excel[1]["open"], Data::Bool(false));
}

#[test]
fn both_can_be_masked() {
    let desk = Desk::new();
    let options = ExportOptions { mask: true, formats: EVERY_FORMAT.into(), ..desk.out() };
    desk.export_with(&desk.load("personal.csv"), &options).unwrap();
    assert_eq!(sheet(&desk, "Records")[0]["ssn"], "***-**-6789");
    assert_eq!(sheet(&desk, "Quarantine")[0]["ssn"], "***-**-3456");
    let parquet = &parquet_rows(&desk)[0];
    assert_eq!((&parquet["ssn"], &parquet["row_checksum"]), (&Field::Str("***-**-6789".into()), &Field::Null));
}
