//! Delimited text: encodings, dialects, faults and limits.

use super::{read, read_with, refusal};
use crate::model::data::ReadOptions;
use crate::model::problem::Code;
use crate::shape::{Table, write_csv};

#[test]
fn cells_are_split_as_written() {
    let cases: &[(&str, &[&str])] = &[
        ("a,b\n1,2", &["1|2"]),
        ("a,b,\r\n1,2,\r\n\r\n3,4,\r\n", &["1|2|", "", "3|4|"]),
        ("a,b\r1,2\r3,4\r", &["1|2", "3|4"]),
        ("a,b\r\n1,2\r3,4\n5,6\r\n", &["1|2", "3|4", "5|6"]),
        ("a,b\r1,2\n3,4\r5,6\n", &["1|2", "3|4", "5|6"]),
        ("a,b,c\r\nx\ry,2,3\r\n4,5,p\rq\r\n", &["x\ry|2|3", "4|5|p\rq"]),
        ("a,b\n\"x, \"\"y\"\"\",\"p\r\nq\"\n", &["x, \"y\"|p\r\nq"]),
        ("a, b\n1, \"x, y\" \n", &["1|x, y"]),
        ("a,b\n1,Flo \"Red\" Ames\n2,\"Red\" Ames\n", &["1|Flo \"Red\" Ames", "2|\"Red\" Ames"]),
        ("a,b\n\"Flo \"Red\" Ames\",1\n\"Flo \"Red\"\",2\n", &["Flo \"Red\" Ames|1", "Flo \"Red\"|2"]),
        ("a,b\n'Quill, Ada',1\n'O''Neil, Bo',2\n", &["Quill, Ada|1", "O'Neil, Bo|2"]),
        ("a,b\n'007,O'Neil\n'008,Ames'\n", &["'007|O'Neil", "'008|Ames'"]),
        ("a,b\n\"say \\\"hi\\\", Bo\",1\n", &["say \"hi\", Bo|1"]),
        ("a,b\nQuill\\, Ada,1\nBo,2\n", &["Quill, Ada|1", "Bo|2"]),
        ("a,b\n\"C:\\pay\\\",1\n\"D:\\\",2\n", &["C:\\pay\\|1", "D:\\|2"]),
        ("a;b\n1,5;2,5\n3,5;4,5\n", &["1,5|2,5", "3,5|4,5"]),
        ("a\tb\nQuill, Ada\t1,200\n", &["Quill, Ada|1,200"]),
        ("sep=^\na^b\n1,2^3\n", &["1,2|3"]),
        ("name\nAda Quill\nBen Varga\n", &["Ada Quill", "Ben Varga"]),
        ("a,b\n1,2\n\u{1a}", &["1|2"]),
    ];
    for (text, rows) in cases {
        assert_eq!(read(text).rows, *rows, "{text:?}");
    }
}

#[test]
fn an_unclosed_quote_costs_only_its_row() {
    let cases: &[(&str, &[&str])] = &[
        ("1,\"x,3,4\n5,6,7,8\n", &["1|\"x|3|4!", "5|6|7|8"]),
        ("1,\"x,3,4\n5,\"y\",7,8\n", &["1|\"x|3|4!", "5|y|7|8"]),
        ("1,\"x,3,\"4\"\n5,6,7,8\n", &["1|\"x|3|4!", "5|6|7|8"]),
        ("1,\"x,3,4\n5,6,7,8\n9,pipe 2\",1,2\n", &["1|\"x|3|4!", "5|6|7|8", "9|pipe 2\"|1|2"]),
        ("1,2,3,\"x\nShop\n5,6,7,2\"\n", &["1|2|3|\"x!", "Shop", "5|6|7|2\""]),
        ("1,\"x\n5,6,7,8\n9,2\",1,2\n", &["1|\"x!", "5|6|7|8", "9|2\"|1|2"]),
        ("\"x\ny\",2,3,4\n5,6,7,8\n", &["x\ny|2|3|4", "5|6|7|8"]),
        ("1,2,3,\"x\n5,6,7,\"p\nq\"\n", &["1|2|3|\"x!", "5|6|7|p\nq"]),
    ];
    for (text, rows) in cases {
        assert_eq!(read(format!("a,b,c,d\n{text}")).rows, *rows, "{text:?}");
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let file = read("sep=,\r\nReport\r\n\r\nid,name\r\n1,\"a\r\nb\"\r\n\r\n2,c\r\n");
    assert_eq!((file.table.header_row, file.table.titles.len()), (4, 3));
    assert_eq!(file.places, [(5, 5), (6, 7), (7, 8)]);
}

#[test]
fn a_short_last_row_without_a_line_end_is_cut_short() {
    for (last, cut) in [("4,5", true), ("4,5,\"x", true), ("4,5\n", false), ("4,5,6", false), ("  ", false)] {
        assert_eq!(read(format!("a,b,c\n1,2,3\n{last}")).ending.cut_short, cut, "{last:?}");
    }
    for (rows, cut) in [("1,2,30,\n4,5,6", true), ("1,2,30,\n4,5,60,", false), ("1,2,30\n4,5,60", false)] {
        assert_eq!(read(format!("a,b,c,\n{rows}")).ending.cut_short, cut, "{rows:?}");
    }
}

#[test]
fn encodings_are_detected() {
    let text = "id,name\n1,José Núñez\n2,Renée Côté\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let files = [
        (text.as_bytes().to_vec(), "utf-8"),
        (format!("\u{feff}{text}").into_bytes(), "utf-8"),
        (encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), "windows-1252"),
        (utf16, "utf-16be"),
    ];
    for (bytes, name) in files {
        let file = read(bytes);
        assert_eq!((file.setting("encoding"), file.headers().as_str()), (name, "id|name"));
        assert_eq!(file.rows, ["1|José Núñez", "2|Renée Côté"]);
    }
}

#[test]
fn a_large_file_is_read_whole_and_its_one_accent_found() {
    let mut bytes = b"id,name\r\n".to_vec();
    bytes.extend(format!("1,\"{}\r\nx\"\r\n", "y".repeat(1000)).repeat(4000).bytes());
    bytes.extend(b"2,Jos\xe9 N\xfa\xf1ez\r\n");
    let file = read(bytes);
    assert_eq!((file.rows.len(), file.rows[4000].as_str()), (4001, "2|José Núñez"));
    assert!(file.rows[..4000].iter().all(|row| row == &file.rows[0]));
    assert_eq!(file.places[4000], (4002, 8002));
}

#[test]
fn undecodable_bytes_are_refused_with_their_offset() {
    let options = ReadOptions { encoding: Some("utf-8".into()), ..ReadOptions::default() };
    let problem = read_with(b"id,name\n1,Jos\xe9\n", &options).unwrap_err();
    assert_eq!((problem.code, problem.offset), (Code::Encoding, Some(13)));
    assert_eq!(refusal(b"\xef\xbb\xbfid\n\xff\n").offset, Some(6));
}

#[test]
fn what_is_not_a_table_is_named() {
    let files: [(&[u8], &str); 5] = [
        (b"\"id,name,gross\"\n\"1,Ada,5\"\n", "single cell"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image (PNG)"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "Unpack"),
        (b"i\0d\0,\0n\0\n\0", "UTF-16"),
    ];
    for (bytes, words) in files {
        let problem = refusal(bytes);
        assert!(problem.code == Code::UnsupportedFile && problem.message.contains(words), "{problem:?}");
    }
    assert_eq!(read("BMI,MZ\n1,2\n").rows, ["1|2"]);
    for empty in ["", "\u{feff}", " \r\n,,\n"] {
        assert_eq!(refusal(empty).code, Code::EmptyFile);
    }
}

#[test]
fn limits_are_kept() {
    assert_eq!(read(format!("{}x\n", "x,".repeat(1999))).table.headers.len(), 2000);
    assert_eq!(refusal("x,".repeat(2000)).code, Code::Limit);
    assert_eq!(refusal(format!("a,b\n1,{}\n", "x".repeat(1 << 21))).code, Code::Limit);
}

#[test]
fn the_table_is_written_as_plain_csv() {
    let bytes = b"Report\n\nid;name\n1;Quill, Ada\n\n2; =1\n".to_vec();
    let table = Table::detect(&bytes, &ReadOptions::default(), &super::is_heading).unwrap();
    let mut out = Vec::new();
    write_csv(&table, &bytes, &mut out).unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), "id,name\n1,\"Quill, Ada\"\n2, =1\n");
}
