//! The commands that the server carries out, so that they work in every editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tower_lsp::lsp_types::{ExecuteCommandParams, Position, Range, Url};

use super::analysis::path_of;
use super::session::{Session, lock};
use crate::check::Document;
use crate::workspace::{PROJECT_WORDS, personal_words, word_file};

/// Both take an entry, and the URI of a document.
pub const ADD_TO_PROJECT: &str = "acress.addToProjectWords";
pub const ADD_TO_MY_WORDS: &str = "acress.addToMyWords";
/// It takes the URI of a document, if there is one, and gives the paths of the two lists.
const WORD_LISTS: &str = "acress.wordLists";
/// It takes a URI and a position, and gives the table for the word there.
const EXPLAIN: &str = "acress.explain";
pub const ALL: [&str; 4] = [ADD_TO_PROJECT, ADD_TO_MY_WORDS, WORD_LISTS, EXPLAIN];

impl Session {
    fn root_of(&self, uri: Option<Url>) -> Option<PathBuf> {
        let path = uri.as_ref().and_then(path_of);
        lock(&self.workspace).profile(path.as_deref().and_then(Path::parent)).root.clone()
    }

    pub async fn execute(
        self: &Arc<Self>,
        ExecuteCommandParams { command, arguments, .. }: ExecuteCommandParams,
    ) -> Result<Value> {
        fn argument<T: DeserializeOwned>(arguments: &[Value], index: usize) -> Result<T> {
            serde_json::from_value(arguments.get(index).cloned().unwrap_or_default())
                .with_context(|| format!("argument {} is wrong", index + 1))
        }
        match command.as_str() {
            ADD_TO_PROJECT | ADD_TO_MY_WORDS => {
                let (entry, root): (String, _) =
                    (argument(&arguments, 0)?, self.root_of(argument(&arguments, 1)?));
                let add = move || match command.as_str() {
                    ADD_TO_PROJECT => word_file::add_to_project(
                        &root.context("this document is in no project")?,
                        &entry,
                    ),
                    _ => word_file::add_to_personal(&entry),
                };
                spawn_blocking(add).await??;
                self.recheck();
                Ok(Value::Null)
            }
            WORD_LISTS => {
                let project =
                    self.root_of(argument(&arguments, 0)?).map(|root| root.join(PROJECT_WORDS));
                let shown =
                    |path: Option<PathBuf>| path.map(|path| path.to_string_lossy().into_owned());
                Ok(json!({ "project": shown(project), "personal": shown(personal_words()) }))
            }
            EXPLAIN => {
                let (uri, position): (Url, Position) =
                    (argument(&arguments, 0)?, argument(&arguments, 1)?);
                let report = self.report(&uri, false).await.context("the document is not open")?;
                let place = self
                    .editor()
                    .encoding
                    .bytes(&report.input.text, Range::new(position, position));
                let explain = move || {
                    let (format, profile) = report
                        .format
                        .zip(report.profile.as_ref())
                        .context("the document is not checked")?;
                    let tables = Document::new(&report.input.text, format, profile.rules.clone())
                        .explain(place);
                    Ok(json!(tables.first().map(ToString::to_string)))
                };
                spawn_blocking(explain).await?
            }
            _ => bail!("there is no command {command}"),
        }
    }
}
