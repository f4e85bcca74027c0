use ropey::Rope;

use super::*;
use crate::text::{Kind, tokens};

/// The words that are checked, with a bar between passages. Each must map back to itself.
#[track_caller]
fn check_with(scopes: Scopes, language: &str, source: &str, expected: &str) {
    for source in [source.to_owned(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let (rope, mut start, mut passages) = (Rope::from(source.as_str()), 0, Vec::new());
        for block in Blocks::new(&rope, 0, Format::named(language).unwrap(), scopes) {
            for passage in &block.passages {
                let words =
                    tokens(&passage.text).into_iter().filter(|token| token.kind == Kind::Word);
                let words: Vec<&str> = words
                    .map(|token| &source[start..][block.locate(passage, token.range)])
                    .collect();
                passages.extend((!words.is_empty()).then(|| words.join(" ")));
            }
            start += block.len;
        }
        assert_eq!(passages.join(" | "), expected, "{language}");
    }
}

#[track_caller]
fn check(language: &str, source: &str, expected: &str) {
    check_with(Scopes::default(), language, source, expected);
}

#[test]
fn markup_languages() {
    check(
        "markdown",
        "+++\nkey = 1\n+++\n\n# A *big* one\n\n> two\n> lines [link](url) $x$\n\n| c | d |\n|-|-|\n",
        "A big one | two lines link | c | d",
    );
    check(
        "mdx",
        "import X from 'y'\n\nSome {code here} text <X a=\"b c\">inside</X>\n",
        "Some text | inside",
    );
    check(
        "html",
        "<style>a b</style><p>One <b>two</b></p><pre>no</pre><script>no</script><li>three",
        "One two | three",
    );
    check(
        "rst",
        "Title\n=====\n\nSee :func:`f` and `it <u>`_::\n\n    code\n\n.. note:: Mind\n   this\n",
        "Title | See and it | Mind this",
    );
    check(
        "latex",
        "\\usepackage{xyz}\nOne \\emph{two} \\cite{k} $x$\n\\begin{verbatim}\nno\n\nno\n\\end{verbatim}\n",
        "One two",
    );
    check("typst", "#let x = \"no\"\n\nOne *two* `no` $no$\n", "One two");
    check("asciidoc", ":key: no\n\nOne `no` https://x.y[two]\n\n....\nno\n....\n", "One two");
    check(
        "git-commit",
        "fix(core): one\n\nTwo\nthree\n\nSigned-off-by: No One\n# no\n",
        "one | Two three",
    );
}

#[test]
fn comments_are_told_from_strings_in_every_language() {
    check(
        "rust",
        "//! One\n//! two\nconst A: &str = r#\"// \"no\"#; /* three /* four */ */",
        "One two | three four",
    );
    check("typescript", "const a: B<C> = `// no ${1}`; // one", "one");
    check("tsx", "const a = <p title=\"no\">One {no} two<code>no</code></p>;", "One two");
    check("cpp", "auto s = R\"x(// no)\" )x\"; int n = 1'000; // one", "one");
    check("csharp", "var s = @\"\\\"; /// <summary>One <see cref=\"No\"/></summary>", "One");
    check("ruby", "a = <<~E\n  # no\nE\nb = \"#{no}\" # one\n=begin\ntwo\n=end\n", "one | two");
    check("php", "<?php $a = '# no'; # one\n#[No]\n/** two */", "one | two");
    check("kotlin", "val a = \"\"\"// no\"\"\" // one", "one");
    check("swift", "let a = #\"// \"no\"# // one", "one");
    check("shellscript", "cat <<'E'\n# no\nE\necho a#no 'it''s' # one", "one");
    check("sql", "SELECT '-- no'; -- one\n/* two */", "one | two");
    check("css", "a { b: url(/*no*/x) } /* one */", "one");
    check("yaml", "a: it's # one\nb: |\n  # no\nc: 1 # two", "one | two");
}

#[test]
fn documentation_conventions_pragmas_and_dead_code_are_not_prose() {
    check(
        "python",
        "def f():\n    \"\"\"One.\n\n    Parameters\n    ----------\n    xs : ndarray\n        Two.\n\n    >>> no()\n    no\n    \"\"\"\n",
        "One | Two",
    );
    check(
        "python",
        "def f():\n    \"\"\"One.\n\n    Args:\n        xs (int): Two.\n\n    :param ys: Three.\n    :rtype: no\n    \"\"\"\n",
        "One | Two | Three",
    );
    check(
        "javascript",
        "// eslint-disable-next-line no-undef\n// const no = call(no);\n/**\n * One.\n * @example\n * no no\n */",
        "One",
    );
    check("python", "x = 1  # pyrefly: ignore[no-thing]\n# numpy/numpydoc#87  # noqa: E501\n", "");
    check("go", "// One:\n//\n//\tno := no\n//\n//nolint:no\nfunc f() {}", "One");
}

#[test]
fn strings_and_definitions_are_read_on_request() {
    let only = |strings| Scopes { comments: false, strings, identifiers: !strings };
    check_with(only(true), "python", "import no\nx = f\"one\\ntwo {no}\" # no\n", "one two");
    check_with(
        only(false),
        "rust",
        "fn readAll(max_size: No) { no(max_size); }",
        "read All | max size",
    );
    check_with(only(false), "kotlin", "fun readAll() = no()", "read All");
}

#[test]
fn a_word_that_labels_code_is_not_prose() {
    check(
        "javascript",
        "let a = /* glsl */`x`;\nf(/* lhs */ a, /* two words */ b); /* kept */\n",
        "two words | kept",
    );
}

#[test]
fn each_long_line_of_plain_text_is_a_block_so_that_an_edit_costs_little() {
    let text = Rope::from(format!("{}and ends.\n", "It goes on ".repeat(20)).repeat(3));
    assert_eq!(Blocks::new(&text, 0, Format::Plain, Scopes::default()).count(), 3);
}
