//! What each line is, once the columns are known: a record, or a title, total, footer or the like.

pub(super) mod classifier;
pub(super) mod column_style;
pub(super) mod hints;
pub(super) mod labels;
pub(super) mod survey;
