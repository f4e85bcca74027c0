//! Source code: its comments and docstrings and, on request, its strings and its names.

mod languages;
mod lexer;
mod syntax;

use std::ops::Range;

use super::format::Scopes;
use super::html::decode;
use super::light::{self, Style};
use super::lines::{indent, is_blank, is_flush};
use super::passage::{Origin, Prose};
use crate::text::name_parts;
pub use languages::{LANGUAGES, Language};
use lexer::{Lexeme, Lexer};
use syntax::Part;

/// A block is one top-level item. Past these sizes it also ends between the members of an item,
/// and then at any line; the grammars recover from the missing brackets.
const LARGE_BLOCK: usize = 4 << 10;
const HUGE_BLOCK: usize = 32 << 10;
/// A grammar's error recovery is not linear, so a longer block is left to the lexer.
const MAX_PARSED: usize = 48 << 10;

pub fn first_block(language: &Language, text: &str) -> usize {
    let (mut last, mut last_mark) = (Lexeme::LineEnd, "");
    for (lexeme, range) in Lexer::new(language, text) {
        if lexeme == Lexeme::LineEnd {
            let after_blank = last == Lexeme::LineEnd;
            let line = text[range.end..].split('\n').next().unwrap_or_default();
            let is_member = matches!(last_mark, "}" | ";")
                || ["def ", "async def ", "@"]
                    .iter()
                    .any(|start| line.trim_start().starts_with(start));
            let starts_block = match range.end {
                _ if is_blank(line) => false,
                HUGE_BLOCK.. => true,
                LARGE_BLOCK.. if is_member && after_blank => true,
                _ => {
                    is_flush(line)
                        && !line.starts_with(['}', ')', ']', '<'])
                        && (after_blank || last_mark == "}")
                }
            };
            if starts_block {
                return range.end;
            }
        } else {
            last_mark = &text[range];
        }
        last = lexeme;
    }
    text.len()
}

pub fn read(language: &Language, prose: &mut Prose, scopes: Scopes) {
    let source = prose.source;
    let grammar = language.grammar.filter(|_| source.len() <= MAX_PARSED);
    let parts = grammar.and_then(|grammar| syntax::parse(grammar, language, source));
    let parts = parts.unwrap_or_else(|| syntax::lex(language, source));
    let continues =
        |(a, one): &(Part, Range<usize>), (b, other): &(Part, Range<usize>)| match (a, b) {
            (Part::Comment, Part::Comment) => continues_comment(language, source, one, other),
            (Part::Markup | Part::Embedded, Part::Markup | Part::Embedded) => true,
            _ => false,
        };
    for group in parts.chunk_by(continues) {
        let (part, range) = group[0].clone();
        if matches!(part, Part::Comment | Part::Docstring) {
            prose.comments.extend(group.iter().map(|(_, range)| range.clone()));
        }
        prose.origin = Origin::Prose;
        prose.mask = |_| {};
        match part {
            Part::Comment if is_label(source, &range) => {}
            Part::Comment if scopes.comments => {
                let lines = group
                    .iter()
                    .flat_map(|(_, range)| comment_lines(language, &source[range.clone()]));
                light::read(prose, &lines.collect::<Vec<_>>(), Style::Comment);
            }
            Part::Docstring if scopes.comments => docstring(prose, &source[range]),
            Part::Markup | Part::Embedded if scopes.comments => markup(prose, group),
            Part::String if scopes.strings => string(prose, &source[range]),
            Part::Definition if scopes.identifiers => {
                prose.origin = Origin::Identifier;
                for part in name_parts(&source[range]) {
                    prose.space();
                    prose.slice(part);
                }
            }
            _ => {}
        }
        prose.end();
    }
}

/// One word that labels the code after it, as in `/* glsl */` or `f(/* lhs */ a)`.
fn is_label(source: &str, comment: &Range<usize>) -> bool {
    let word = source[comment.clone()].strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/"));
    word.is_some_and(|word| !word.trim().contains(char::is_whitespace))
        && source[comment.end..].trim_start_matches(' ').starts_with(|c: char| !c.is_whitespace())
}

/// A line comment's marker, with the marks that make it a doc comment, as in `///` and `//!`.
fn marker<'a>(language: &Language, comment: &'a str) -> Option<&'a str> {
    if language.block_comments.iter().any(|(open, _)| comment.starts_with(open)) {
        return None;
    }
    let mark = language.line_comments.iter().find(|mark| comment.starts_with(**mark))?;
    let text = comment.trim_start_matches(|c| mark.contains(c));
    let text = text
        .strip_prefix(['!', '<', ':'])
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
        .unwrap_or(text);
    Some(&comment[..comment.len() - text.len()])
}

/// Whether the second comment is on the next line, alone, and under the first.
fn continues_comment(
    language: &Language,
    source: &str,
    one: &Range<usize>,
    other: &Range<usize>,
) -> bool {
    let first = source[one.clone()].trim_end_matches('\n');
    let Some(gap) =
        source.get(one.start + first.len()..other.start).and_then(|gap| gap.strip_prefix('\n'))
    else {
        return false;
    };
    let before = &source[..one.start];
    let lead = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
    let is_under = is_blank(lead) || indent(gap) > indent(lead) + 4;
    let marks = marker(language, first);
    is_blank(gap)
        && !gap.contains('\n')
        && is_under
        && marks.is_some()
        && marks == marker(language, &source[other.clone()])
}

/// The lines of a comment, without its markers and its gutter of asterisks.
fn comment_lines<'a>(language: &Language, comment: &'a str) -> Vec<&'a str> {
    if let Some(marker) = marker(language, comment) {
        let is_shebang = comment.starts_with("#!");
        return Vec::from_iter(
            (!is_shebang).then(|| comment[marker.len()..].trim_end_matches('\n')),
        );
    }
    let Some((open, close)) =
        language.block_comments.iter().find(|(open, _)| comment.starts_with(open))
    else {
        return Vec::new();
    };
    let body = &comment[open.len()..];
    let body = body
        .strip_suffix(close)
        .unwrap_or(body)
        .trim_start_matches(['*', '!', '<'])
        .trim_end_matches('*');
    let has_gutter =
        body.lines().skip(1).all(|line| is_blank(line) || line.trim_start().starts_with('*'));
    let strip = |(at, line): (usize, &'a str)| {
        if at > 0 && has_gutter { line.trim_start().trim_start_matches('*') } else { line }
    };
    dedented(body.split('\n').enumerate().map(strip).collect())
}

/// The first line follows the opening marker, so the others are moved left to line up with it.
fn dedented(mut lines: Vec<&str>) -> Vec<&str> {
    let margin = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines.iter().skip(1).filter(|line| !is_blank(line)).map(margin).min().unwrap_or(0);
    for (at, line) in lines.iter_mut().enumerate() {
        *line = &line[if at == 0 { margin(line) } else { common.min(margin(line)) }..];
    }
    lines
}

/// A literal's text between its quotes, with the quote.
fn unquoted(literal: &str) -> Option<(&str, char)> {
    let quoted = &literal[literal.find(['"', '\'', '`'])?..];
    let quote = quoted.chars().next()?;
    Some((quoted.trim_end_matches('#').trim_matches(quote), quote))
}

fn docstring(prose: &mut Prose, literal: &str) {
    if let Some((text, _)) = unquoted(literal) {
        let style = if literal.starts_with(['r', 'R']) { Style::Comment } else { Style::Docstring };
        light::read(prose, &dedented(text.split('\n').collect()), style);
    }
}

fn string(prose: &mut Prose, literal: &str) {
    if let Some((text, quote)) = unquoted(literal) {
        (prose.origin, prose.mask) = (Origin::String(quote), light::mask_escapes);
        prose.slice(text);
    }
}

/// JSX text. Tags end a passage; an expression stands in it as code.
fn markup(prose: &mut Prose, parts: &[(Part, Range<usize>)]) {
    let source = prose.source;
    let (mut end, mut in_code) = (0, false);
    for (part, range) in parts {
        let text = &source[range.clone()];
        if range.start > end {
            prose.space();
        }
        end = range.end;
        match part {
            Part::Markup if !in_code => decode(prose, range.clone()),
            Part::Embedded if text.starts_with('{') => prose.opaque(range.clone()),
            _ => {
                in_code =
                    ["<code", "<pre", "<kbd", "<style"].iter().any(|tag| text.starts_with(tag));
                prose.end();
            }
        }
    }
}
