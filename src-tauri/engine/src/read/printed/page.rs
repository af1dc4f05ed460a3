//! A printed page as words with their places. Distances are in points, from the top left corner.

#[derive(Debug, Clone, Default)]
pub(super) struct Page {
    /// From one.
    pub number: u32,
    pub width: f32,
    pub height: f32,
    /// From top to bottom. A line without words is a blank row.
    pub lines: Vec<TextLine>,
    pub vertical_rules: Vec<Rule>,
    pub horizontal_rules: Vec<Rule>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct TextLine {
    pub baseline: f32,
    /// The font's size.
    pub size: f32,
    /// From left to right.
    pub words: Vec<Word>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Word {
    pub text: String,
    pub span: Span,
    /// The widest gap after it that is still one space.
    pub space: f32,
    /// Every letter is as wide as a space, so one space may be all that parts two columns.
    pub is_monospaced: bool,
}

/// A stretch along one axis.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Span {
    pub start: f32,
    pub end: f32,
}

/// A straight line drawn on the page: where it crosses one axis, and how far it runs along the other.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rule {
    pub at: f32,
    pub span: Span,
}

impl Span {
    pub fn new(start: f32, end: f32) -> Self {
        Self { start, end }
    }

    pub fn length(self) -> f32 {
        self.end - self.start
    }

    pub fn middle(self) -> f32 {
        self.start.midpoint(self.end)
    }

    pub fn contains(self, at: f32) -> bool {
        self.start <= at && at <= self.end
    }

    /// The length that the two share. Where they share none, it is their distance, negated.
    pub fn overlap(self, other: Self) -> f32 {
        self.end.min(other.end) - self.start.max(other.start)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    pub fn widened(self, by: f32) -> Self {
        Self::new(self.start - by, self.end + by)
    }
}

impl TextLine {
    pub fn text(&self) -> String {
        join(&self.words)
    }

    /// Whether it is only a rule that is typed, such as `-----  -----`.
    pub fn is_typed_rule(&self) -> bool {
        let is_stroke = |mark: char| "-=_+*".contains(mark) || ('\u{2500}'..='\u{257f}').contains(&mark);
        self.words.iter().any(|word| word.text.chars().count() >= 3)
            && self.words.iter().all(|word| word.text.chars().all(is_stroke))
    }
}

/// The words with a space between each two.
pub(super) fn join(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}
