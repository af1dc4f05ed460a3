//! Writes small PDFs by hand, so that a test can say just what is drawn.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Draws text in 10-point Helvetica, with `y` counted down from the top of a letter page.
pub(super) fn text(x: f32, y: f32, text: &str) -> String {
    format!("BT /F 10 Tf {x} {} Td ({text}) Tj ET\n", 792.0 - y)
}

/// A figure that ends at `x`.
pub(super) fn figure(x: f32, y: f32, figure: &str) -> String {
    let width: f32 = figure.chars().map(|mark| if mark.is_ascii_digit() { 5.56 } else { 2.78 }).sum();
    text(x - width, y, figure)
}

pub(super) fn stroke(from: (f32, f32), to: (f32, f32)) -> String {
    format!("{} {} m {} {} l S\n", from.0, 792.0 - from.1, to.0, 792.0 - to.1)
}

pub(super) fn packed_stream(keys: &str, contents: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(contents).unwrap();
    stream(&format!("{keys} /Filter /FlateDecode"), &encoder.finish().unwrap())
}

pub(super) fn stream(keys: &str, contents: &[u8]) -> Vec<u8> {
    [format!("<< {keys} /Length {} >>\nstream\n", contents.len()).as_bytes(), contents, b"\nendstream"].concat()
}

pub(super) fn pdf(pages: &[String]) -> Vec<u8> {
    of_streams(pages.iter().map(|page| stream("", page.as_bytes())).collect())
}

/// Each page may draw the picture `/I`, and the form `/X`, which draws itself twice.
pub(super) fn of_streams(pages: Vec<Vec<u8>>) -> Vec<u8> {
    let resources = "/Resources << /Font << /F 3 0 R >> /XObject << /I 4 0 R /X 5 0 R >> >>";
    let kids: Vec<String> = (0..pages.len()).map(|page| format!("{} 0 R", 7 + 2 * page)).collect();
    let (count, kids) = (pages.len(), kids.join(" "));
    let mut objects: Vec<Vec<u8>> = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Count {count} /Kids [{kids}] /MediaBox [0 0 612 792] {resources} >>").into(),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".into(),
        stream("/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", b"x"),
        stream("/Subtype /Form /BBox [0 0 9 9]", b"/X Do /X Do"),
    ];
    for contents in pages {
        objects.push(contents);
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len()).into());
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{} 0 obj\n", index + 1).as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    file.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").bytes());
    file
}

/// A table of ids, names, hours and gross pay, whose columns are `shift` points to the right of their usual places.
pub(super) fn table(rows: &[[&str; 4]], shift: f32) -> String {
    let headings = [(40.0, "id"), (100.0, "name"), (300.0, "hours"), (400.0, "gross pay")];
    let mut page: String = headings.iter().map(|&(x, heading)| text(x + shift, 80.0, heading)).collect();
    for (row, [id, name, hours, gross]) in rows.iter().enumerate() {
        let y = 94.0 + 14.0 * row as f32;
        page += &[text(40.0 + shift, y, id), text(100.0 + shift, y, name)].concat();
        page += &[figure(370.0 + shift, y, hours), figure(500.0 + shift, y, gross)].concat();
    }
    page
}
