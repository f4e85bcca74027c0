//! LaTeX. What a macro does cannot be known without running it, so the arguments of a command
//! are prose only if it is one of the well-known ones that typeset them.

use super::lines::{self, is_blank};
use super::passage::Prose;

/// Their last argument is part of the sentence.
const INLINE: &str = "emph textbf textit textsl textsc textrm textsf textup textnormal underline \
    uline mbox enquote alert hl text textcolor href hyperref";
/// Their argument is a passage of its own.
const STANDALONE: &str = "part chapter section subsection subsubsection paragraph subparagraph \
    title subtitle caption footnote footnotetext thanks frametitle framesubtitle marginpar todo \
    abstract keywords";
/// They leave nothing on the page.
const SILENT: &str = "label index vspace hspace noindent centering small large Large footnotesize \
    bfseries itshape em bf it protect xspace nocite";
/// Environments that hold no prose.
const OPAQUE_ENVIRONMENTS: &str = "equation align alignat flalign gather multline eqnarray math \
    displaymath verbatim Verbatim lstlisting minted alltt comment tikzpicture picture algorithmic \
    thebibliography filecontents";
/// Each accent command with its combining mark.
const ACCENTS: [(&str, char); 11] = [
    ("'", '\u{301}'),
    ("`", '\u{300}'),
    ("^", '\u{302}'),
    ("\"", '\u{308}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    (".", '\u{307}'),
    ("c", '\u{327}'),
    ("v", '\u{30c}'),
    ("u", '\u{306}'),
    ("H", '\u{30b}'),
];

fn is_one_of(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name.trim_end_matches('*'))
}

/// The `\end{…}` of an environment without prose, if `rest` is what follows its `\begin`.
fn opaque_end(rest: &str) -> Option<String> {
    let name = rest.strip_prefix('{')?;
    let name = &name[..name.find(|c: char| !c.is_ascii_alphabetic() && c != '*')?];
    is_one_of(name, OPAQUE_ENVIRONMENTS).then(|| format!("\\end{{{name}}}"))
}

pub fn first_block(text: &str) -> usize {
    let mut awaited: Option<String> = None;
    lines::first_block(
        text,
        |line, after_blank| after_blank && !is_blank(line),
        |line| {
            if awaited.is_none() && !line.trim_start().starts_with('%') {
                awaited = line.split("\\begin").skip(1).find_map(opaque_end);
            }
            awaited.take_if(|end| line.contains(end.as_str()));
            awaited.is_none()
        },
    )
}

pub fn read(prose: &mut Prose) {
    let mut reader = Reader { source: prose.source, prose, at: 0, groups: Vec::new() };
    while reader.at < reader.source.len() {
        reader.step();
    }
}

struct Reader<'a, 'b> {
    source: &'a str,
    prose: &'b mut Prose<'a>,
    at: usize,
    /// For each open brace, whether closing it ends the passage.
    groups: Vec<bool>,
}

impl<'a> Reader<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn skip_past(&mut self, end: &str) {
        self.at += self.rest().find(end).map_or(self.rest().len(), |at| at + end.len());
    }

    /// Skips a balanced group, if one opens here.
    fn skip_group(&mut self, open: char, close: char) -> bool {
        if !self.rest().starts_with(open) {
            return false;
        }
        let (mut depth, mut escaped) = (0, false);
        let end = self.rest().find(|c| {
            depth += if escaped { 0 } else { i32::from(c == open) - i32::from(c == close) };
            escaped = !escaped && c == '\\';
            depth == 0
        });
        self.at += end.map_or(self.rest().len(), |end| end + 1);
        true
    }

    fn skip_arguments(&mut self) {
        while self.skip_group('[', ']') || self.skip_group('{', '}') {}
    }

    fn step(&mut self) {
        let start = self.at;
        let plain = self
            .rest()
            .find(['\\', '%', '$', '{', '}', '~', '&', '`'])
            .unwrap_or(self.rest().len());
        if plain > 0 {
            self.at += plain;
            self.prose.text(start..self.at);
        } else if self.eat("%") {
            self.skip_past("\n");
            self.prose.comments.push(start..self.at);
            self.prose.space();
        } else if let Some((_, end)) = [("$$", "$$"), ("$", "$"), ("\\[", "\\]"), ("\\(", "\\)")]
            .into_iter()
            .find(|(open, _)| self.eat(open))
        {
            self.skip_past(end);
            self.prose.opaque(start..self.at);
        } else if self.eat("\\") {
            self.command(start);
        } else if self.eat("{") {
            self.groups.push(false);
        } else if self.eat("``") || self.eat("`") {
            self.prose.stand_in(start..self.at, "\"");
        } else if self.eat("~") {
            self.prose.space();
        } else if self.eat("&") || (self.eat("}") && self.groups.pop() == Some(true)) {
            self.prose.end();
        }
    }

    fn command(&mut self, start: usize) {
        let rest = self.rest();
        let letters =
            rest.find(|c: char| !c.is_ascii_alphabetic() && c != '@').unwrap_or(rest.len());
        let name = &rest[..rest.ceil_char_boundary(letters.max(1))];
        self.at += name.len();
        if let Some(&(_, mark)) = ACCENTS.iter().find(|(accent, _)| *accent == name) {
            return self.accent(start, mark);
        }
        if letters > 0 {
            self.eat("*");
        }
        match name {
            "-" | "/" => self.prose.stand_in(start..self.at, "\u{ad}"),
            "&" | "%" | "$" | "#" | "_" | "{" | "}" => self.prose.stand_in(start..self.at, name),
            "\\" | "item" | "par" | "end" | "begin" => {
                match opaque_end(self.rest()).filter(|_| name == "begin") {
                    Some(end) => {
                        self.skip_past(&end);
                        self.prose.opaque(start..self.at);
                    }
                    None => self.prose.end(),
                }
                self.skip_arguments();
            }
            "verb" | "lstinline" if !self.rest().starts_with(['{', '[']) => {
                let delimiter = &self.rest()[..self.rest().ceil_char_boundary(1)];
                self.eat(delimiter);
                self.skip_past(delimiter);
                self.prose.opaque(start..self.at);
            }
            "def" | "let" => self.skip_past("\n"),
            _ if letters == 0 => self.prose.space(),
            _ if is_one_of(name, INLINE) => {
                self.skip_group('[', ']');
                if matches!(name, "textcolor" | "href") {
                    self.skip_group('{', '}');
                }
            }
            _ if is_one_of(name, STANDALONE) => {
                self.skip_group('[', ']');
                self.prose.end();
                let opened = self.eat("{");
                self.groups.extend(opened.then_some(true));
            }
            _ => {
                self.skip_arguments();
                if !is_one_of(name, SILENT) {
                    self.prose.opaque(start..self.at);
                }
            }
        }
    }

    /// `\'e`, `\'{e}`, `\c c` and `\"\i`.
    fn accent(&mut self, start: usize, mark: char) {
        self.eat(" ");
        let is_braced = self.eat("{");
        self.eat("\\");
        if let Some(letter) = self.rest().chars().next().filter(char::is_ascii_alphabetic) {
            self.at += 1;
            if is_braced {
                self.eat("}");
            }
            self.prose.stand_in(start..self.at, &format!("{letter}{mark}"));
        }
    }
}
