//! Finds a printed table's columns: the bands that its figures and texts fill, with the gutters between them.

use super::page::Span;
use super::phrases::Phrase;

/// What a page's first lines show of its columns.
pub(super) struct Sample<'a> {
    /// The phrases of each line of the table's body.
    pub body: Vec<Vec<Phrase<'a>>>,
    /// The line with the most headings, then any below it.
    pub headings: Vec<Vec<Phrase<'a>>>,
    /// Where vertical rules are drawn.
    pub rules: Vec<f32>,
}

/// A phrase of the body.
#[derive(Clone, Copy)]
struct Entry<'a> {
    line: usize,
    phrase: Phrase<'a>,
    span: Span,
}

/// The stretch of the page that one column fills.
struct Band<'a> {
    span: Span,
    /// In the order of their lines.
    entries: Vec<Entry<'a>>,
    has_heading: bool,
}

impl<'a> Band<'a> {
    fn of(entries: Vec<Entry<'a>>) -> Self {
        let span = entries.iter().map(|entry| entry.span).reduce(Span::union).unwrap_or_default();
        Self { span, entries, has_heading: false }
    }

    fn absorb(&mut self, other: &mut Self) {
        self.span = self.span.union(other.span);
        self.entries.append(&mut other.entries);
        self.entries.sort_by_key(|entry| entry.line);
    }

    fn has_figures(&self) -> bool {
        self.entries.iter().filter(|entry| entry.phrase.is_figure()).count() * 2 > self.entries.len()
    }

    /// Each entry of this band with one of `right` on the same line.
    fn pairs<'s>(&'s self, right: &'s Self) -> impl Iterator<Item = (&'s Entry<'a>, &'s Entry<'a>)> {
        self.entries.iter().filter_map(|left| {
            let at = right.entries.binary_search_by_key(&left.line, |entry| entry.line).ok()?;
            Some((left, &right.entries[at]))
        })
    }
}

/// The edges between the columns, from left to right.
pub(super) fn find_edges(sample: &Sample<'_>) -> Vec<f32> {
    let entries = sample
        .body
        .iter()
        .enumerate()
        .flat_map(|(line, phrases)| phrases.iter().map(move |&phrase| Entry { line, phrase, span: phrase.span() }));
    let mut bands = split_into_bands(entries.collect());
    let headings: Vec<Vec<Span>> = sample.headings.iter().map(|line| heading_spans(line, &bands)).collect();
    let rule_between = |left: Span, right: Span| {
        sample.rules.iter().copied().find(|&rule| Span::new(left.end, right.start).widened(1.0).contains(rule))
    };
    if let Some(headings) = headings.first() {
        bands.dedup_by(|right, left| {
            let is_one = rule_between(left.span, right.span).is_none() && is_one_column(left, right, headings);
            if is_one {
                left.absorb(right);
            }
            is_one
        });
    }
    for line in &headings {
        add_headings(&mut bands, line, &|left, right| rule_between(left, right).is_some());
    }
    let edge = |left: Span, right: Span| rule_between(left, right).unwrap_or(left.end.midpoint(right.start));
    let mut edges: Vec<f32> = bands.windows(2).map(|pair| edge(pair[0].span, pair[1].span)).collect();
    edges.sort_by(f32::total_cmp);
    edges
}

/// Splits the entries again and again at their clearest gutter. Those that cross a gutter belong to neither side.
fn split_into_bands(entries: Vec<Entry<'_>>) -> Vec<Band<'_>> {
    let (mut bands, mut waiting) = (Vec::new(), vec![entries]);
    while let Some(entries) = waiting.pop() {
        match best_gutter(&entries) {
            Some(at) => {
                waiting.push(entries.iter().copied().filter(|entry| entry.span.start >= at).collect());
                waiting
                    .push(entries.into_iter().filter(|entry| entry.span.start < at && entry.span.end <= at).collect());
            }
            None if entries.is_empty() => {}
            None => bands.push(Band::of(entries)),
        }
    }
    bands
}

/// How many of some spans have a point strictly inside them.
struct Coverage {
    starts: Vec<f32>,
    ends: Vec<f32>,
}

impl Coverage {
    fn of(spans: impl Iterator<Item = Span>) -> Self {
        let (mut starts, mut ends): (Vec<f32>, Vec<f32>) =
            spans.filter(|span| span.length() > 0.0).map(|span| (span.start, span.end)).unzip();
        starts.sort_by(f32::total_cmp);
        ends.sort_by(f32::total_cmp);
        Self { starts, ends }
    }

    fn at(&self, point: f32) -> usize {
        self.starts.partition_point(|&start| start < point) - self.ends.partition_point(|&end| end <= point)
    }
}

/// A place that no entry crosses, or else the one that parts the most lines for each entry that crosses it.
fn best_gutter(entries: &[Entry<'_>]) -> Option<f32> {
    let neighbours = || entries.windows(2).filter(|pair| pair[0].line == pair[1].line);
    let gap = |pair: &[Entry<'_>]| Span::new(pair[0].span.end, pair[1].span.start);
    let crossing = Coverage::of(entries.iter().map(|entry| entry.span));
    let parted = Coverage::of(neighbours().map(gap));
    let parted_amounts = Coverage::of(neighbours().filter(|pair| pair.iter().any(|it| it.phrase.is_amount())).map(gap));
    let last_start = *crossing.starts.last()?;
    let candidates = crossing.ends.iter().map(|end| end + 0.01).filter(|&at| at <= last_start);
    let scored = candidates.filter_map(|at| {
        let (crossing, parted) = (crossing.at(at), parted.at(at));
        // An amount must not share a cell with its neighbour, so less evidence parts those.
        let is_gutter = crossing == 0 || parted > crossing || parted_amounts.at(at) * 3 >= crossing;
        is_gutter.then(|| (at, if crossing == 0 { f32::INFINITY } else { parted as f32 / crossing as f32 }))
    });
    scored.max_by(|left, right| left.1.total_cmp(&right.1)).map(|(at, _)| at)
}

/// The headings of one line. Words a single space apart are two headings if they stand over two bands.
fn heading_spans(line: &[Phrase<'_>], bands: &[Band<'_>]) -> Vec<Span> {
    let below = |span: Span| bands.iter().enumerate().filter(move |(_, band)| band.span.overlap(span) > 0.0);
    let headings = line.iter().flat_map(|&phrase| {
        let whole = phrase.span();
        phrase.split(move |left, right| {
            let last_on_the_left = below(Span::new(whole.start, left.span.end)).next_back();
            let first_on_the_right = below(Span::new(right.span.start, whole.end)).next();
            let aligned = |(_, band): (usize, &Band<'_>)| {
                (band.span.start - right.span.start).abs() < 1.0 || (band.span.end - left.span.end).abs() < 1.0
            };
            last_on_the_left.zip(first_on_the_right).is_some_and(|(before, after)| {
                before.0 < after.0 && (aligned(before) || aligned(after) || after.1.has_figures())
            })
        })
    });
    headings.map(Phrase::span).collect()
}

/// Whether two neighbouring bands are parts of one column: no line has a real gap between them, and they do not have
/// a heading each.
fn is_one_column(left: &Band<'_>, right: &Band<'_>, headings: &[Span]) -> bool {
    let heading_of = |band: &Band<'_>| headings.iter().position(|heading| heading.overlap(band.span) > 0.0);
    let is_a_space = |(left, right): (&Entry<'_>, &Entry<'_>)| {
        !left.phrase.is_amount()
            && !right.phrase.is_amount()
            && left.phrase.words.last().is_some_and(|word| right.span.start - left.span.end <= word.space)
    };
    let share_a_line = left.pairs(right).next().is_some();
    let lack_a_heading_each = match (heading_of(left), heading_of(right)) {
        (Some(first), Some(second)) => first == second,
        _ => share_a_line,
    };
    lack_a_heading_each && left.pairs(right).all(is_a_space)
}

/// Widens each band to take its heading in. A heading over no band goes to a neighbour that has none, as one set left
/// does to figures set right. Failing that, it heads a column that is blank so far.
fn add_headings(bands: &mut Vec<Band<'_>>, headings: &[Span], is_ruled_between: &dyn Fn(Span, Span) -> bool) {
    let mut unplaced = Vec::new();
    for &heading in headings {
        let below: Vec<usize> = (0..bands.len()).filter(|&at| bands[at].span.overlap(heading) > 0.0).collect();
        below.iter().for_each(|&at| bands[at].has_heading = true);
        match below[..] {
            [] => unplaced.push(heading),
            [only] => bands[only].span = bands[only].span.union(heading),
            _ => {}
        }
    }
    for (index, &heading) in unplaced.iter().enumerate() {
        let next = bands.partition_point(|band| band.span.start < heading.start);
        let distance = |at: &usize| -bands[*at].span.overlap(heading);
        let has_a_nearer_heading =
            |at: &usize| unplaced.get(index + 1).is_some_and(|later| -bands[*at].span.overlap(*later) < distance(at));
        let is_free = |at: &usize| bands.get(*at).is_some_and(|band| !band.has_heading) && !has_a_nearer_heading(at);
        let before = next.checked_sub(1).filter(is_free).filter(|&at| !is_ruled_between(bands[at].span, heading));
        let after = Some(next).filter(is_free).filter(|&at| !is_ruled_between(heading, bands[at].span));
        match before.into_iter().chain(after).next() {
            Some(at) => (bands[at].span, bands[at].has_heading) = (bands[at].span.union(heading), true),
            None => bands.insert(next, Band { span: heading, entries: Vec::new(), has_heading: true }),
        }
    }
}
