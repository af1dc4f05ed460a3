//! One small made-up register, written in each format.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::write::SimpleFileOptions;

pub(super) const HEADERS: &str = "id|name|start|hours|gross";
/// Rows 4 to 6, of which the last is hidden.
pub(super) const ROWS: [&str; 3] =
    ["00412|José & Co|2025-03-03|80:00|2450.5", "", "00977|Zoë|2025-03-03|37:45|#DIV/0!"];

pub(super) fn zipped(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(super) fn compound(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream(name).unwrap().write_all(bytes).unwrap();
    file.into_inner().into_inner()
}

pub(super) fn xlsx() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write_column(0, 0, ["Made up", "for tests"]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Pay").unwrap();
    let style = |code: &str| Format::new().set_num_format(code);
    sheet.write(0, 0, "Register").unwrap().write_row(2, 0, HEADERS.split('|')).unwrap();
    for (row, id, name, hours) in [(3, 412, "José & Co", 80.0), (5, 977, "Zoë", 37.75)] {
        sheet.write_with_format(row, 0, id, &style("00000")).unwrap().write(row, 1, name).unwrap();
        sheet.write_with_format(row, 2, ExcelDateTime::from_ymd(2025, 3, 3).unwrap(), &style("m/d/yy")).unwrap();
        sheet.write_with_format(row, 3, hours / 24.0, &style("[h]:mm")).unwrap();
    }
    sheet.write(3, 4, 2450.4999999999995).unwrap().set_row_hidden(5).unwrap();
    sheet.write_formula(5, 4, "=1/0").unwrap().set_formula_result(5, 4, "#DIV/0!");
    workbook.save_to_buffer().unwrap()
}

/// The least that is an xlsx workbook, around one sheet's rows.
pub(super) fn bare_xlsx(rows: &str) -> Vec<u8> {
    zipped(&[
        (
            "xl/workbook.xml",
            r#"<workbook><workbookPr date1904="1"/><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", r#"<R><Relationship Id="a" Type="t/worksheet" Target="/XL/s.xml"/></R>"#),
        ("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#),
        (
            "xl/s.xml",
            &format!(
                r#"<x:worksheet><x:dimension ref="A1:XFD1048576"/><x:sheetData>{rows}</x:sheetData></x:worksheet>"#
            ),
        ),
    ])
}

pub(super) fn xlsb() -> Vec<u8> {
    let record = |kind: u16, fields: &[&[u8]]| {
        let body = fields.concat();
        let kind = if kind < 128 { vec![kind as u8] } else { vec![kind as u8 | 0x80, (kind >> 7) as u8] };
        [kind, vec![body.len() as u8], body].concat()
    };
    let int = u32::to_le_bytes;
    let text = |text: &str| {
        let units: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [&int(units.len() as u32 / 2)[..], &units].concat()
    };
    let row = |row: u32, flags: u8| record(0, &[&int(row), &[0, 0, 0, 0, 0, 0, 0, flags, 0, 0, 0, 0, 0]]);
    let cell = |kind, column: u32, style: u32, value: &[u8]| record(kind, &[&int(column), &int(style), value]);
    let mut sheet = vec![record(145, &[]), row(0, 0), cell(7, 0, 0, &int(0)), row(2, 0)];
    sheet.extend(HEADERS.split('|').map(|name| record(17, &[&int(0), &text(name)])));
    for (at, flags, id, name, hours) in [(3, 0, 412, "José & Co", 80.0), (5, 0x10, 977, "Zoë", 37.75)] {
        sheet.extend([row(at, flags), cell(2, 0, 1, &int(id << 2 | 2)), cell(6, 1, 0, &text(name))]);
        sheet.extend([cell(5, 2, 2, &45719_f64.to_le_bytes()), cell(5, 3, 3, &(hours / 24_f64).to_le_bytes())]);
        sheet.push(if at == 3 { cell(2, 4, 0, &int(245_050 << 2 | 3)) } else { cell(3, 4, 0, &[7]) });
    }
    sheet.push(record(146, &[]));
    let mut styles = vec![record(44, &[&[164, 0], &text("00000")]), record(47, &[&int(14 << 16)]), record(617, &[])];
    styles.extend([0, 164, 14, 46].map(|format| record(47, &[&int(format << 16)])));
    zipped(&[
        ("xl/workbook.bin", record(156, &[&int(0), &int(1), &text("a"), &text("Pay")])),
        ("xl/_rels/workbook.bin.rels", br#"<R><Relationship Id="a" Type="t/worksheet" Target="s.bin"/></R>"#.to_vec()),
        ("xl/styles.bin", styles.concat()),
        ("xl/sharedStrings.bin", record(19, &[&[0], &text("Register")])),
        ("xl/s.bin", sheet.concat()),
    ])
}

pub(super) fn xls_records() -> Vec<u8> {
    let word = u16::to_le_bytes;
    let record =
        |kind: u16, fields: &[&[u8]]| [&word(kind)[..], &word(fields.concat().len() as u16), &fields.concat()].concat();
    let text = |text: &str| {
        [word(text.chars().count() as u16).to_vec(), vec![0], text.chars().map(|c| c as u8).collect()].concat()
    };
    let begin = |kind: u16| record(0x809, &[&word(0x600), &word(kind), &[0; 12]]);
    let cell = |kind, row: u16, column: u16, style: u16, value: &[u8]| {
        record(kind, &[&word(row), &word(column), &word(style), value])
    };
    let mut sheet = vec![
        begin(0x10),
        record(0x208, &[&word(5), &[0; 10], &[0x20, 1, 0, 0]]),
        cell(0x204, 0, 0, 0, &text("Register")),
    ];
    sheet.extend(HEADERS.split('|').zip(0..).map(|(name, column)| cell(0x204, 2, column, 0, &text(name))));
    for (row, id, name, hours) in [(3, 412.0, "José & Co", 80.0), (5, 977.0, "Zoë", 37.75)] {
        sheet.push(cell(0x204, row, 1, 0, &text(name)));
        let numbers = [(0, 1, id), (2, 2, 45719.0), (3, 3, hours / 24_f64)];
        sheet.extend(numbers.map(|(column, style, value)| cell(0x203, row, column, style, &value.to_le_bytes())));
    }
    sheet.extend([cell(0x203, 3, 4, 0, &2450.5_f64.to_le_bytes()), cell(0x205, 5, 4, 0, &[7, 1]), record(0x0a, &[])]);
    let globals = |start: u32| {
        let mut all = vec![begin(5), record(0x41e, &[&word(164), &text("00000")])];
        all.extend([0, 164, 14, 46].map(|format| record(0xe0, &[&word(0), &word(format), &[0; 16]])));
        all.extend([record(0x85, &[&start.to_le_bytes(), &[0, 0, 3, 0], b"Pay"]), record(0x0a, &[])]);
        all.concat()
    };
    [globals(globals(0).len() as u32), sheet.concat()].concat()
}

pub(super) fn ods_of(rows: &str) -> Vec<u8> {
    let content =
        format!(r#"<o:document><o:spreadsheet><t:table t:name="Pay">{rows}</t:table></o:spreadsheet></o:document>"#);
    zipped(&[("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)])
}

pub(super) fn ods() -> Vec<u8> {
    let cell = |attributes: &str, shown: &str| format!("<t:table-cell {attributes}><x:p>{shown}</x:p></t:table-cell>");
    let row = |attributes: &str, cells: &[String]| {
        format!(
            r#"<t:table-row {attributes}>{}<t:table-cell t:number-columns-repeated="16000"/></t:table-row>"#,
            cells.concat()
        )
    };
    let person = |id: u32, name: &str, hours: &str, gross: String| {
        [
            cell(&format!(r#"o:value-type="float" o:value="{id}""#), &format!("{id:05}")),
            format!("<t:table-cell><o:annotation><x:p>A note</x:p></o:annotation><x:p>{name}</x:p></t:table-cell>"),
            cell(r#"o:value-type="date" o:date-value="2025-03-03""#, "3/3/25"),
            cell(&format!(r#"o:value-type="time" o:time-value="{hours}""#), "?"),
            gross,
        ]
    };
    let rows = [
        row("", &[cell("", "Register")]),
        row("", &[]),
        row("", &HEADERS.split('|').map(|name| cell("", name)).collect::<Vec<_>>()),
        row(
            "",
            &person(
                412,
                "José<x:s/>&amp; Co",
                "PT80H00M00S",
                cell(r#"o:value-type="currency" o:value="2450.5""#, "$2,450.50"),
            ),
        ),
        row("", &[]),
        row(
            r#"t:visibility="collapse""#,
            &person(977, "Zoë", "P1DT13H45M", cell(r#"o:value-type="string" c:value-type="error""#, "#DIV/0!")),
        ),
        row(r#"t:number-rows-repeated="1048570""#, &[]),
    ];
    ods_of(&rows.concat())
}

pub(super) fn xml2003() -> Vec<u8> {
    let cell = |attributes: &str, kind: &str, value: &str| {
        format!(r#"<Cell {attributes}><Data ss:Type="{kind}">{value}</Data></Cell>"#)
    };
    let person = |id: &str, name: &str, hours: &str| {
        cell("", "Number", id)
            + &cell("", "String", name)
            + &cell("", "DateTime", "2025-03-03T00:00:00.000")
            + &cell(r#"ss:StyleID="t""#, "DateTime", hours)
    };
    let text = format!(
        r#"<?xml version="1.0" encoding="windows-1252"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
<Style ss:ID="z"><NumberFormat ss:Format="00000"/></Style><Style ss:ID="t"><NumberFormat ss:Format="[h]:mm"/></Style>
</Styles><Worksheet ss:Name="Pay"><Table><Column ss:StyleID="z"/>
<Row>{}</Row><Row ss:Index="3">{}</Row><Row>{}{}</Row><Row/><Row ss:Hidden="1">{}{}</Row></Table></Worksheet></Workbook>"#,
        cell(r#"ss:MergeAcross="4""#, "String", "Register"),
        HEADERS.split('|').map(|name| cell("", "String", name)).collect::<String>(),
        person("412", "José &amp; Co", "1900-01-03T08:00:00.000"),
        cell("", "Number", "2450.5"),
        person("977", "Zoë", "1900-01-01T13:45:00.000"),
        cell(r#"ss:Index="5""#, "Error", "#DIV/0!"),
    );
    encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
}

pub(super) fn html() -> Vec<u8> {
    let page = "<!DOCTYPE html><title>x</title><style>td{}</style><script>a='<td>'</script><h1>Register</h1>
<TABLE><tr><td colspan=5>&nbsp;<tr><th>id<th>name<th>start<th>hours<th>gross
<tr><td>00412<td><b>Jos&eacute;</b>\n &amp;<br>Co<td>2025-03-03<td>80:00<td>2450.5</tr><tr></tr>
<tr style='display: none'><td>00977</td><td>Zoë</td><td>2025-03-03</td><td>37:45</td><td>#DIV/0!</td></tr></table>";
    page.into()
}

pub(super) fn every_workbook() -> [(&'static str, Vec<u8>); 6] {
    let xls = compound("Workbook", &xls_records());
    [("xlsx", xlsx()), ("xlsb", xlsb()), ("xls", xls), ("ods", ods()), ("xml", xml2003()), ("html", html())]
}
