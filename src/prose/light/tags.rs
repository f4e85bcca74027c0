//! The tags and fields of documentation tools: JSDoc, Javadoc, Doxygen, YARD, LuaLS and Sphinx.

use super::Style;

/// Tags that are followed by a name, and then by its description.
const NAMING: &str = "param arg argument tparam typeparam property prop field throws throw exception \
    retval template typedef callback option yieldparam attr var member cfg generic";
/// Tags that are followed by prose.
const DESCRIBING: &str = "return returns result brief short details note remark remarks warning \
    attention deprecated description desc summary todo bug pre post yield yields yieldreturn raise \
    fileoverview overview classdesc apiNote implNote implSpec par invariant";
const ADMONITIONS: &str = "note warning tip hint important caution danger attention error seealso \
    admonition todo topic rubric sidebar";
const CODE_DIRECTIVES: &str = "code code-block sourcecode math raw literalinclude toctree doctest \
    testcode testoutput testsetup testcleanup highlight graphviz digraph csv-table productionlist \
    parsed-literal autosummary ipython plot uml mermaid index console meta jupyter-execute prompt \
    tabularcolumns";
const NAME_LISTS: &str = "Args Arguments Parameters Params Attributes Raises Returns Yields Warns \
    Receives Methods Also";

fn is_one_of(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

pub fn is_admonition(directive: &str) -> bool {
    is_one_of(directive, ADMONITIONS)
}

pub fn is_code_directive(directive: &str) -> bool {
    is_one_of(directive, CODE_DIRECTIVES)
}

/// Whether a docstring's section with this heading is a list of names or types.
pub fn lists_names(heading: &str) -> bool {
    heading.len() < 20 && heading.rsplit(' ').next().is_some_and(|last| is_one_of(last, NAME_LISTS))
}

/// The description in `name: description` or `name (type): description`.
pub fn after_name(entry: &str) -> Option<&str> {
    let (_, rest) = entry.split_at(entry.find([' ', ':'])?);
    after_group(rest.trim_start()).strip_prefix(':')
}

pub enum Tag<'a> {
    /// Code follows, up to the next tag.
    Example,
    /// The prose after the tag and its names and types, which may be empty.
    Description(&'a str),
}

pub fn tag(line: &str, style: Style) -> Option<Tag<'_>> {
    match style {
        Style::Plain => None,
        Style::Rst => field(line),
        Style::Comment | Style::Docstring => field(line).or_else(|| at_tag(line)),
    }
}

/// `:param int x: description`, but not a role such as :class:`X`.
fn field(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = line.strip_prefix(':')?.split_once(':')?;
    let kind = name.split(' ').next()?;
    let has_prose = name.contains(' ') && !kind.ends_with("type")
        || is_one_of(kind, DESCRIBING)
        || kind == "raises";
    (rest.is_empty() || rest.starts_with(' '))
        .then(|| Tag::Description(if has_prose { rest } else { &rest[..0] }))
}

fn at_tag(line: &str) -> Option<Tag<'_>> {
    let tagged = line.strip_prefix(['@', '\\'])?;
    let (name, rest) =
        tagged.split_at(tagged.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tagged.len()));
    // Doxygen's direction, and then a type.
    let mut rest = after_group(after_group(rest).trim_start()).trim_start();
    if is_one_of(name, NAMING) {
        let named = after_group(rest);
        rest = if named.len() < rest.len() { named } else { after_word(rest) };
        // PHP and Lua put a bare type beside the name; YARD puts it in brackets after.
        let next = rest.split(' ').next().unwrap_or_default();
        let is_type = next.contains(['$', '|', '<', '[', '(', '?', '.'])
            || is_one_of(next, "string integer number boolean table any");
        rest = if is_type && after_group(rest).len() == rest.len() {
            after_word(rest)
        } else {
            after_group(rest)
        };
    } else if name == "example" || name == "usage" {
        return Some(Tag::Example);
    } else if name.len() < 3 || name == "ref" {
        return None;
    } else if !is_one_of(name, DESCRIBING) {
        rest = &rest[..0];
    }
    Some(Tag::Description(rest.trim_start_matches([' ', '-', '#', ':'])))
}

fn after_word(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_whitespace()).trim_start()
}

/// The text after the balanced brackets that open it, if any do.
fn after_group(text: &str) -> &str {
    if !text.starts_with(['{', '[', '(']) || text.starts_with("{@") {
        return text;
    }
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from("{[(".contains(c)) - i32::from("}])".contains(c));
        depth == 0
    });
    &text[end.map_or(text.len(), |end| end + 1)..]
}
