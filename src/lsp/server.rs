//! The protocol's methods. Each changes the session before its first `await`, or not at all.

use std::sync::Arc;

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::actions::Menu;
use super::editor::{Editor, exit_with};
use super::session::Session;
use super::{commands, hover};

pub struct Server(Arc<Session>);

impl Server {
    pub fn new(client: Client) -> Self {
        Self(Arc::new(Session::new(client)))
    }
}

fn capabilities(editor: &Editor) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..Default::default()
    };
    let pull = DiagnosticOptions { identifier: Some("acress".to_owned()), ..Default::default() };
    let actions = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(editor.encoding.kind()),
        text_document_sync: Some(sync.into()),
        diagnostic_provider: editor.pulls.then_some(DiagnosticServerCapabilities::Options(pull)),
        code_action_provider: Some(actions.into()),
        hover_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::ALL.map(str::to_owned).to_vec(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let editor = self.0.editor.get_or_init(|| Editor::new(&params));
        params.process_id.into_iter().for_each(exit_with);
        let folders: Vec<Url> =
            params.workspace_folders.into_iter().flatten().map(|folder| folder.uri).collect();
        let folders = if folders.is_empty() { Vec::from_iter(params.root_uri) } else { folders };
        self.0.reconfigure(|given| {
            given.options = params.initialization_options.unwrap_or_default();
            given.folders = folders.into_iter().map(|uri| (uri, None)).collect();
        });
        let server_info = Some(ServerInfo {
            name: "acress".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        });
        Ok(InitializeResult { capabilities: capabilities(editor), server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.0.ask_for_settings();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.0.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.0.change(params);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.0.close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.0.recheck();
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        // An editor may send the settings of all its servers, or none to mean "ask again".
        let is_ours = |settings: &Value| {
            crate::workspace::Settings::from_json([settings]).is_ok()
                && !self.0.editor().has_configuration
        };
        match params
            .settings
            .get("acress")
            .or(Some(&params.settings).filter(|settings| !settings.is_null() && is_ours(settings)))
        {
            Some(section) if !self.0.editor().has_configuration => {
                self.0.reconfigure(|given| given.section = section.clone())
            }
            _ => self.0.ask_for_settings(),
        }
    }

    async fn did_change_workspace_folders(
        &self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        self.0.reconfigure(|given| {
            given.folders.retain(|(uri, _)| event.removed.iter().all(|folder| folder.uri != *uri));
            given.folders.extend(event.added.into_iter().map(|folder| (folder.uri, None)));
        });
        self.0.ask_for_settings();
    }

    async fn diagnostic(
        &self,
        params: DocumentDiagnosticParams,
    ) -> Result<DocumentDiagnosticReportResult> {
        let (uri, is_final) = (params.text_document.uri, !self.0.editor().takes_updates());
        if is_final {
            // There will be no second answer, so this one has the latest settings and word lists.
            self.0.configuration.settled().await;
            self.0.recheck_one(&uri);
        }
        let items = self
            .0
            .report(&uri, is_final)
            .await
            .map(|report| report.diagnostics(self.0.editor()))
            .unwrap_or_default();
        let full_document_diagnostic_report =
            FullDocumentDiagnosticReport { result_id: None, items };
        Ok(DocumentDiagnosticReport::Full(RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report,
        })
        .into())
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (uri, editor) = (&params.text_document.uri, self.0.editor());
        let is_wanted = params
            .context
            .only
            .is_none_or(|kinds| kinds.is_empty() || kinds.contains(&CodeActionKind::QUICKFIX));
        let Some(report) = self.0.current_report(uri).await?.filter(|_| is_wanted) else {
            return Ok(None);
        };
        let actions = Menu { uri, report: &report, editor }
            .actions(editor.encoding.bytes(&report.input.text, params.range));
        Ok(Some(actions.into_iter().map(Into::into).collect()))
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let (TextDocumentPositionParams { text_document, position }, editor) =
            (params.text_document_position_params, self.0.editor());
        let Some(report) = self.0.current_report(&text_document.uri).await? else {
            return Ok(None);
        };
        let text = &report.input.text;
        Ok(report
            .touched(editor.encoding.bytes(text, Range::new(position, position)))
            .first()
            .and_then(|finding| {
                let contents =
                    HoverContents::Markup(hover::contents(finding, editor.shows_markdown)?);
                Some(Hover { contents, range: Some(editor.encoding.range(text, &finding.range)) })
            }))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.0
            .execute(params)
            .await
            .map(Some)
            .map_err(|error| Error::invalid_params(format!("{error:#}")))
    }
}
