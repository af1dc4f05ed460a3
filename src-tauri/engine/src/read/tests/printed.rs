//! PDFs and printed text. Every person is made up.

use super::pdf_writer::{figure, of_streams, packed_stream, pdf, stroke, table, text};
use super::{Read, read, refusal};
use crate::model::problem::Code;

const ADA: [&str; 4] = ["00412", "Quill, Ada", "80.00", "2,450.50"];
const BO: [&str; 4] = ["00977", "Van der Tern, Bo", "7.50", "180.00"];
const CY: [&str; 4] = ["01203", "Marsh, Cy", "", "12,120.25"];

fn filled_rows(file: &Read) -> Vec<&str> {
    file.rows.iter().map(String::as_str).filter(|row| !row.trim_matches('|').is_empty()).collect()
}

#[test]
fn figures_set_right_go_under_headings_set_left() {
    let file = read(pdf(&[text(40.0, 40.0, "A register of people who are made up") + &table(&[ADA, BO, CY], 0.0)]));
    assert_eq!((file.setting("format"), file.headers().as_str()), ("pdf", "id|name|hours|gross pay"));
    assert_eq!(file.rows, [ADA, BO, CY].map(|row| row.join("|")));
}

#[test]
fn a_page_that_moves_its_columns_keeps_its_figures_under_their_headings() {
    let file = read(pdf(&[table(&[ADA], 0.0), table(&[BO, CY], 90.0)]));
    let want = [ADA.join("|"), "id|name|hours|gross pay".into(), BO.join("|"), CY.join("|")];
    assert_eq!(filled_rows(&file), want);
}

#[test]
fn a_footer_is_among_its_pages_titles() {
    let page = |row, number: &str| {
        table(&[row], 0.0) + &text(40.0, 770.0, "Period 3/3/2025 - 3/16/2025") + &text(500.0, 770.0, number)
    };
    let file = read(pdf(&[page(ADA, "Page 1"), page(BO, "Page 2")]));
    assert_eq!(file.table.titles.row(0).cells.joined(), "Period 3/3/2025 - 3/16/2025 Page 1");
}

#[test]
fn a_sideways_page_is_turned_and_a_watermark_and_a_second_printing_are_left_out() {
    let stamp = "q 0.7 0.7 -0.7 0.7 200 560 cm BT /F 60 Tf (DRAFT) Tj ET Q\n";
    let page = format!("0 0.7 -0.7 0 580 20 cm\n{}{}{stamp}", table(&[ADA, BO], 0.0), table(&[ADA], 0.3));
    assert_eq!(read(pdf(&[page])).rows, [ADA, BO].map(|row| row.join("|")));
}

#[test]
fn text_that_wraps_inside_a_ruled_cell_is_one_cell() {
    let mut page = String::new();
    [66.0, 98.0, 130.0, 148.0].into_iter().for_each(|y| page += &stroke((36.0, y), (260.0, y)));
    [36.0, 80.0, 160.0, 260.0].into_iter().for_each(|x| page += &stroke((x, 66.0), (x, 148.0)));
    page += &[text(40.0, 86.0, "id"), text(82.0, 86.0, "name"), text(164.0, 80.0, "gross"), text(164.0, 92.0, "pay")]
        .concat();
    page += &[
        text(82.0, 112.0, "Van der Tern,"),
        text(82.0, 124.0, "Bo"),
        figure(79.0, 118.0, "977"),
        figure(256.0, 118.0, "180.00"),
    ]
    .concat();
    page += &[figure(79.0, 142.0, "412"), text(82.0, 142.0, "Quill, Ada"), figure(256.0, 142.0, "2,450.50")].concat();
    let file = read(pdf(&[page]));
    assert_eq!(file.headers(), "id|name|gross pay");
    assert_eq!(filled_rows(&file), ["977|Van der Tern, Bo|180.00", "412|Quill, Ada|2,450.50"]);
}

#[test]
fn a_pdf_that_cannot_be_read_whole_is_refused_with_the_cause() {
    let (sound, picture) = (table(&[ADA, BO], 0.0), "q 612 0 0 792 0 0 cm /I Do Q\n");
    let replaced = |old: &str, new: &str| {
        String::from_utf8(pdf(&[sound.clone(), sound.clone()])).unwrap().replace(old, new).into_bytes()
    };
    let mut garbled = packed_stream("", sound.as_bytes());
    garbled[90] ^= 0x10;
    let cases = [
        (pdf(&[picture.into()]), Code::UnsupportedFile, "Page 1 of this PDF is a scan"),
        (pdf(&[format!("{picture}3 Tr {}", table(&[ADA; 9], 0.0))]), Code::UnsupportedFile, "Ask the vendor for a CSV"),
        (pdf(&[sound.clone(), picture.into()]), Code::UnsupportedFile, "Page 2 of this PDF is a scan"),
        (pdf(&[String::new()]), Code::UnsupportedFile, "no text"),
        (pdf(std::slice::from_ref(&sound))[..900].to_vec(), Code::UnsupportedFile, "cut short"),
        (replaced("/Count 2", "/Count 3"), Code::UnsupportedFile, "pages are missing"),
        (replaced("/Contents 8 0 R >>", "/Contents 88 0 R>>"), Code::UnsupportedFile, "page 2"),
        (of_streams(vec![garbled]), Code::UnsupportedFile, "does not unpack"),
        (pdf(&vec![String::new(); 2001]), Code::Limit, "2,000 pages"),
        (pdf(&["/X Do".into()]), Code::Limit, "200,000"),
        (of_streams(vec![packed_stream("", &vec![b' '; 33 << 20])]), Code::Limit, "unpacks"),
    ];
    for (bytes, code, words) in cases {
        let problem = refusal(bytes);
        assert!(problem.code == code && problem.message.contains(words), "{words}: {problem:?}");
    }
}

#[test]
fn text_that_is_lined_up_is_cut_at_its_gutters() {
    let rows = [ADA, BO, CY].map(|row| row.join("|"));
    let reports = [
        // Ruled, with one space between columns.
        "id    name             hours gross pay\n----- ---------------- ----- ---------\n00412 Quill, Ada       80.00  2,450.50\n\
         00977 Van der Tern, Bo  7.50    180.00\n01203 Marsh, Cy              12,120.25\n",
        // The same without a rule.
        "id    name             hours gross pay\n00412 Quill, Ada       80.00  2,450.50\n\
         00977 Van der Tern, Bo  7.50    180.00\n01203 Marsh, Cy              12,120.25\n",
        // Boxed, as a database prints it.
        "+-------+------------------+-------+-----------+\n| id    | name             | hours | gross pay |\n\
         +-------+------------------+-------+-----------+\n| 00412 | Quill, Ada       | 80.00 |  2,450.50 |\n\
         | 00977 | Van der Tern, Bo |  7.50 |    180.00 |\n| 01203 | Marsh, Cy        |       | 12,120.25 |\n",
        // With a title, Windows line ends and a form feed.
        "A REGISTER OF PEOPLE WHO ARE MADE UP, ALL THREE\r\n\r\nid       name                hours     gross pay\r\n\
         00412    Quill, Ada          80.00      2,450.50\r\n00977    Van der Tern, Bo     7.50        180.00\r\n\
         \u{c}01203    Marsh, Cy                     12,120.25\r\n\u{1a}",
    ];
    for report in reports {
        let file = read(report);
        assert_eq!(
            (file.setting("format"), file.headers().as_str()),
            ("fixed-width", "id|name|hours|gross pay"),
            "{report}"
        );
        assert_eq!(filled_rows(&file), rows, "{report}");
        assert_eq!(file.places.last().unwrap().0, report.lines().count() as u64);
        assert!(!file.ending.cut_short);
    }
    assert!(read(reports[1].trim_end_matches("0.25\n")).ending.cut_short);
}

#[test]
fn dates_and_times_stay_whole_and_a_blank_column_keeps_its_place() {
    let file = read(
        "name        start             end        overtime    hours\n\
         Ada Quill   Mar 3, 2025       5:00 PM                 8.00\n\
         Bo Tern     Mar 4, 2025       4:30 PM                 7.50\n",
    );
    assert_eq!(file.headers(), "name|start|end|overtime|hours");
    assert_eq!(file.rows, ["Ada Quill|Mar 3, 2025|5:00 PM||8.00", "Bo Tern|Mar 4, 2025|4:30 PM||7.50"]);
}

#[test]
fn separators_outrank_padding() {
    let padded = read("id   ,name       ,gross\n412  ,Ada  Quill ,   5\n977  ,Bo  Tern   ,  70\nTotal  75\n");
    assert_eq!((padded.setting("format"), padded.setting("delimiter")), ("text", ","));
    let spaced = read("id, name, hours, gross\n412, Ada, 80, 2,450.50\n977, \"Tern, Bo\", 7.5, 180.00\n");
    assert_eq!(spaced.rows, ["412| Ada| 80| 2,450.50", "977|Tern, Bo| 7.5| 180.00"]);
}
