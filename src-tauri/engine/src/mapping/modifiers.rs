//! Columns and headings that give a figure's sign, unit or currency, or that come off it.

use super::settled::{Context, Settled};
use super::{breaks, currency, signs, units};
use crate::model::data::{FieldKind, Origin};
use crate::model::types::{Field, Role};

pub(super) fn apply(cx: &Context<'_>, settled: &mut Settled) {
    for (at, field) in cx.record_type.fields().iter().enumerate() {
        let is_number = matches!(field.kind, FieldKind::Number | FieldKind::Integer);
        if !is_number || settled.matching.proposed[at].columns().is_empty() {
            continue;
        }
        if matches!(field.role, Some(Role::Pay | Role::Amount)) {
            signs::propose_credits(cx, settled, at, field);
            signs::propose_sign(cx, settled, at, field);
        }
        if field.role == Some(Role::Hours) && cx.accept_suggestions {
            take_off_breaks(cx, settled, at, field);
        }
        signs::subtract(cx, settled, at, field);
        signs::take_sign(cx, settled, at, field);
        for column in settled.matching.proposed[at].columns().to_vec() {
            units::convert(cx, settled, field, column);
        }
    }
    settled.matching.plan.currency = currency::of_pay(cx, settled);
}

/// Other breaks that the hours include may be paid, and the column accounts ask about them.
fn take_off_breaks(cx: &Context<'_>, settled: &mut Settled, at: usize, field: &Field) {
    let is_to_come_off = |&column: &usize| {
        cx.is_spare(settled, column)
            && breaks::is_unpaid(cx.layout, column)
            && breaks::is_left_in(cx.layout, settled.matching.proposed[at].columns(), column)
    };
    if settled.matching.fields[at].origin == Origin::Detected
        && let Some(column) = (0..cx.layout.len()).find(is_to_come_off)
    {
        settled.settings_mut().subtract.entry(field.name.clone()).or_insert(vec![cx.layout.names[column].clone()]);
    }
}
