//! What the first sheet of a workbook says.

pub(in crate::export) struct Summary {
    pub title: String,
    pub warnings: Vec<String>,
    /// Labels, each with a count or a decimal string.
    pub figures: Vec<(String, String)>,
    pub facts: Vec<(String, String)>,
}
