//! Lightly marked text, read line by line: plain text, reStructuredText, and comments, whose
//! writers mix Markdown, reStructuredText and the tags of many documentation tools.

mod inline;
mod not_prose;
mod tags;

use super::lines::{after_bullet, closes_fence, fence, indent, is_blank, lines, range_of};
use super::passage::Prose;
pub use inline::{apply_rules, mask_escapes, mask_templates, rules};
use tags::Tag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Rst,
    Comment,
    /// A comment that is a string literal, and so may hold escapes.
    Docstring,
}

/// Says of each line in turn whether all code fences are closed after it.
pub fn fences<'a>() -> impl FnMut(&'a str) -> bool {
    let mut open: Option<&str> = None;
    move |line| {
        open = match open {
            Some(opening) => (!closes_fence(line.trim_start(), opening)).then_some(opening),
            // In these formats a line of tildes underlines a title.
            None => fence(line.trim_start()).filter(|run| run.starts_with('`') && run.len() < 5),
        };
        open.is_none()
    }
}

pub fn read_document(prose: &mut Prose, style: Style) {
    let all: Vec<&str> = lines(prose.source).map(|(_, line)| line).collect();
    if style == Style::Plain {
        prose.comments.push(0..prose.source.len());
    }
    read(prose, &all, style);
}

/// Reads lines, which are slices of the source without their comment markers.
pub fn read(prose: &mut Prose, lines: &[&str], style: Style) {
    prose.mask = inline::mask_for(style);
    let mut reader =
        Reader { prose, style, skip: Skip::Nothing, previous: None, margin: None, section: None };
    let mut is_closed = fences();
    let mut was_closed = true;
    for (at, line) in lines.iter().enumerate() {
        let in_fence = !std::mem::replace(&mut was_closed, is_closed(line)) || !was_closed;
        if in_fence || reader.skips(line) {
            reader.end();
        } else {
            reader.line(line, lines.get(at + 1).copied().unwrap_or_default());
        }
    }
    reader.end();
}

/// What is being passed over.
#[derive(Clone, Copy)]
enum Skip {
    Nothing,
    /// Lines that are indented further than this.
    Deeper(usize),
    /// The options of a directive, or the output of a doctest.
    UntilBlank,
    UntilTag,
    Until(&'static str),
}

struct Reader<'a, 'b, 'c> {
    prose: &'b mut Prose<'a>,
    style: Style,
    skip: Skip,
    /// The last line of the passage that is open.
    previous: Option<&'c str>,
    /// The indentation of the last text, past its bullet.
    margin: Option<usize>,
    /// In a docstring's list of arguments: the heading's indentation, and whether it is underlined.
    section: Option<(usize, bool)>,
}

impl<'c> Reader<'_, '_, 'c> {
    fn end(&mut self) {
        self.prose.end();
        self.previous = None;
    }

    fn is_comment(&self) -> bool {
        matches!(self.style, Style::Comment | Style::Docstring)
    }

    fn skips(&mut self, line: &str) -> bool {
        let (skips, goes_on) = match self.skip {
            Skip::Nothing => (false, false),
            Skip::Deeper(depth) => [is_blank(line) || indent(line) > depth; 2].into(),
            Skip::UntilBlank => [!is_blank(line); 2].into(),
            Skip::UntilTag => [!line.trim_start().starts_with('@'); 2].into(),
            Skip::Until(closer) => (true, !line.contains(closer)),
        };
        if !goes_on {
            self.skip = Skip::Nothing;
        }
        skips
    }

    fn line(&mut self, line: &'c str, next: &str) {
        let (content, depth) = (line.trim(), indent(line));
        if !content.contains(char::is_alphanumeric) {
            self.end();
            if content == "::" {
                self.skip = Skip::Deeper(depth);
            }
            return;
        }
        if let Some(skip) = self.code_block(content, depth) {
            self.end();
            self.skip = skip;
            return;
        }
        let is_underlined = not_prose::is_rule(next.trim());
        if self.style != Style::Plain && self.explicit_markup(content, depth)
            || self.is_comment() && self.section_line(content, depth, is_underlined)
        {
            return;
        }
        let item = after_bullet(content)
            .or_else(|| content.strip_prefix("> ").filter(|_| self.previous.is_none()));
        let text = item.or_else(|| content.strip_prefix("> ")).unwrap_or(content);
        match tags::tag(text, self.style) {
            Some(Tag::Example) => {
                self.end();
                self.skip = Skip::UntilTag;
            }
            Some(Tag::Description(description)) => {
                self.end();
                self.add(description);
            }
            None if self.style != Style::Rst && not_prose::is_code(text) => self.end(),
            None if text.starts_with('|') => {
                for cell in text.split('|') {
                    self.end();
                    self.add(cell);
                }
                self.end();
            }
            None => {
                let heading = text.trim_start_matches(['#', '=']).strip_prefix(' ');
                if item.is_some()
                    || heading.is_some()
                    || self.previous.is_some_and(|p| starts_afresh(p, text))
                {
                    self.end();
                }
                self.add(heading.unwrap_or(text));
                if heading.is_some() {
                    self.end();
                }
            }
        }
        if self
            .previous
            .is_none_or(|_| item.is_some() || self.margin.is_none_or(|margin| depth < margin))
        {
            self.margin = Some(depth + content.len() - text.len());
        }
        if content.ends_with("::") && self.style != Style::Plain {
            self.skip = Skip::Deeper(depth + content.len() - text.len());
        }
    }

    fn add(&mut self, text: &'c str) {
        self.prose.space();
        self.prose.slice(text);
        self.previous = Some(text);
    }

    /// How far to skip, if a block of code starts on this line.
    fn code_block(&self, content: &str, depth: usize) -> Option<Skip> {
        const BRACKETS: [(&str, &str); 7] = [
            ("<pre", "</pre>"),
            ("<code>", "</code>"),
            ("@code", "endcode"),
            ("\\code", "endcode"),
            ("@verbatim", "endverbatim"),
            ("\\verbatim", "endverbatim"),
            ("\\f[", "\\f]"),
        ];
        if content.starts_with(">>>") || content.starts_with("$ ") {
            return Some(Skip::UntilBlank);
        }
        if !self.is_comment() {
            return None;
        }
        let opens = |(opener, closer): &&(&str, &str)| {
            content.starts_with(opener) && !content.contains(closer)
        };
        if let Some((_, closer)) = BRACKETS.iter().find(opens) {
            return Some(Skip::Until(closer));
        }
        // An indented block after a blank line, as in Markdown, Go and RDoc, unless it reads as prose.
        let margin = self.margin.filter(|margin| depth >= margin + 2 && self.previous.is_none())?;
        let is_text = self.section.is_some()
            || after_bullet(content).is_some()
            || content.starts_with(['@', ':'])
            || content.starts_with(".. ");
        (!is_text && !not_prose::reads_as_prose(content)).then_some(Skip::Deeper(margin + 1))
    }

    /// Handles reStructuredText's directives, targets and comments, which start with two dots.
    fn explicit_markup(&mut self, content: &'c str, depth: usize) -> bool {
        let Some(markup) = content.strip_prefix(".. ") else { return false };
        self.end();
        match markup.split_once("::").filter(|(name, _)| !name.contains(' ')) {
            Some((name, argument)) if tags::is_admonition(name) => self.add(argument),
            Some((name, _)) if !tags::is_code_directive(name) => self.skip = Skip::UntilBlank,
            None if markup.starts_with('[') => {
                self.add(markup.split_once(']').map_or(markup, |parts| parts.1))
            }
            _ => {
                if self.style == Style::Rst {
                    self.prose.comments.push(range_of(content, self.prose.source));
                }
                self.skip = Skip::Deeper(depth);
            }
        }
        true
    }

    /// Handles the headings and entries of Google-style and NumPy-style docstrings.
    fn section_line(&mut self, content: &'c str, depth: usize, is_underlined: bool) -> bool {
        let heading = if is_underlined { Some(content) } else { content.strip_suffix(':') };
        if heading.is_some_and(tags::lists_names) {
            self.end();
            self.section = Some((depth, is_underlined));
            return true;
        }
        match self.section {
            Some((margin, true))
                if depth == margin
                    && !is_underlined
                    && (content.contains(" : ") || !not_prose::reads_as_prose(content)) =>
            {
                self.end()
            }
            Some((margin, false)) if depth > margin => {
                let Some(description) = tags::after_name(content) else { return false };
                self.end();
                self.add(description);
            }
            Some((margin, _)) if depth <= margin => {
                self.section = None;
                return false;
            }
            _ => return false,
        }
        true
    }
}

/// Whether a line starts a new thought although the one before it has no full stop: it has a
/// capital, and the writer broke the line early, after a word that can end a sentence.
fn starts_afresh(previous: &str, line: &str) -> bool {
    const SHORT_LINE: usize = 56;
    let last = previous.rsplit(' ').next().unwrap_or_default();
    let mut first = line.split(' ').next().unwrap_or_default().chars();
    let is_capitalised = first.next().is_some_and(char::is_uppercase)
        && first.all(|c| c.is_lowercase() || !c.is_alphabetic());
    is_capitalised && previous.len() < SHORT_LINE && last.len() > 4 && !last.ends_with(',')
}
