//! Records as Parquet, with amounts as decimals and dates as dates.

use std::io::Write;
use std::sync::Arc;

use chrono::{DateTime, NaiveDate};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{
    BoolType, ByteArray, ByteArrayType, DataType, FixedLenByteArray, FixedLenByteArrayType, Int32Type, Int64Type,
};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::PARQUET;
use super::records::{Column, Part, Records};
use crate::model::cells::Cells;
use crate::model::data::FieldKind;
use crate::model::problem::{Code, Problem, Result};
use crate::model::values::stored_amount;

const PRECISION: u32 = 38;
const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 32 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Storage {
    Text,
    Date,
    Boolean,
    Integer,
    Decimal { scale: u32 },
}

pub(super) fn write(records: &Records<'_>, out: &mut (dyn Write + Send)) -> Result<()> {
    let storage = storage(records)?;
    let fields = records.columns.iter().zip(&storage).map(|(column, &storage)| field(column, storage));
    let schema =
        Type::group_type_builder("records").with_fields(fields.collect::<Result<_>>()?).build().map_err(failed)?;
    let mut properties = WriterProperties::builder().set_compression(Compression::SNAPPY);
    for column in records.columns.iter().filter(|column| matches!(column.part, Part::Checksum | Part::RowIndex)) {
        // No value comes twice, so a dictionary would only cost time.
        properties = properties.set_column_dictionary_enabled(vec![column.name.clone()].into(), false);
    }
    let mut file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties.build())).map_err(failed)?;

    let mut write_group = |group: &mut Vec<Cells>| -> Result<()> {
        let mut writer = file.next_row_group().map_err(failed)?;
        for ((cells, column), &storage) in group.iter_mut().zip(&records.columns).zip(&storage) {
            if let Some(mut writer) = writer.next_column().map_err(failed)? {
                write_column(&mut writer, &column.name, storage, cells)?;
                writer.close().map_err(failed)?;
            }
            cells.clear();
        }
        writer.close().map(drop).map_err(failed)
    };
    let mut group = vec![Cells::default(); records.columns.len()];
    let (mut scratch, mut rows, mut bytes) = (String::new(), 0, 0);
    records.each("Writing the Parquet file", |record| {
        for (cells, column) in group.iter_mut().zip(&records.columns) {
            cells.push(record.cell(column.part, &mut scratch));
        }
        rows += 1;
        bytes += record.values.joined().len() + 4 * group.len();
        if rows == GROUP_ROWS || bytes >= GROUP_BYTES {
            (rows, bytes) = (0, 0);
            write_group(&mut group)?;
        }
        Ok(())
    })?;
    if rows > 0 {
        write_group(&mut group)?;
    }
    file.close().map(drop).map_err(failed)
}

/// A number that its type does not round needs a look at every value, so that none loses a digit.
fn storage(records: &Records<'_>) -> Result<Vec<Storage>> {
    let least = |column: &Column| match column.kind {
        FieldKind::String => Storage::Text,
        FieldKind::Date => Storage::Date,
        FieldKind::Boolean => Storage::Boolean,
        FieldKind::Integer => Storage::Integer,
        FieldKind::Number => Storage::Decimal { scale: column.places.unwrap_or(0) },
    };
    let mut storage: Vec<Storage> = records.columns.iter().map(least).collect();
    let unbounded = |(index, column): (usize, &Column)| match (column.part, column.kind, column.places) {
        (Part::Value(at), FieldKind::Integer, _) | (Part::Value(at), FieldKind::Number, None) => Some((index, at)),
        _ => None,
    };
    let unbounded: Vec<(usize, usize)> = records.columns.iter().enumerate().filter_map(unbounded).collect();
    if !unbounded.is_empty() {
        records.each("Measuring the numbers", |record| {
            for &(index, at) in &unbounded {
                let text = record.values.get(at);
                let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
                match &mut storage[index] {
                    Storage::Decimal { scale } => *scale = places.max(*scale),
                    narrow if !text.is_empty() && text.parse::<i64>().is_err() => {
                        *narrow = Storage::Decimal { scale: places }
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;
    }
    Ok(storage)
}

fn field(column: &Column, storage: Storage) -> Result<Arc<Type>> {
    let of = |physical, logical| Type::primitive_type_builder(&column.name, physical).with_logical_type(logical);
    let builder = match storage {
        Storage::Text => of(Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Storage::Date => of(Physical::INT32, Some(LogicalType::Date)),
        Storage::Boolean => of(Physical::BOOLEAN, None),
        Storage::Integer => of(Physical::INT64, None),
        Storage::Decimal { scale } => {
            let (scale, precision) = (scale as i32, PRECISION as i32);
            let decimal = of(Physical::FIXED_LEN_BYTE_ARRAY, Some(LogicalType::decimal(scale, precision)));
            decimal.with_length(16).with_scale(scale).with_precision(precision)
        }
    };
    builder.with_repetition(Repetition::OPTIONAL).build().map(Arc::new).map_err(failed)
}

fn write_column(writer: &mut SerializedColumnWriter<'_>, name: &str, storage: Storage, cells: &Cells) -> Result<()> {
    match storage {
        Storage::Text => write_as::<ByteArrayType>(writer, name, cells, |text| Some(ByteArray::from(text))),
        Storage::Boolean => write_as::<BoolType>(writer, name, cells, |text| text.parse().ok()),
        Storage::Integer => write_as::<Int64Type>(writer, name, cells, |text| text.parse().ok()),
        Storage::Date => write_as::<Int32Type>(writer, name, cells, |text| {
            let since = text.parse::<NaiveDate>().ok()? - DateTime::UNIX_EPOCH.date_naive();
            since.num_days().try_into().ok()
        }),
        Storage::Decimal { scale } => write_as::<FixedLenByteArrayType>(writer, name, cells, |text| {
            let amount = stored_amount(text)?;
            let units = amount.mantissa().checked_mul(10_i128.checked_pow(scale.checked_sub(amount.scale())?)?)?;
            (units.abs() < 10_i128.pow(PRECISION)).then(|| FixedLenByteArray::from(units.to_be_bytes().to_vec()))
        }),
    }
}

/// A blank cell is a null. A value that cannot be converted is an error, never a null.
fn write_as<T: DataType>(
    writer: &mut SerializedColumnWriter<'_>,
    name: &str,
    cells: &Cells,
    convert: impl Fn(&str) -> Option<T::T>,
) -> Result<()> {
    let unfit =
        || Problem::new(Code::Limit, format!("A value of {name} does not fit a Parquet column. Use the CSV file."));
    let present: Vec<i16> = cells.line().iter().map(|text| i16::from(!text.is_empty())).collect();
    let filled = cells.line().iter().filter(|text| !text.is_empty());
    let values = filled.map(|text| convert(text).ok_or_else(unfit)).collect::<Result<Vec<_>>>()?;
    writer.typed::<T>().write_batch(&values, Some(&present), None).map(drop).map_err(failed)
}

fn failed(error: ParquetError) -> Problem {
    let unwritten =
        |why: &dyn std::fmt::Display| Problem::new(Code::Io, format!("Vouch could not write {PARQUET}: {why}."));
    match error {
        ParquetError::External(cause) => {
            cause.downcast::<std::io::Error>().map_or_else(|it| unwritten(&it), |it| (*it).into())
        }
        other => unwritten(&other),
    }
}
