//! HTML, on its own and inside Markdown.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::light::mask_templates;
use super::lines::{self, is_blank};
use super::passage::Prose;

/// Elements whose text is not prose.
const CODE: [&str; 11] =
    ["code", "pre", "script", "style", "kbd", "samp", "var", "tt", "math", "svg", "textarea"];
/// Elements that a sentence runs through.
const INLINE: [&str; 21] = [
    "a", "abbr", "b", "bdi", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s",
    "small", "span", "strong", "time", "u", "wbr", "link",
];
const STARTS_BLOCK: [&str; 9] =
    ["<p>", "<p ", "<li", "<tr", "<div", "<h1", "<h2", "<h3", "<section"];
const SHOWN_ATTRIBUTES: [&[u8]; 4] = [b"alt", b"title", b"placeholder", b"aria-label"];
/// The longest name of an entity has 31 letters.
const MAX_ENTITY: usize = 34;

pub fn first_block(text: &str) -> usize {
    const SPANNING: [(&str, &str); 8] = [
        ("!--", "-->"),
        ("script", "</script"),
        ("style", "</style"),
        ("pre", "</pre"),
        ("svg", "</svg"),
        ("code", "</code"),
        ("textarea", "</textarea"),
        ("", ">"),
    ];
    let may_start = |line: &str, after_blank: bool| {
        (after_blank && !is_blank(line))
            || STARTS_BLOCK.iter().any(|tag| line.trim_start().starts_with(tag))
    };
    let mut awaited = "";
    lines::first_block(text, may_start, |line| {
        let line = line.to_ascii_lowercase();
        let mut rest = line.as_str();
        while let Some((_, after)) = rest.split_once(awaited) {
            awaited = "";
            let Some((_, tag)) = after.split_once('<') else { break };
            if tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!') {
                awaited = SPANNING
                    .iter()
                    .find(|(name, _)| tag.starts_with(name))
                    .map_or("", |pair| pair.1);
            }
            rest = tag;
        }
        awaited.is_empty()
    })
}

pub fn read(prose: &mut Prose) {
    prose.mask = mask_templates;
    Html::default().read(prose, 0..prose.source.len());
}

/// The state that lasts from one fragment of HTML to the next.
#[derive(Default)]
pub struct Html {
    /// The outermost open element that holds no prose.
    code: Option<&'static str>,
}

impl Html {
    pub fn is_in_code(&self) -> bool {
        self.code.is_some()
    }

    pub fn read(&mut self, prose: &mut Prose, fragment: Range<usize>) {
        let source = prose.source;
        let (mut is_shown, mut is_block, mut opened) = (false, false, false);
        let mut attributes = Vec::new();
        let mut emitter =
            CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| -> Option<()> {
                let range = fragment.start + span.start..fragment.start + span.end;
                source.get(range.clone())?;
                let is = |name: &[u8], names: &[&'static str]| {
                    names.iter().copied().find(|n| n.as_bytes() == name)
                };
                match event {
                    CallbackEvent::EndTag { name } if self.code.is_some() => {
                        self.code = self.code.filter(|code| code.as_bytes() != name);
                    }
                    CallbackEvent::CloseStartTag { self_closing: true } if opened => {
                        self.code = None
                    }
                    CallbackEvent::CloseStartTag { .. } => opened = false,
                    _ if self.code.is_some() => {}
                    CallbackEvent::OpenStartTag { name } if is(name, &CODE).is_some() => {
                        (self.code, opened) = (is(name, &CODE), true);
                        prose.opaque(range);
                    }
                    CallbackEvent::OpenStartTag { name } | CallbackEvent::EndTag { name } => {
                        is_block = is(name, &INLINE).is_none();
                        match name {
                            b"sub" | b"sup" => prose.opaque(range),
                            _ if is_block => prose.end(),
                            _ => {}
                        }
                    }
                    CallbackEvent::AttributeName { name } => {
                        is_shown = is_block && SHOWN_ATTRIBUTES.contains(&name)
                    }
                    CallbackEvent::AttributeValue { .. } if is_shown => attributes.push(range),
                    CallbackEvent::String { .. } => decode(prose, range),
                    CallbackEvent::Comment { .. } => prose.comments.push(range),
                    _ => {}
                }
                // A block element has just ended the passage, so its attributes split no sentence.
                for value in attributes.drain(..) {
                    decode(prose, value);
                    prose.end();
                }
                None
            });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(&source[fragment.clone()], emitter).for_each(drop);
    }
}

/// Adds text in which entities stand for characters.
pub fn decode(prose: &mut Prose, range: Range<usize>) {
    let source = prose.source;
    let mut start = range.start;
    for (at, _) in source[range.clone()].match_indices('&') {
        let at = range.start + at;
        let mut name = source[at + 1..range.end].bytes().take(MAX_ENTITY);
        let length = name.position(|b| !b.is_ascii_alphanumeric() && b != b'#').unwrap_or(0);
        if length > 0 && source[at + 1 + length..].starts_with(';') {
            prose.text(start..at);
            start = at + length + 2;
            prose.stand_in(at..start, &html_escape::decode_html_entities(&source[at..start]));
        }
    }
    prose.text(start..range.end);
}
