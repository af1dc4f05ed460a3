//! What a report says, apart from how it looks. All text here is plain, and each renderer escapes it.

use crate::export::wording;

const MOST_LETTERS: usize = 1500;

pub(in crate::export) struct Document {
    /// Such as "Load report".
    pub(super) kind: &'static str,
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) status: (Tone, String),
    pub(super) notices: Vec<Notice>,
    /// The headline figures: each a label and its value.
    pub(super) figures: Vec<(String, String)>,
    pub(super) sections: Vec<Section>,
}

/// Colour only ever repeats what the words say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Warning,
    Bad,
}

/// What a reader must know before the figures.
pub(super) struct Notice {
    pub tone: Tone,
    pub title: String,
    pub text: String,
}

pub(super) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(super) enum Block {
    Heading(String),
    Text(String),
    /// In small print.
    Note(String),
    Numbered(Vec<String>),
    Facts(Vec<(String, Cell)>),
    Table(Table),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Plain,
    Strong,
    /// A hash or a code, whose every letter matters.
    Mono,
    Toned(Tone),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Cell {
    pub text: String,
    pub style: Style,
    /// Lines of small print under the text.
    pub details: Vec<String>,
}

/// A cell of a file may hold a mebibyte, which would fill hundreds of pages.
fn bounded(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MOST_LETTERS) {
        text.replace_range(end.., "… (cut short: report.json has the rest)");
    }
    text
}

impl Cell {
    pub fn styled(style: Style, text: impl Into<String>) -> Self {
        Self { text: bounded(text.into()), style, details: Vec::new() }
    }

    pub fn amount(amount: &str) -> Self {
        wording::amount(amount).into()
    }

    pub fn count(count: u64) -> Self {
        wording::count(count).into()
    }

    /// Adds a line of small print, unless it is blank.
    pub fn detail(mut self, line: impl Into<String>) -> Self {
        self.details.extend(Some(bounded(line.into())).filter(|line| !line.is_empty()));
        self
    }
}

impl<S: Into<String>> From<S> for Cell {
    fn from(text: S) -> Self {
        Self::styled(Style::Plain, text)
    }
}

pub(super) struct Column {
    pub title: String,
    /// Figures are set to the right.
    pub figures: bool,
}

pub(super) fn words(title: impl Into<String>) -> Column {
    Column { title: title.into(), figures: false }
}

pub(super) fn figures(title: impl Into<String>) -> Column {
    Column { title: title.into(), figures: true }
}

pub(super) struct Table {
    pub columns: Vec<Column>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<Cell>>,
    /// The last row is a total.
    pub totalled: bool,
}

impl Section {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Leaves out those that are blank.
    pub fn facts<'l>(&mut self, facts: impl IntoIterator<Item = (&'l str, Cell)>) {
        let filled = facts.into_iter().filter(|(_, cell)| !cell.text.is_empty());
        let facts: Vec<_> = filled.map(|(label, cell)| (label.to_owned(), cell)).collect();
        self.blocks.extend((!facts.is_empty()).then_some(Block::Facts(facts)));
    }

    /// Adds nothing if there are no rows.
    pub fn table(&mut self, columns: impl Into<Vec<Column>>, rows: impl IntoIterator<Item = Vec<Cell>>) {
        let table = Table { columns: columns.into(), rows: rows.into_iter().collect(), totalled: false };
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    /// A table whose last row is its total.
    pub fn totalled(&mut self, columns: impl Into<Vec<Column>>, rows: impl IntoIterator<Item = Vec<Cell>>) {
        self.blocks.push(Block::Table(Table {
            columns: columns.into(),
            rows: rows.into_iter().collect(),
            totalled: true,
        }));
    }
}

#[cfg(test)]
impl Document {
    /// A document with `text` wherever text can be.
    pub(super) fn filled_with(text: &str) -> Self {
        let mut section = Section::new(text);
        section.heading(text);
        section.text(text);
        section.note(text);
        section.blocks.push(Block::Numbered(vec![text.into()]));
        section.facts([(text, Cell::styled(Style::Mono, text).detail(text))]);
        section.totalled([words(text), figures(text)], [vec![Cell::from(text).detail(text), text.into()]]);
        Self {
            kind: "Load report",
            title: text.into(),
            subtitle: text.into(),
            status: (Tone::Good, text.into()),
            notices: vec![Notice { tone: Tone::Bad, title: text.into(), text: text.into() }],
            figures: vec![(text.into(), text.into())],
            sections: vec![section],
        }
    }
}
