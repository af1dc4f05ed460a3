//! What a field is read from, and why that is proposed.

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Pick {
    Columns(Vec<usize>),
    Fixed(String),
    Title,
    Unused,
}

#[derive(Debug, Clone)]
pub(super) struct Suggestion {
    pub pick: Pick,
    pub score: i32,
    pub reason: String,
}

impl Suggestion {
    pub fn columns(&self) -> &[usize] {
        match &self.pick {
            Pick::Columns(columns) => columns,
            _ => &[],
        }
    }
}
