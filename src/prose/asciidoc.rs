//! AsciiDoc.

use std::sync::LazyLock;

use regex::Regex;

use super::light::{apply_rules, rules};
use super::lines::{self, after_bullet, indent, is_blank, lines, range_of, starts_paragraph};
use super::passage::Prose;

/// The delimiter that opens a listing, a literal, a passthrough or a comment.
fn verbatim_delimiter(line: &str) -> Option<&str> {
    let line = line.trim_end();
    let is_run =
        line.len() >= 4 && ['-', '.', '+', '/'].iter().any(|&mark| line.chars().all(|c| c == mark));
    if line.starts_with("```") { Some("```") } else { is_run.then_some(line) }
}

/// Says of each line in turn whether a verbatim block is open after it.
fn verbatim_blocks<'a>() -> impl FnMut(&'a str) -> bool {
    let mut open = None;
    move |line| {
        open = match open {
            Some(delimiter) => (line.trim_end() != delimiter).then_some(delimiter),
            None => verbatim_delimiter(line),
        };
        open.is_some()
    }
}

pub fn first_block(text: &str) -> usize {
    let mut is_open = verbatim_blocks();
    lines::first_block(text, starts_paragraph, |line| !is_open(line))
}

fn mask(text: &mut String) {
    static RULES: LazyLock<Regex> = LazyLock::new(|| {
        rules(&[
            r"(?:pass|stem|latexmath|asciimath|kbd|menu|image|icon|anchor):[^\s\[]*\[[^\]]*\]",
            r"[a-z]+:[^\s\[]*\[([^\]=]+)\]|[a-z]+:[^\s\[]*\[[^\]]*\]",
            r"<<[^,>]*,([^>]*)>>|<<[^>]*>>|\[\[[^\]]*\]\]|\{[\w-]+\}|\B\+[^+]+\+\B",
            r"\[[.#][^\]]*\]#+([^#]*)#+|\b_+([^_]+)_+\b",
        ])
    });
    apply_rules(&RULES, text);
}

pub fn read(prose: &mut Prose) {
    let source = prose.source;
    prose.mask = mask;
    let mut is_open = verbatim_blocks();
    // A literal paragraph lasts until the next blank line.
    let (mut is_literal, mut in_paragraph) = (false, false);
    for (_, line) in lines(source) {
        let content = line.trim();
        let first = content.split(' ').next().unwrap_or_default();
        let is_attribute = first.starts_with(':') && first.ends_with(':');
        let is_macro = first.contains("::") && content.ends_with(']');
        let is_style = content.starts_with('[') && content.ends_with(']');
        let is_marker = first.len() < content.len() && first.chars().all(|c| "=*.-".contains(c));
        is_literal =
            !is_blank(line) && (is_literal || (!in_paragraph && indent(line) > 0 && !is_marker));
        is_literal |= ["[source", "[literal", "[listing", "[stem"]
            .iter()
            .any(|style| content.starts_with(style));
        if content.starts_with("//") {
            prose.comments.push(range_of(content, source));
        }
        in_paragraph = false;
        if is_open(line)
            || is_literal
            || is_attribute
            || is_macro
            || is_style
            || content.starts_with("//")
            || !content.contains(char::is_alphabetic)
        {
            prose.end();
        } else if content.starts_with('|') {
            for cell in content.split('|') {
                prose.end();
                prose.slice(cell);
            }
        } else if first.starts_with('=') || (content.starts_with('.') && !is_marker) {
            prose.end();
            prose.slice(content.trim_start_matches(['=', '.']));
            prose.end();
        } else {
            let item =
                if is_marker { Some(&content[first.len()..]) } else { after_bullet(content) };
            if item.is_some() {
                prose.end()
            } else {
                prose.space()
            }
            prose.slice(item.unwrap_or(content));
            in_paragraph = true;
        }
    }
}
