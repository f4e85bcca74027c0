//! What the handlers and the workers share: the editor, the workspace and the open documents.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use ropey::Rope;
use tokio::sync::{Semaphore, watch};
use tower_lsp::Client;
use tower_lsp::jsonrpc::Error;
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, MessageType, TextDocumentItem, Url};

use super::configuration::Configuration;
use super::editor::Editor;
use super::watch::Watcher;
use super::worker::{self, Report};
use crate::workspace::Workspace;

/// An insertion longer than this many bytes was pasted, and not typed.
const MAX_TYPED: usize = 32;
/// How many documents may be read or scored in the background at once. Edits never wait for a turn.
const BACKGROUND_TURNS: usize = 4;

/// A panic in one document must not take the locks down with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub struct Input {
    pub text: Rope,
    pub version: i32,
    /// It rises with every edit, and whenever the settings may have changed.
    pub revision: u64,
    /// The byte at which the writer is typing.
    pub cursor: Option<usize>,
}

struct Open {
    input: watch::Sender<Input>,
    reports: watch::Receiver<Option<Arc<Report>>>,
    returns: Returns,
}

/// What a carriage return is to the editor. Neovim has one kind of line end in a buffer, and any
/// other return is a character in its line.
#[derive(Clone, Copy)]
enum Returns {
    EndLines,
    EndLinesBeforeFeed,
    AreText,
}

impl Returns {
    fn of(text: &str, editor: &Editor) -> Self {
        match editor.is_neovim.then(|| text.matches('\n').count()) {
            None => Self::EndLines,
            Some(0) if text.ends_with('\r') => Self::EndLines,
            Some(feeds) if feeds > 0 && feeds == text.matches("\r\n").count() => {
                Self::EndLinesBeforeFeed
            }
            Some(_) => Self::AreText,
        }
    }

    fn apply(self, text: String) -> String {
        match self {
            Self::EndLines => text,
            Self::EndLinesBeforeFeed => text
                .split("\r\n")
                .map(|line| line.replace('\r', " "))
                .collect::<Vec<_>>()
                .join("\r\n"),
            Self::AreText => text.replace('\r', " "),
        }
    }
}

pub struct Session {
    pub client: Client,
    pub editor: OnceLock<Editor>,
    pub workspace: Mutex<Workspace>,
    pub configuration: Configuration,
    pub watcher: Arc<Watcher>,
    documents: Mutex<HashMap<Url, Open>>,
    pub background: Semaphore,
    /// The transformer runs on one core. Documents that nobody is editing queue for it one at a
    /// time, so that an edited one is never more than two sentences from its turn.
    pub transformer: Semaphore,
    pub transformer_queue: Semaphore,
    pub is_refresh_due: AtomicBool,
}

impl Session {
    pub fn new(client: Client) -> Self {
        let (editor, workspace, configuration, watcher, documents, is_refresh_due) =
            Default::default();
        let [background, transformer, transformer_queue] =
            [BACKGROUND_TURNS, 1, 1].map(Semaphore::new);
        Self {
            client,
            editor,
            workspace,
            configuration,
            watcher,
            documents,
            background,
            transformer,
            transformer_queue,
            is_refresh_due,
        }
    }

    pub fn editor(&self) -> &Editor {
        self.editor.get_or_init(Editor::default)
    }

    pub fn open(
        self: &Arc<Self>,
        TextDocumentItem { uri, language_id, version, text }: TextDocumentItem,
    ) {
        let returns = Returns::of(&text, self.editor());
        let (input, inputs) = watch::channel(Input {
            text: Rope::from(returns.apply(text)),
            version,
            revision: 0,
            cursor: None,
        });
        let reports = worker::spawn(self.clone(), uri.clone(), language_id, inputs);
        lock(&self.documents).insert(uri, Open { input, reports, returns });
    }

    /// A change to a document that is not open is ignored.
    pub fn change(
        &self,
        DidChangeTextDocumentParams { text_document, content_changes }: DidChangeTextDocumentParams,
    ) {
        let documents = lock(&self.documents);
        let Some(open) = documents.get(&text_document.uri) else { return };
        open.input.send_modify(|input| {
            (input.version, input.revision) = (text_document.version, input.revision + 1);
            for change in content_changes {
                let text = open.returns.apply(change.text);
                let Some(range) = change.range else {
                    (input.text, input.cursor) = (Rope::from(text), None);
                    continue;
                };
                let range = self.editor().encoding.chars(&input.text, range);
                let is_typed = text.len() <= MAX_TYPED
                    && !text.contains('\n')
                    && (range.len() <= 1 || text.len() <= 1);
                input.text.remove(range.clone());
                input.text.insert(range.start, &text);
                input.cursor = is_typed.then(|| input.text.char_to_byte(range.start) + text.len());
            }
        });
    }

    pub fn close(&self, uri: &Url) {
        let mut documents = lock(&self.documents);
        documents.remove(uri);
        if documents.is_empty() {
            self.watcher.forget();
        }
    }

    pub fn is_open(&self, uri: &Url) -> bool {
        lock(&self.documents).contains_key(uri)
    }

    /// Has every document look at its settings and word lists again.
    pub fn recheck(&self) {
        lock(&self.documents)
            .values()
            .for_each(|open| open.input.send_modify(|input| input.revision += 1));
    }

    pub fn recheck_one(&self, uri: &Url) {
        lock(&self.documents)
            .get(uri)
            .inspect(|open| open.input.send_modify(|input| input.revision += 1));
    }

    /// A report on the document as it is now, or on a later version. `None` if it is not open.
    pub async fn report(&self, uri: &Url, must_be_complete: bool) -> Option<Arc<Report>> {
        let (revision, mut reports) = lock(&self.documents)
            .get(uri)
            .map(|open| (open.input.borrow().revision, open.reports.clone()))?;
        let is_enough = |report: &Arc<Report>| {
            report.input.revision >= revision && (report.is_complete || !must_be_complete)
        };
        reports.wait_for(|report| report.as_ref().is_some_and(is_enough)).await.ok()?.clone()
    }

    /// A report on the text that a request was about. If that has changed, nothing in it is safe.
    pub async fn current_report(&self, uri: &Url) -> Result<Option<Arc<Report>>, Error> {
        let version = || lock(&self.documents).get(uri).map(|open| open.input.borrow().version);
        let (asked, report) = (version(), self.report(uri, false).await);
        if asked == version() { Ok(report) } else { Err(Error::content_modified()) }
    }

    /// Shows a message. Nothing waits for it to be sent.
    pub fn tell(&self, kind: MessageType, message: String) {
        eprintln_quietly(&message);
        let client = self.client.clone();
        tokio::spawn(async move { client.show_message(kind, format!("Acress: {message}")).await });
    }
}

/// The editor's log may be a closed pipe, on which `eprintln!` would panic.
fn eprintln_quietly(message: &str) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{message}");
}
