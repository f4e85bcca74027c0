//! The programming languages. Each is one entry.

use tree_sitter_language::LanguageFn;

/// How a string literal opens and closes.
pub struct Quote {
    pub open: &'static str,
    pub close: &'static str,
    pub has_escapes: bool,
    pub spans_lines: bool,
}

const fn line(mark: &'static str) -> Quote {
    Quote { open: mark, close: mark, has_escapes: true, spans_lines: false }
}

const fn long(mark: &'static str) -> Quote {
    Quote { spans_lines: true, ..line(mark) }
}

const fn raw(open: &'static str, close: &'static str) -> Quote {
    Quote { open, close, has_escapes: false, spans_lines: true }
}

/// Lexical forms that a pair of marks cannot describe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    NestedComments,
    /// `'` opens a literal of one character, or else nothing.
    Characters,
    /// A comment's mark counts only at the start of a word.
    SpacedComments,
    Heredocs,
    /// `/…/` where a value is expected.
    Regexes,
    /// A string that is a statement of its own documents its scope.
    Docstrings,
    /// YAML's `|` and `>`, and its quotes, which count only at the start of a value.
    BlockScalars,
    /// A type before a name declares it.
    TypeFirst,
    /// Rust's `r#"…"#` and C++'s `R"x(…)x"`.
    RawStrings,
    /// CSS's unquoted `url(…)`.
    Urls,
}

pub struct Language {
    /// The ids that editors use, the main one first.
    pub ids: &'static str,
    /// File names, where `.x` stands for an extension.
    pub files: &'static str,
    /// Without a grammar, the lexer finds the comments and strings. It always finds the blocks.
    pub grammar: Option<LanguageFn>,
    pub line_comments: &'static [&'static str],
    pub block_comments: &'static [(&'static str, &'static str)],
    /// Where one opening is the start of another, the longer comes first.
    pub quotes: &'static [Quote],
    pub quirks: &'static [Quirk],
    /// The keywords before a name that is being defined, for a language without a grammar.
    pub definers: &'static str,
}

use Quirk::*;

const SLASHES: Language = Language {
    ids: "",
    files: "",
    grammar: None,
    line_comments: &["//"],
    block_comments: &[("/*", "*/")],
    quotes: &[line("\"")],
    quirks: &[Characters],
    definers: "",
};
const HASHES: Language =
    Language { line_comments: &["#"], block_comments: &[], quirks: &[], ..SLASHES };
const SCRIPT: Language =
    Language { quotes: &[line("\""), line("'"), long("`")], quirks: &[Regexes], ..SLASHES };

pub static LANGUAGES: [Language; 21] = [
    Language {
        ids: "rust",
        files: ".rs",
        grammar: Some(tree_sitter_rust::LANGUAGE),
        quotes: &[long("\"")],
        quirks: &[Characters, NestedComments, RawStrings],
        ..SLASHES
    },
    Language {
        ids: "python",
        files: ".py .pyi .pyw",
        grammar: Some(tree_sitter_python::LANGUAGE),
        quotes: &[long("\"\"\""), long("'''"), line("\""), line("'")],
        quirks: &[Docstrings],
        ..HASHES
    },
    Language {
        ids: "javascript javascriptreact jsx",
        files: ".js .mjs .cjs .jsx",
        grammar: Some(tree_sitter_javascript::LANGUAGE),
        ..SCRIPT
    },
    Language {
        ids: "typescript",
        files: ".ts .mts .cts",
        grammar: Some(tree_sitter_typescript::LANGUAGE_TYPESCRIPT),
        ..SCRIPT
    },
    Language {
        ids: "typescriptreact tsx",
        files: ".tsx",
        grammar: Some(tree_sitter_typescript::LANGUAGE_TSX),
        ..SCRIPT
    },
    Language {
        ids: "go",
        files: ".go",
        grammar: Some(tree_sitter_go::LANGUAGE),
        quotes: &[line("\""), raw("`", "`")],
        ..SLASHES
    },
    Language { ids: "c", files: ".c", grammar: Some(tree_sitter_c::LANGUAGE), ..SLASHES },
    Language {
        ids: "java",
        files: ".java",
        grammar: Some(tree_sitter_java::LANGUAGE),
        quotes: &[long("\"\"\""), line("\"")],
        ..SLASHES
    },
    Language {
        ids: "cpp c++ cuda cuda-cpp objective-c objc",
        files: ".cpp .cc .cxx .h .hpp .hh .hxx .cu",
        quirks: &[Characters, RawStrings, TypeFirst],
        definers: "class struct enum union namespace define",
        ..SLASHES
    },
    Language {
        ids: "csharp cs c-sharp c#",
        files: ".cs",
        quotes: &[raw("\"\"\"", "\"\"\""), raw("@\"", "\""), raw("@$\"", "\""), line("\"")],
        quirks: &[Characters, TypeFirst],
        definers: "class struct enum interface record namespace",
        ..SLASHES
    },
    Language {
        ids: "ruby",
        files: ".rb .rake .gemspec Rakefile Gemfile",
        block_comments: &[("=begin", "\n=end")],
        quotes: &[
            long("\""),
            long("'"),
            raw("%w[", "]"),
            raw("%w(", ")"),
            raw("%q(", ")"),
            raw("%r{", "}"),
        ],
        quirks: &[Heredocs, Regexes],
        definers: "def class module",
        ..HASHES
    },
    Language {
        ids: "php",
        files: ".php",
        line_comments: &["//", "#"],
        quotes: &[long("\""), long("'"), raw("?>", "<?"), raw("#[", "]")],
        quirks: &[Heredocs],
        definers: "function class interface trait enum const",
        ..SLASHES
    },
    Language {
        ids: "kotlin",
        files: ".kt .kts",
        quotes: &[raw("\"\"\"", "\"\"\""), line("\"")],
        quirks: &[Characters, NestedComments],
        definers: "fun class interface object val var typealias",
        ..SLASHES
    },
    Language {
        ids: "swift",
        files: ".swift",
        quotes: &[raw("#\"\"\"", "\"\"\"#"), raw("#\"", "\"#"), long("\"\"\""), line("\"")],
        quirks: &[NestedComments],
        definers: "func class struct enum protocol actor let var typealias",
        ..SLASHES
    },
    Language {
        ids: "lua luau",
        files: ".lua .luau",
        line_comments: &["--"],
        block_comments: &[("--[[", "]]"), ("--[=[", "]=]"), ("--[==[", "]==]")],
        quotes: &[raw("[[", "]]"), raw("[=[", "]=]"), raw("[==[", "]==]"), line("\""), line("'")],
        definers: "function local",
        ..HASHES
    },
    Language {
        ids: "shellscript sh bash zsh shell-script",
        files: ".sh .bash .zsh .bashrc .zshrc",
        quotes: &[long("\""), Quote { open: "$'", ..long("'") }, raw("'", "'")],
        quirks: &[SpacedComments, Heredocs],
        definers: "function local readonly",
        ..HASHES
    },
    Language {
        ids: "sql mysql plsql",
        files: ".sql",
        line_comments: &["--"],
        quotes: &[raw("'", "'"), line("\"")],
        quirks: &[],
        definers: "TABLE VIEW table view",
        ..SLASHES
    },
    Language {
        ids: "css",
        files: ".css",
        line_comments: &[],
        quotes: &[line("\""), line("'")],
        quirks: &[Urls],
        ..SLASHES
    },
    Language {
        ids: "scss less",
        files: ".scss .less",
        quotes: &[line("\""), line("'")],
        quirks: &[Urls],
        ..SLASHES
    },
    Language {
        ids: "toml",
        files: ".toml",
        quotes: &[
            long("\"\"\""),
            raw("'''", "'''"),
            line("\""),
            Quote { has_escapes: false, ..line("'") },
        ],
        ..HASHES
    },
    Language {
        ids: "yaml dockercompose github-actions-workflow",
        files: ".yaml .yml",
        quotes: &[long("\""), raw("'", "'")],
        quirks: &[SpacedComments, BlockScalars],
        ..HASHES
    },
];

impl Language {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }
}
