//! Typst.

use typst_syntax::{SyntaxKind, SyntaxNode};

use super::lines::{self, starts_paragraph};
use super::passage::Prose;

pub fn first_block(text: &str) -> usize {
    let (mut depth, mut in_raw, mut in_math) = (0usize, false, false);
    lines::first_block(text, starts_paragraph, |line| {
        in_raw ^= line.matches("```").count() % 2 == 1;
        if !in_raw && !line.trim_start().starts_with("//") {
            in_math ^= line.trim() == "$";
            let count =
                |marks: &[&str]| marks.iter().map(|mark| line.matches(mark).count()).sum::<usize>();
            depth = (depth + count(&["(", "[", "{", "/*"]))
                .saturating_sub(count(&[")", "]", "}", "*/"]));
        }
        depth == 0 && !in_raw && !in_math
    })
}

pub fn read(prose: &mut Prose) {
    let root = typst_syntax::parse(prose.source);
    // Each node with its offset and whether its parent is markup. `None` ends a passage.
    let mut pending: Vec<Option<(&SyntaxNode, usize, bool)>> = vec![Some((&root, 0, true))];
    while let Some(next) = pending.pop() {
        let Some((node, start, in_markup)) = next else {
            prose.end();
            continue;
        };
        let range = start..start + node.len();
        match node.kind() {
            SyntaxKind::Text | SyntaxKind::SmartQuote if in_markup => prose.text(range),
            SyntaxKind::Space if in_markup => prose.text(range),
            SyntaxKind::Shorthand if &prose.source[range.clone()] == "-?" => {
                prose.stand_in(range, "\u{ad}")
            }
            SyntaxKind::Shorthand | SyntaxKind::Linebreak => prose.space(),
            SyntaxKind::Parbreak => prose.end(),
            SyntaxKind::LineComment | SyntaxKind::BlockComment => prose.comments.push(range),
            SyntaxKind::Equation
            | SyntaxKind::Raw
            | SyntaxKind::Ref
            | SyntaxKind::Link
            | SyntaxKind::Escape
            | SyntaxKind::Hash => {
                if in_markup {
                    prose.opaque(range);
                }
            }
            kind => {
                use SyntaxKind::{ContentBlock, EnumItem, Heading, ListItem, TermItem};
                if matches!(kind, Heading | ListItem | EnumItem | TermItem | ContentBlock) {
                    prose.end();
                    pending.push(None);
                }
                let mut end = range.end;
                for child in node.children().rev() {
                    end -= child.len();
                    pending.push(Some((child, end, kind == SyntaxKind::Markup)));
                }
            }
        }
    }
}
