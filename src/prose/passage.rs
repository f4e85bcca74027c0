//! A run of prose with its map back to the source, and the builder that the formats fill.

use std::ops::Range;

use crate::text::OPAQUE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    #[default]
    Prose,
    /// A string literal, with the quote that would end it.
    String(char),
    /// The parts of a name where it is defined, with spaces between them.
    Identifier,
}

/// From `text` on, a passage comes from `source`: byte for byte if the two are equally long, and
/// otherwise as a whole.
#[derive(Clone, Debug)]
struct Piece {
    text: u32,
    source: Range<u32>,
}

/// A paragraph, a heading, a table cell or a comment. No sentence runs from one into the next.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub text: String,
    pub origin: Origin,
    pieces: Vec<Piece>,
}

impl Passage {
    /// The indices of the pieces that a range of the text, which is not empty, touches.
    fn touched(&self, range: &Range<usize>) -> Range<usize> {
        let after =
            |offset: usize| self.pieces.partition_point(|piece| piece.text as usize <= offset);
        after(range.start) - 1..after(range.end - 1)
    }

    /// The source of a range of the text, which is not empty.
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let map = |index: usize, offset: usize, whole: fn(&Range<u32>) -> u32| {
            let Piece { text, source } = &self.pieces[index];
            let end = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.text as usize);
            if end - *text as usize == source.len() {
                source.start as usize + offset - *text as usize
            } else {
                whole(source) as usize
            }
        };
        let touched = self.touched(&range);
        map(touched.start, range.start, |s| s.start)..map(touched.end - 1, range.end, |s| s.end)
    }

    /// Whether replacing the source of a range would leave all markup in place.
    pub fn is_unbroken(&self, range: Range<usize>) -> bool {
        let pieces = &self.pieces[self.touched(&range)];
        pieces.iter().all(|piece| !piece.source.is_empty())
            && pieces.windows(2).all(|pair| pair[0].source.end == pair[1].source.start)
            && !self.text[range].contains(char::is_control)
    }
}

/// Overwrites a passage's inline markup in place.
pub type Mask = fn(&mut String);

/// Fills markup that a reader does not see. The tokenizer takes it for a space.
pub const BLANK: char = '\u{1f}';

pub fn overwrite(text: &mut String, range: Range<usize>, filler: char) {
    text.replace_range(range.clone(), &String::from(filler).repeat(range.len()));
}

/// Collects what a format finds in one block.
pub struct Prose<'a> {
    pub source: &'a str,
    pub passages: Vec<Passage>,
    /// The places where a directive may stand.
    pub comments: Vec<Range<usize>>,
    /// These two apply to each passage as it ends.
    pub origin: Origin,
    pub mask: Mask,
    current: Passage,
}

impl<'a> Prose<'a> {
    pub fn new(source: &'a str) -> Self {
        let (passages, comments, current) = Default::default();
        Self { source, passages, comments, origin: Origin::Prose, mask: |_| {}, current }
    }

    /// Adds a slice of the source as it stands.
    pub fn text(&mut self, range: Range<usize>) {
        let Passage { text, pieces, .. } = &mut self.current;
        match pieces.last_mut() {
            Some(last)
                if last.source.end as usize == range.start
                    && last.source.len() == text.len() - last.text as usize =>
            {
                last.source.end = range.end as u32;
                text.push_str(&self.source[range]);
            }
            _ => self.stand_in(range.clone(), &self.source[range]),
        }
    }

    /// The same, for a part that is known as a slice.
    pub fn slice(&mut self, part: &str) {
        self.text(super::lines::range_of(part, self.source));
    }

    /// Adds what the source stands for, such as the letter that an entity names.
    pub fn stand_in(&mut self, source: Range<usize>, text: &str) {
        if !text.is_empty() {
            let source = source.start as u32..source.end as u32;
            self.current.pieces.push(Piece { text: self.current.text.len() as u32, source });
            self.current.text.push_str(text);
        }
    }

    pub fn opaque(&mut self, source: Range<usize>) {
        self.stand_in(source, OPAQUE.encode_utf8(&mut [0; 4]));
    }

    /// Parts two words where the source has a line break or markup.
    pub fn space(&mut self) {
        if let Some(end) = self.current.pieces.last().map(|last| last.source.end as usize) {
            self.stand_in(end..end, " ");
        }
    }

    /// Ends the passage, if one has begun.
    pub fn end(&mut self) {
        let mut passage = std::mem::take(&mut self.current);
        if passage.text.contains(char::is_alphabetic) {
            passage.origin = self.origin;
            (self.mask)(&mut passage.text);
            passage.text.shrink_to_fit();
            passage.pieces.shrink_to_fit();
            self.passages.push(passage);
        }
    }
}
