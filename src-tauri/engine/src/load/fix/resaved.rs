//! What a spreadsheet did to a quarantine file as it saved it, going by the cells that nobody meant to change.

use crate::ledger::Ledger;
use crate::ledger::loads::{StoredLoad, Tag};
use crate::load::pass::validators::columns_of;
use crate::model::data::{DateOrder, FieldKind};
use crate::model::problem::Result;
use crate::model::values::{clean, parse_date};
use crate::read::Row;

pub(super) struct Resaving {
    /// For each of the vendor's columns that holds ids of one width with leading zeros: that width.
    id_widths: Vec<Option<usize>>,
    is_date: Vec<bool>,
    own_order: Option<DateOrder>,
    /// The orders under which every respelled date is still the day that it was. None until there is such a date.
    new_orders: Option<Vec<DateOrder>>,
}

impl Resaving {
    pub fn new(ledger: &Ledger, load: &StoredLoad) -> Result<Self> {
        let width = load.plan.headers.len();
        let (mut id_widths, mut is_date) = (vec![None; width], vec![false; width]);
        let page = ledger
            .pages(load.revision, Tag::Accepted)?
            .first()
            .map(|(first, _)| ledger.page(load, *first))
            .transpose()?;
        for (at, field) in load.record_type.fields().iter().enumerate() {
            let &[column] = columns_of(&load.plan, at) else { continue };
            if column >= width {
                continue;
            }
            is_date[column] = field.kind == FieldKind::Date;
            if let Some((rows, outcomes)) = page.as_ref().filter(|_| field.kind == FieldKind::String) {
                let accepted = rows.rows().zip(outcomes.iter()).filter(|(_, outcome)| outcome.state.is_accepted());
                let ids: Vec<&str> =
                    accepted.map(|(row, _)| clean(row.cells.get(column))).filter(|id| !id.is_empty()).collect();
                let padded = ids.iter().find(|id| id.len() > 1 && id.starts_with('0')).map(|id| id.len());
                id_widths[column] = padded.filter(|&width| ids.iter().all(|id| id.len() == width && is_digits(id)));
            }
        }
        Ok(Self { id_widths, is_date, own_order: load.recipe.formats.date_order, new_orders: None })
    }

    /// Learns from one row's sound dates. `places` says where the returned file has each of the vendor's columns.
    pub fn observe(&mut self, sent: Row<'_>, returned: Row<'_>, places: &[Option<usize>]) {
        for (column, place) in places.iter().enumerate().filter(|(column, _)| self.is_date.get(*column) == Some(&true))
        {
            let (old, new) = (clean(sent.cells.get(column)), clean(returned.cells.at(*place)));
            let Some(day) = parse_date(old, self.own_order).filter(|_| old != new) else { continue };
            let fits = |order: &DateOrder| parse_date(new, Some(*order)) == Some(day);
            let orders = [DateOrder::Mdy, DateOrder::Dmy];
            // A date that is another day either way was changed by hand.
            if orders.iter().any(fits) {
                self.new_orders.get_or_insert_with(|| orders.into()).retain(fits);
            }
        }
    }

    /// What a person typed into a cell, if the spreadsheet has changed it in a way that can be undone.
    pub fn as_typed(&self, column: usize, text: &str) -> Option<String> {
        if let Some(width) = self.id_widths.get(column).copied().flatten() {
            return (is_digits(text) && text.len() < width).then(|| format!("{text:0>width$}"));
        }
        let &[order] = self.new_orders.as_deref().filter(|_| self.is_date.get(column) == Some(&true))? else {
            return None;
        };
        parse_date(text, Some(order)).map(|day| day.to_string())
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
