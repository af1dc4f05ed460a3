//! A report as GitHub-flavoured Markdown.

use super::document::{Block, Cell, Document, Style};

pub(super) fn render(document: &Document) -> String {
    let mut parts = vec![
        format!("# {}: {}", document.kind, text(&document.title)),
        format!("**{}**  ·  {}", text(&document.status.1), text(&document.subtitle)),
    ];
    parts.extend(document.notices.iter().map(|it| format!("> **{}.** {}", text(&it.title), text(&it.text))));
    let figures = document.figures.iter().map(|(label, value)| vec![text(label), text(value)]);
    parts.push(table(&[("Summary".into(), false), (String::new(), true)], figures));
    for (number, section) in (1..).zip(&document.sections) {
        parts.push(format!("## {number}. {}", text(&section.title)));
        parts.extend(section.blocks.iter().map(block));
    }
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("### {}", text(heading)),
        Block::Text(words) | Block::Note(words) => text(words),
        Block::Numbered(items) => {
            (1..).zip(items).map(|(number, item)| format!("{number}. {}", text(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Facts(facts) => {
            let rows = facts.iter().map(|(label, fact)| vec![text(label), cell(fact, false)]);
            table(&[(String::new(), false), (String::new(), false)], rows)
        }
        Block::Table(it) => {
            let columns: Vec<(String, bool)> = it.columns.iter().map(|it| (text(&it.title), it.figures)).collect();
            let is_total = |at: usize| it.totalled && at + 1 == it.rows.len();
            let row = |(at, row): (usize, &Vec<Cell>)| row.iter().map(|it| cell(it, is_total(at))).collect();
            table(&columns, it.rows.iter().enumerate().map(row))
        }
    }
}

/// Each column is its heading, and whether it is set to the right.
fn table(columns: &[(String, bool)], rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings = columns.iter().map(|(heading, _)| heading.clone()).collect();
    let rules = columns.iter().map(|&(_, right)| if right { "---:" } else { "---" }.to_owned()).collect();
    let lines =
        [headings, rules].into_iter().chain(rows).map(|cells: Vec<String>| format!("| {} |", cells.join(" | ")));
    lines.collect::<Vec<_>>().join("\n")
}

fn cell(cell: &Cell, strong: bool) -> String {
    let is_token = cell.text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let main = match cell.style {
        _ if cell.text.trim().is_empty() => String::new(),
        Style::Mono if is_token => format!("`{}`", cell.text),
        Style::Plain | Style::Mono if !strong => text(&cell.text),
        _ => format!("**{}**", text(&cell.text)),
    };
    let lines = std::iter::once(main).chain(cell.details.iter().map(|detail| text(detail)));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("<br>")
}

/// Text that stays text: no emphasis, link, tag, formula or new table cell.
fn text(text: &str) -> String {
    let letters: Vec<char> = text.trim().chars().collect();
    let is_word = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(|letter| letter.is_alphanumeric());
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            '\n' => escaped.push_str("<br>"),
            '<' => escaped.push_str("&lt;"),
            '_' if is_word(at.checked_sub(1)) && is_word(Some(at + 1)) => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '~' | '&' | '#' | '$' => escaped.extend(['\\', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_markup() {
        assert_eq!(
            text("<b>a|b</b>\n![x](y) *z* ERR_SSN _u_"),
            r"&lt;b\>a\|b&lt;/b\><br>!\[x\](y) \*z\* ERR_SSN \_u\_"
        );
        assert!(!render(&Document::filled_with("<i>")).contains("<i>"));
    }
}
