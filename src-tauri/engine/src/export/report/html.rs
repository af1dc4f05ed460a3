//! A report as one self-contained page, for the screen and for print.

use std::fmt::{Display, Formatter, Result};

use super::document::{Block, Cell, Document, Style, Table, Tone};

const STYLE: &str = include_str!("../../../assets/report/report.css");

/// A cell no longer than this, such as a time, reads better unbroken.
const SHORT: usize = 30;

pub(super) fn render(document: &Document) -> String {
    Page(document).to_string()
}

/// Text as it must be written in a page. Nothing of a [`Document`] is written any other way.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(&quick_xml::escape::minimal_escape(self.0).replace('>', "&gt;").replace('\n', "<br>"))
    }
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
    }
}

struct Page<'a>(&'a Document);

impl Display for Page<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Document { kind, title, subtitle, status, notices, figures, sections } = self.0;
        let (title, subtitle, tone, status) = (Text(title), Text(subtitle), class(status.0), Text(&status.1));
        writeln!(
            out,
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{kind}: {title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<header>
<p class="kind"><b>Vouch</b> {kind}</p>
<p class="status {tone}">{status}</p>
<h1>{title}</h1>
<p class="subtitle">{subtitle}</p>
</header>"#
        )?;
        for notice in notices {
            let (tone, title, text) = (class(notice.tone), Text(&notice.title), Text(&notice.text));
            writeln!(out, r#"<div class="notice {tone}"><strong>{title}</strong><p>{text}</p></div>"#)?;
        }
        writeln!(out, r#"<dl class="figures">"#)?;
        for (label, value) in figures {
            writeln!(out, "<div><dt>{}</dt><dd>{}</dd></div>", Text(label), Text(value))?;
        }
        writeln!(out, "</dl>")?;
        for (number, section) in (1..).zip(sections) {
            writeln!(out, "<section>\n<h2><span>{number}</span> {}</h2>", Text(&section.title))?;
            section.blocks.iter().try_for_each(|it| block(it, out))?;
            writeln!(out, "</section>")?;
        }
        writeln!(out, "</main>\n</body>\n</html>")
    }
}

fn block(block: &Block, out: &mut Formatter<'_>) -> Result {
    match block {
        Block::Heading(text) => writeln!(out, "<h3>{}</h3>", Text(text)),
        Block::Text(text) => writeln!(out, "<p>{}</p>", Text(text)),
        Block::Note(text) => writeln!(out, r#"<p class="note">{}</p>"#, Text(text)),
        Block::Numbered(items) => {
            writeln!(out, "<ol>")?;
            items.iter().try_for_each(|item| writeln!(out, "<li>{}</li>", Text(item)))?;
            writeln!(out, "</ol>")
        }
        Block::Facts(facts) => {
            writeln!(out, r#"<table class="facts">"#)?;
            for (label, fact) in facts {
                writeln!(out, r#"<tr><th scope="row">{}</th><td>{}</td></tr>"#, Text(label), Content(fact))?;
            }
            writeln!(out, "</table>")
        }
        Block::Table(it) => table(it, out),
    }
}

fn table(table: &Table, out: &mut Formatter<'_>) -> Result {
    let align = |figures: bool| if figures { r#" class="figure""# } else { "" };
    write!(out, "<table{}>\n<thead><tr>", if table.totalled { r#" class="totalled""# } else { "" })?;
    for column in &table.columns {
        write!(out, r#"<th scope="col"{}>{}</th>"#, align(column.figures), Text(&column.title))?;
    }
    writeln!(out, "</tr></thead>\n<tbody>")?;
    for row in &table.rows {
        write!(out, "<tr>")?;
        for (cell, column) in row.iter().zip(&table.columns) {
            let is_short =
                !column.figures && cell.text.len() <= SHORT && cell.details.iter().all(|it| it.len() <= SHORT);
            let class = if is_short { r#" class="short""# } else { align(column.figures) };
            write!(out, "<td{class}>{}</td>", Content(cell))?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</tbody>\n</table>")
}

struct Content<'a>(&'a Cell);

impl Display for Content<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let text = Text(&self.0.text);
        match self.0.style {
            Style::Plain => write!(out, "{text}"),
            Style::Strong => write!(out, "<strong>{text}</strong>"),
            Style::Mono => write!(out, "<code>{text}</code>"),
            Style::Toned(tone) => write!(out, r#"<strong class="{}">{text}</strong>"#, class(tone)),
        }?;
        self.0.details.iter().try_for_each(|detail| write!(out, "<small>{}</small>", Text(detail)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_markup() {
        let page = render(&Document::filled_with("<i id=x>&amp;"));
        assert!(!page.contains("<i id"));
        assert_eq!(page.matches("&lt;i id=x&gt;&amp;amp;").count(), 21);
    }
}
