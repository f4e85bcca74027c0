//! A lexer that knows only comments, strings and names, driven by the table of languages.

use std::ops::Range;

use super::languages::{Language, Quirk, Quote};
use crate::prose::lines::{indent, is_blank, lines_in};

/// A regex literal or a raw string's delimiter is sought no further than this.
const MAX_LOOKAHEAD: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Lexeme {
    Comment,
    String,
    /// A literal that is never prose, such as a regex.
    Literal,
    Name,
    LineEnd,
    Mark,
}

/// It never looks past the line after a lexeme's last: one that is not closed runs to the end.
pub struct Lexer<'a> {
    language: &'a Language,
    text: &'a str,
    at: usize,
    line_start: usize,
    /// The last byte before `at` that is not a space or part of a comment.
    previous: u8,
    /// What starts at the next line.
    pending: Option<Body<'a>>,
}

enum Body<'a> {
    Heredoc(&'a str),
    /// The lines that are indented further than this.
    Scalar(usize),
}

impl<'a> Lexer<'a> {
    pub fn new(language: &'a Language, text: &'a str) -> Self {
        Self { language, text, at: 0, line_start: 0, previous: b'\n', pending: None }
    }

    fn lexeme(&mut self, rest: &'a str) -> (Lexeme, usize) {
        let (language, first) = (self.language, rest.as_bytes()[0]);
        if first == b'\n' {
            return (Lexeme::LineEnd, 1);
        }
        if first.is_ascii_alphanumeric() || first == b'_' || !first.is_ascii() {
            let length =
                rest.find(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_');
            let (name, after) = rest.split_at(length.unwrap_or(rest.len()));
            return match self.prefixed_literal(name, after) {
                Some(length) => (Lexeme::Literal, name.len() + length),
                None => (Lexeme::Name, name.len()),
            };
        }
        let is_spaced = self.text[..self.at].chars().next_back().is_none_or(char::is_whitespace);
        let starts_value = !language.has(Quirk::BlockScalars)
            || b"\n:-[{,".contains(&self.previous) && (is_spaced || self.previous != b'-');
        if let Some(quote) =
            language.quotes.iter().find(|quote| starts_value && rest.starts_with(quote.open))
        {
            let is_text = quote.open.ends_with(['"', '\'', '`']);
            return (
                if is_text { Lexeme::String } else { Lexeme::Literal },
                string_length(quote, rest),
            );
        }
        let block = language.block_comments.iter().find(|(open, _)| rest.starts_with(open));
        if let Some((open, close)) = block.filter(|_| first != b'=' || self.at == self.line_start) {
            return (
                Lexeme::Comment,
                comment_length(rest, open, close, language.has(Quirk::NestedComments)),
            );
        }
        if language.line_comments.iter().any(|mark| rest.starts_with(mark))
            && (is_spaced || !language.has(Quirk::SpacedComments))
        {
            return (Lexeme::Comment, rest.find('\n').unwrap_or(rest.len()));
        }
        let near = &rest[..rest.floor_char_boundary(MAX_LOOKAHEAD)];
        let line = || near.split('\n').next().unwrap_or(near);
        let literal = match first {
            b'\\' if !rest[1..].starts_with('\n') => Some(rest.ceil_char_boundary(2)),
            b'$' if rest[1..].starts_with(['\'', '"']) && language.has(Quirk::Regexes) => Some(2),
            b'\'' if language.has(Quirk::Characters) => character_length(line()),
            b'/' if language.has(Quirk::Regexes) && b"\n(,=:[!&|?{;~".contains(&self.previous) => {
                regex_length(line())
            }
            b'<' if language.has(Quirk::Heredocs) => heredoc(line()).map(|(name, length)| {
                self.pending = Some(Body::Heredoc(name));
                length
            }),
            b'|' | b'>'
                if language.has(Quirk::BlockScalars) && is_spaced && is_scalar_header(line()) =>
            {
                self.pending = Some(Body::Scalar(indent(&self.text[self.line_start..])));
                None
            }
            _ => None,
        };
        literal.map_or((Lexeme::Mark, 1), |length| (Lexeme::Literal, length))
    }

    /// The length after `name` of a literal that it opens.
    fn prefixed_literal(&self, name: &str, after: &str) -> Option<usize> {
        let until = |from: usize, closer: &str| {
            after[from..].find(closer).map_or(after.len(), |at| from + at + closer.len())
        };
        let is_raw = self.language.has(Quirk::RawStrings);
        match name {
            "url" if self.language.has(Quirk::Urls) && after.starts_with('(') => {
                after.find([')', '\n'])
            }
            "r" | "br" | "cr" if is_raw => {
                let hashes = after.len() - after.trim_start_matches('#').len();
                after[hashes..]
                    .starts_with('"')
                    .then(|| until(hashes + 1, &format!("\"{}", &after[..hashes])))
            }
            "R" | "LR" | "uR" | "UR" | "u8R" if is_raw && after.starts_with('"') => {
                let open = after
                    .bytes()
                    .take(MAX_LOOKAHEAD)
                    .take_while(|&b| b != b'\n')
                    .position(|b| b == b'(')?;
                Some(until(open, &format!("){}\"", &after[1..open])))
            }
            _ => None,
        }
    }

    /// The length of a body that starts here, up to the line end that follows it.
    fn body_length(&self, body: &Body) -> usize {
        let mut end = self.at;
        for range in lines_in(self.text, self.at + 1..self.text.len()) {
            let line = &self.text[range.clone()];
            match *body {
                Body::Scalar(depth) if !is_blank(line) && indent(line) <= depth => {
                    return end - self.at;
                }
                Body::Heredoc(name) if line.trim().trim_end_matches([';', ',', ')']) == name => {
                    return range.end - self.at;
                }
                _ => end = range.end,
            }
        }
        self.text.len() - self.at
    }
}

impl Iterator for Lexer<'_> {
    type Item = (Lexeme, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t']);
        self.at = self.text.len() - rest.len();
        let first = *rest.as_bytes().first()?;
        let (lexeme, length) = match self.pending.take_if(|_| first == b'\n') {
            Some(body) => (Lexeme::Literal, self.body_length(&body)),
            None => self.lexeme(rest),
        };
        let range = self.at..self.at + length;
        self.at = range.end;
        match lexeme {
            Lexeme::Comment => {}
            Lexeme::LineEnd => (self.previous, self.line_start) = (b'\n', self.at),
            Lexeme::Name if matches!(&rest[..length], "return" | "when") => self.previous = b'(',
            _ => self.previous = self.text.as_bytes()[self.at - 1],
        }
        Some((lexeme, range))
    }
}

fn string_length(quote: &Quote, text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = quote.open.len();
    // Inside `${…}`, `#{…}` or `$(…)` a quote does not end the string.
    let mut interpolations = 0;
    while at < bytes.len() {
        match bytes[at] {
            b'\\' if quote.has_escapes => at += 1,
            b'\n' if !quote.spans_lines => return at,
            b'\n' => interpolations = 0,
            b'{' | b'('
                if quote.has_escapes
                    && quote.close != "'"
                    && (interpolations > 0
                        || b"$#".contains(&bytes[at - 1]) && closes_on_line(&bytes[at..])) =>
            {
                interpolations += 1;
            }
            b'}' | b')' if interpolations > 0 => interpolations -= 1,
            _ if interpolations == 0 && bytes[at..].starts_with(quote.close.as_bytes()) => {
                return at + quote.close.len();
            }
            _ => {}
        }
        at += 1;
    }
    text.len()
}

/// Whether the bracket that opens `bytes` is closed on its line, with whole strings between.
fn closes_on_line(bytes: &[u8]) -> bool {
    let closer = if bytes[0] == b'{' { b'}' } else { b')' };
    let mut quotes = 0;
    bytes.iter().take(MAX_LOOKAHEAD).take_while(|&&b| b != b'\n').any(|&b| {
        quotes += usize::from(b == b'"');
        b == closer && quotes % 2 == 0
    })
}

fn comment_length(text: &str, open: &str, close: &str, nests: bool) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), open.len(), 1);
    while at < bytes.len() && depth > 0 {
        if bytes[at..].starts_with(close.as_bytes()) {
            (at, depth) = (at + close.len(), depth - 1);
        } else if nests && bytes[at..].starts_with(open.as_bytes()) {
            (at, depth) = (at + open.len(), depth + 1);
        } else {
            at += 1;
        }
    }
    at
}

fn character_length(line: &str) -> Option<usize> {
    let mut characters = line[1..].char_indices();
    let closer = match characters.next()?.1 {
        '\\' => characters.skip(1).take(10).find(|&(_, c)| c == '\''),
        _ => characters.next().filter(|&(_, c)| c == '\''),
    };
    closer.map(|(at, _)| at + 2)
}

fn regex_length(line: &str) -> Option<usize> {
    let (mut escaped, mut in_class) = (false, false);
    let end = line[1..].find(|c| {
        let ends = c == '/' && !escaped && !in_class;
        in_class = if escaped { in_class } else { c == '[' || (in_class && c != ']') };
        escaped = !escaped && c == '\\';
        ends
    });
    end.map(|end| end + 2)
}

/// The name in `<<EOF`, `<<-'EOF'`, `<<~EOF` or `<<<EOF`, and the length of all that.
fn heredoc(line: &str) -> Option<(&str, usize)> {
    let marked = line.strip_prefix("<<")?.trim_start_matches(['<', '-', '~']);
    let named = marked.trim_start().trim_start_matches(['\'', '"', '\\']);
    let after = named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &named[..named.len() - after.len()];
    let is_quoted = marked.trim_start().starts_with(['\'', '"']);
    let is_name = name.starts_with(char::is_alphabetic)
        && (is_quoted
            || (!name.contains(char::is_lowercase) && (name.len() > 1 || line.starts_with("<<~"))));
    (is_name && is_quoted == after.starts_with(['\'', '"']))
        .then(|| (name, line.len() - after.len() + usize::from(is_quoted)))
}

fn is_scalar_header(line: &str) -> bool {
    let after = line[1..].trim_start_matches(|c: char| c.is_ascii_digit() || "+- ".contains(c));
    after.is_empty() || after.starts_with('#')
}
