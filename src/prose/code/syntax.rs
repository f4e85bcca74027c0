//! Finds the comments, strings and definitions of a block, with a grammar or with the lexer.

use std::cell::RefCell;
use std::ops::Range;

use tree_sitter::{Node, Parser};
use tree_sitter_language::LanguageFn;

use super::languages::{Language, Quirk};
use super::lexer::{Lexeme, Lexer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Comment,
    Docstring,
    String,
    /// Text between JSX tags.
    Markup,
    /// Something else in the middle of such text.
    Embedded,
    Definition,
}

pub type Parts = Vec<(Part, Range<usize>)>;

const STRINGS: [&str; 6] = [
    "string",
    "string_literal",
    "raw_string_literal",
    "interpreted_string_literal",
    "template_string",
    "text_block",
];

pub fn parse(grammar: LanguageFn, language: &Language, source: &str) -> Option<Parts> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let tree = PARSER.with_borrow_mut(|parser| {
        parser.set_language(&grammar.into()).ok()?;
        parser.parse(source, None)
    })?;
    let (mut parts, mut cursor) = (Parts::new(), tree.walk());
    // `Node::parent` searches from the root, which is slow in a deep tree.
    let mut ancestors: Vec<Node> = Vec::new();
    loop {
        let node = cursor.node();
        let parent = ancestors.last().filter(|_| node.is_named());
        let part = parent
            .and_then(|parent| classify(node, *parent, cursor.field_name(), language, source));
        parts.extend(
            part.filter(|_| source.get(node.byte_range()).is_some())
                .map(|part| (part, node.byte_range())),
        );
        if matches!(part, None | Some(Part::Embedded)) && cursor.goto_first_child() {
            ancestors.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            ancestors.pop();
            if !cursor.goto_parent() {
                return Some(parts);
            }
        }
    }
}

fn classify(
    node: Node,
    parent: Node,
    field: Option<&str>,
    language: &Language,
    source: &str,
) -> Option<Part> {
    let (kind, within) = (node.kind(), parent.kind());
    if kind.ends_with("comment") {
        Some(Part::Comment)
    } else if STRINGS.contains(&kind) {
        let stands_alone = within == "expression_statement"
            || (node.start_byte() == 0 && source.trim_end().len() == node.end_byte());
        let is_import = within.contains("import") || within.contains("include");
        if language.has(Quirk::Docstrings) && stands_alone {
            Some(Part::Docstring)
        } else {
            (!is_import).then_some(Part::String)
        }
    } else if within == "jsx_element" {
        Some(if matches!(kind, "jsx_text" | "html_character_reference") {
            Part::Markup
        } else {
            Part::Embedded
        })
    } else {
        (kind.ends_with("identifier") && node.child_count() == 0 && defines(within, field))
            .then_some(Part::Definition)
    }
}

/// Whether a name in this field of this kind of node is being defined. The grammars share these
/// naming habits, so that one rule serves them all.
fn defines(parent: &str, field: Option<&str>) -> bool {
    const DEFINING: [&str; 9] = [
        "_item",
        "_definition",
        "_declaration",
        "declarator",
        "_spec",
        "parameter",
        "_variant",
        "_signature",
        "enumerator",
    ];
    match field {
        Some("declarator") => true,
        Some("name" | "pattern") => {
            DEFINING.iter().any(|ending| parent.ends_with(ending))
                || matches!(parent, "enum_constant" | "preproc_def")
        }
        Some("left") => parent == "assignment",
        None => matches!(parent, "parameters" | "typed_parameter" | "formal_parameters"),
        _ => false,
    }
}

pub fn lex(language: &Language, source: &str) -> Parts {
    const NOT_TYPES: [&str; 10] =
        ["return", "new", "else", "case", "throw", "delete", "await", "using", "in", "goto"];
    let mut parts = Parts::new();
    let mut before = (Lexeme::LineEnd, "");
    for (lexeme, range) in Lexer::new(language, source) {
        let (text, after) = (&source[range.clone()], source[range.end..].trim_start_matches(' '));
        let is_keyword = |word: &str| language.definers.split(' ').any(|definer| definer == word);
        let is_declared = || {
            let follows_type = before.0 == Lexeme::Name && !NOT_TYPES.contains(&before.1);
            language.has(Quirk::TypeFirst)
                && follows_type
                && after.starts_with(['(', '=', ';', ',', ')', '{'])
        };
        let is_assigned =
            before.0 == Lexeme::LineEnd && after.starts_with('=') && !after.starts_with("==");
        let part = match lexeme {
            Lexeme::Comment => Some(Part::Comment),
            Lexeme::String
                if language.has(Quirk::Docstrings)
                    && before.0 == Lexeme::LineEnd
                    && after.starts_with('\n') =>
            {
                Some(Part::Docstring)
            }
            Lexeme::String => Some(Part::String),
            Lexeme::Name
                if (before.0 == Lexeme::Name && is_keyword(before.1))
                    || is_declared()
                    || is_assigned =>
            {
                Some(Part::Definition)
            }
            _ => None,
        };
        parts.extend(part.map(|part| (part, range)));
        before = (lexeme, text);
    }
    parts
}
