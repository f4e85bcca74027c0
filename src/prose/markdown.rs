//! Markdown and MDX.

use pulldown_cmark::{BrokenLink, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html::Html;
use super::light::mask_templates;
use super::lines::{self, after_bullet, closes_fence, fence, indent, is_flush, lines};
use super::passage::{Prose, overwrite};
use crate::text::OPAQUE;

/// Constructs that a blank line does not end.
const SPANNING: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("<pre", "</pre>"),
    ("<script", "</script>"),
    ("<style", "</style>"),
    ("{/*", "*/}"),
    ("{% highlight", "endhighlight"),
];

/// The length of the YAML or TOML front matter that opens a document.
fn front_matter(text: &str) -> Option<usize> {
    let mut all = lines(text).map(|(start, line)| (start + line.len() + 1, line.trim_end()));
    let rule = all.next().map(|(_, line)| line).filter(|line| matches!(*line, "---" | "+++"))?;
    let mut rest = all.peekable();
    let (_, first) = rest.peek()?;
    let has_key = first
        .split([':', '='])
        .next()
        .is_some_and(|key| key.len() < first.len() && !key.trim().contains(' '));
    let end = (has_key || first.starts_with(['#', '[']))
        .then(|| rest.find(|&(_, line)| line == rule || line == "..."))?;
    Some(end.map_or(text.len(), |(end, _)| end.min(text.len())))
}

pub fn first_block(text: &str, is_first: bool) -> usize {
    if let Some(len) = front_matter(text).filter(|_| is_first) {
        return len;
    }
    // Inside a list item only a flush fence matters: any other ends with the item.
    let widest_fence = if after_bullet(text).is_some() { 0 } else { 3 };
    let (mut open_fence, mut awaited) = (None, None);
    let may_start = |line: &str, after_blank: bool| {
        (after_blank && is_flush(line))
            || line.starts_with("- ")
            || line.starts_with("* ")
            || line.starts_with("## ")
    };
    lines::first_block(text, may_start, |line| {
        let content = line.trim_start();
        if let Some(opening) = open_fence {
            open_fence = (indent(line) > 3 || !closes_fence(content, opening)).then_some(opening);
        } else if let Some(closer) = awaited {
            awaited = (!line.contains(closer)).then_some(closer);
        } else if content.trim_end() == "$$" {
            awaited = Some("$$");
        } else {
            open_fence = fence(content).filter(|_| indent(line) <= widest_fence);
            let spanning = SPANNING
                .iter()
                .find(|(opener, closer)| content.starts_with(opener) && !line.contains(closer));
            awaited = spanning.map(|&(_, closer)| closer);
        }
        open_fence.is_none() && awaited.is_none()
    })
}

pub fn read(prose: &mut Prose, is_first: bool, is_mdx: bool) {
    let source = prose.source;
    let is_module = is_mdx && (source.starts_with("import ") || source.starts_with("export "));
    if (is_first && front_matter(source).is_some()) || (is_mdx && source.starts_with("{/*")) {
        return prose.comments.push(0..source.len());
    }
    if is_module || source.starts_with("$$\n") || source.starts_with("{% highlight") {
        return;
    }
    prose.mask = if is_mdx { mask_expressions } else { mask_templates };
    let mut options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options |= Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES | Options::ENABLE_OLD_FOOTNOTES;
    options |= Options::ENABLE_HEADING_ATTRIBUTES | Options::ENABLE_GFM;
    // A definition may be in any block, so every reference is taken to have one.
    let define = |_: BrokenLink| Some((CowStr::Borrowed(""), CowStr::Borrowed("")));
    let mut html = Html::default();
    // How many elements that hold no prose are open.
    let mut skipping = 0;
    for (event, range) in
        Parser::new_with_broken_link_callback(source, options, Some(define)).into_offset_iter()
    {
        match event {
            Event::Start(_) if skipping > 0 => skipping += 1,
            Event::End(_) if skipping > 0 => skipping -= 1,
            _ if skipping > 0 => {}
            Event::Start(Tag::CodeBlock(_)) => {
                prose.end();
                skipping = 1;
            }
            Event::Start(Tag::HtmlBlock) => {
                prose.end();
                html.read(prose, range);
                prose.end();
                skipping = 1;
            }
            Event::Start(Tag::Link { link_type, .. })
                if is_label(link_type, &source[range.clone()]) =>
            {
                prose.opaque(range);
                skipping = 1;
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            )
            | Event::FootnoteReference(_)
            | Event::TaskListMarker(_) => {}
            Event::InlineHtml(_) => html.read(prose, range),
            Event::Text(_) if html.is_in_code() => prose.opaque(range),
            Event::Text(text) if *text == source[range.clone()] => prose.text(range),
            Event::Text(text) => prose.stand_in(range, &text),
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => prose.opaque(range),
            Event::SoftBreak | Event::HardBreak => prose.space(),
            Event::End(TagEnd::Paragraph | TagEnd::TableCell | TagEnd::Item) => {
                prose.end();
                html = Html::default();
            }
            Event::Start(_) | Event::End(_) | Event::Html(_) | Event::Rule => prose.end(),
        }
    }
    if source.starts_with("[//]:") || is_mdx && source.contains("{/*") {
        prose.comments.push(0..source.len());
    }
}

/// Whether a link's text is an address, or one word that is also the name of its definition.
fn is_label(kind: LinkType, link: &str) -> bool {
    match kind {
        LinkType::Autolink | LinkType::Email => true,
        LinkType::Shortcut
        | LinkType::ShortcutUnknown
        | LinkType::Collapsed
        | LinkType::CollapsedUnknown => !link.contains(char::is_whitespace),
        _ => false,
    }
}

/// In MDX, whatever is between braces is JavaScript.
fn mask_expressions(text: &mut String) {
    let (mut depth, mut start, mut found) = (0usize, 0, Vec::new());
    for (at, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            start = if depth == 0 { at } else { start };
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            found.extend((depth == 0).then_some(start..at + 1));
        }
    }
    found.extend((depth > 0).then_some(start..text.len()));
    found.into_iter().for_each(|range| overwrite(text, range, OPAQUE));
}
