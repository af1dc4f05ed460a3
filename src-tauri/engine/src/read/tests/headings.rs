//! Finding the headings.

use super::{read, read_with};
use crate::model::data::ReadOptions;
use crate::model::problem::Code;

#[test]
fn headings_are_found_below_titles() {
    let cases = [
        ("id,name\n", 1, "id|name"),
        ("Report\nAcme, Inc.\n\nid,name,gross\n1,Ada,5\n", 4, "id|name|gross"),
        ("Report,,,\nFrom,1/2/25,,\nw,x,y,z\n1,2,3,4\n", 3, "w|x|y|z"),
        ("Start,1/2/25,End,1/9/25\nw,x,y,gross,z,v\n1,2,3,4,5,6\n", 2, "w|x|y|gross|z|v"),
        ("Company,Acme\nid,name,gross\n1,Ada,5\n", 2, "id|name|gross"),
        ("Hours,Gross\n80,900\n\nid,name,hours,gross\n1,Ada,80,900\n", 4, "id|name|hours|gross"),
        ("id,x,hours,gross\n1,Ada,8,9\n\nid,name,hours,gross\n2,Bo,8,9\n", 1, "id|x|hours|gross"),
        ("w,x,y,z\n1,Ada,8,9\nid,name,hours,gross\n2,Bo,8,9\n", 1, "w|x|y|z"),
        ("1,Ada,8,9\n2,Bo,8,9\nid,name,hours,gross\n", 1, "1|Ada|8|9"),
        ("start,end,state\n1/2/25,1/9/25,TX\n\nid,name,hours,gross\n1,Ada,8,9\n", 4, "id|name|hours|gross"),
        ("Acme Inc,,,Regular Payroll\nid,name,hours,gross\n1,Ada,8,9\n", 2, "id|name|hours|gross"),
        ("Run Type,Regular,,\nid,start,hours,gross\n1,1/2/25,8,9\n", 2, "id|start|hours|gross"),
        ("Acme Inc,Quarter 1,,Regular Run\nid,end,hours,gross\n1,1/2/25,8,9\n", 2, "id|end|hours|gross"),
        (",Holiday Inn,,\nid,name,hours,gross\n1,Ada,8,9\n", 2, "id|name|hours|gross"),
        ("Last Chance Saloon,,,Register\nid,name,hours,gross\n1,Ada,8,9\n", 2, "id|name|hours|gross"),
        ("1,2,3\n4,5,6\nx,y,z\n", 1, "1|2|3"),
        ("id,name,gross\nAB,Ada,tbd\n2,Bo,5\n", 1, "id|name|gross"),
    ];
    for (text, row, headers) in cases {
        let file = read(text);
        assert_eq!((file.table.header_row, file.headers().as_str()), (row, headers), "{text:?}");
    }
}

#[test]
fn two_rows_of_headings_are_joined_only_where_that_says_more() {
    let cases = [
        (
            ",Regular,,Overtime,,\nid,Hours,Pay,Hours,Pay,State",
            "id|Regular Hours|Regular Pay|Overtime Hours|Overtime Pay|State",
        ),
        ("id,name,Hours,,Gross,State\n,,Regular,Overtime,,", "id|name|Hours Regular|Hours Overtime|Gross|State"),
        (
            "Employee,Period,Period,Gross,,\nID,Start,End,Pay,Hours,State",
            "Employee ID|Period Start|Period End|Gross Pay|Hours|State",
        ),
        (",,,,YTD,\nid,name,start,end,Hours,Gross", "id|name|start|end|YTD Hours|YTD Gross"),
        (",,,,,YTD 2025\nid,name,start,end,Hours,Gross", "id|name|start|end|Hours|YTD 2025 Gross"),
        (
            ",,,,,Year to date as of 3/16/25\nid,name,start,end,Hours,Gross",
            "id|name|start|end|Hours|Year to date as of 3/16/25 Gross",
        ),
        ("id,name,start,end,Hours,Gross\n,,,,,YTD", "id|name|start|end|Hours|Gross YTD"),
        ("Who,,When,,What,\nid,name,start,end,hours,gross", "id|name|start|end|hours|gross"),
    ];
    for (rows, headers) in cases {
        let file = read(format!("{rows}\n1,2,3,4,5,6\n"));
        assert_eq!((file.table.header_row, file.headers().as_str()), (2, headers));
        assert_eq!((file.table.titles.len(), file.rows.len()), (1, 1));
    }
}

#[test]
fn a_given_row_is_used_or_refused() {
    let at = |row| read_with("id,name\n\nx,y\n1,2\n", &ReadOptions { header_row: Some(row), ..ReadOptions::default() });
    assert_eq!(at(3).unwrap().headers(), "x|y");
    for row in [0, 2, 9, u64::MAX] {
        assert_eq!(at(row).unwrap_err().code, Code::Usage);
    }
}
