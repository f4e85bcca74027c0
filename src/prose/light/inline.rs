//! Hides the markup inside a passage. It is overwritten in place, so the map to the source holds.

use std::sync::LazyLock;

use regex::Regex;

use super::Style;
use crate::prose::passage::{BLANK, Mask, overwrite};
use crate::text::OPAQUE;

/// Joins patterns for [`apply_rules`].
pub fn rules(patterns: &[&str]) -> Regex {
    Regex::new(
        &patterns
            .join("|")
            .replace(r"\b", r"(?-u:\b)")
            .replace(r"\B", r"(?-u:\B)")
            .replace(r"\w", "[0-9A-Za-z_]"),
    )
    .expect("the patterns are valid")
}

/// A match with a group is markup around that group, which stays. One without is opaque.
pub fn apply_rules(rules: &Regex, text: &mut String) {
    let matches = rules.captures_iter(text).map(|groups| {
        (
            groups.get_match().range(),
            groups.iter().skip(1).flatten().next().map(|kept| kept.range()),
        )
    });
    for (whole, kept) in matches.collect::<Vec<_>>() {
        match kept {
            Some(kept) => {
                overwrite(text, whole.start..kept.start, BLANK);
                overwrite(text, kept.end..whole.end, BLANK);
            }
            None => overwrite(text, whole, OPAQUE),
        }
    }
}

/// The tags of Jinja, Liquid, Hugo and their kind.
pub fn mask_templates(text: &mut String) {
    for (opener, closer) in [("{{", "}}"), ("{%", "%}"), ("{:", "}"), ("<?", "?>"), ("<%", "%>")] {
        let mut from = 0;
        while let Some(start) = text[from..].find(opener).map(|at| from + at)
            && let Some(length) = text[start + 2..].find(closer)
        {
            from = start + 2 + length + closer.len();
            overwrite(text, start..from, OPAQUE);
        }
    }
}

/// Links, roles, literals, substitutions and footnote marks.
const RST: &str = r"``.+?``|`([^`<]+?) <[^`>]+>`__?|(?::[\w.+-]+)+:`[^`]+`|`[^`]+`_{0,2}|\|[\w-]+\||() ?\[[#*\w]*\]_";

fn mask_rst(text: &mut String) {
    static RULES: LazyLock<Regex> = LazyLock::new(|| rules(&[RST]));
    if text.contains(['`', '|', '[']) {
        apply_rules(&RULES, text);
    }
    mask_templates(text);
}

fn mask_comment(text: &mut String) {
    static RULES: LazyLock<Regex> = LazyLock::new(|| {
        rules(&[
            // Links: Markdown's, and rustdoc's and Go's to an item.
            r"\[`[^`]+`\](?:\([^)]*\)|\[[^\]]*\])?|\[([^\]`]+)\](?:\([^)]*\)|\[[^\]]*\])|\[[^\] ]+\]:?",
            RST,
            // Javadoc's and JSDoc's inline tags, and Doxygen's.
            r"\{@(?:[^{}]|\{[^{}]*\})*\}|[\\@](?:[pca]|ref|sa) +[\w:.]+|\\f\$.*?\\f\$",
            // HTML and XML.
            r"<(?:code|tt|c|var|pre|kbd|samp)>.*?</\w+>|<(?:see|paramref|typeparamref) [^<>]*>",
            r"()</?(?:p|b|i|em|strong|a|br|li|ul|ol|h\w|summary|remarks|para|param|typeparam|returns|exception|value|example)(?: [^<>]*)?/?>",
            r"&[#\w]+;|\$\{[^}]*\}",
            // A call with several arguments.
            r"\w[\w.:!]*\([^()]*[ ,][^()]*\)",
            r"\b_([A-Za-z][A-Za-z ]*)_\b",
        ])
    });
    if text.contains(['`', '[', '{', '<', '\\', '@', '&', '(', '_', '|']) {
        apply_rules(&RULES, text);
    }
    mask_templates(text);
}

/// The escapes and placeholders of a string literal.
pub fn mask_escapes(text: &mut String) {
    static RULES: LazyLock<Regex> = LazyLock::new(|| {
        rules(&[
            r#"`[^`]*`|[A-Z]:\\\S*|\\\\\w*|()\\[ntr]|()\\ |\\(["])|\w*\\'\w*|[$#]?\{[^{}]*\}|\\\([^)]*\)"#,
        ])
    });
    if text.contains(['\\', '{']) {
        apply_rules(&RULES, text);
    }
}

pub fn mask_for(style: Style) -> Mask {
    match style {
        Style::Plain => mask_templates,
        Style::Rst => mask_rst,
        Style::Comment => mask_comment,
        Style::Docstring => |text| {
            mask_comment(text);
            mask_escapes(text);
        },
    }
}
