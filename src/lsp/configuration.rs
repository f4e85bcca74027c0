//! The settings that the editor gives, at the start and when it is asked.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use tower_lsp::lsp_types::{ConfigurationItem, MessageType, Url};

use super::session::{Session, lock};
use crate::workspace::Settings;

/// A final answer waits this long for settings that have been asked for, and no longer.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Given {
    pub options: Value,
    pub section: Value,
    /// Each with its own section, if the editor has been asked for that.
    pub folders: Vec<(Url, Option<Value>)>,
    last_good: (Settings, Vec<(PathBuf, Option<Settings>)>),
    last_error: Option<String>,
    questions: u64,
}

#[derive(Default)]
pub struct Configuration {
    pub given: Mutex<Given>,
    /// Until when an answer is worth waiting for.
    awaited: watch::Sender<Option<Instant>>,
}

impl Configuration {
    pub async fn settled(&self) {
        let mut awaited = self.awaited.subscribe();
        let deadline = *awaited.borrow();
        if let Some(deadline) = deadline {
            _ = timeout_at(deadline, awaited.wait_for(Option::is_none)).await;
        }
    }
}

impl Session {
    /// Changes what the editor has given, and applies it. Bad settings leave the last good ones.
    pub fn reconfigure(&self, change: impl FnOnce(&mut Given)) {
        let mut given = lock(&self.configuration.given);
        change(&mut given);
        let mut error = None;
        let mut parse = |section: &Value| {
            Settings::from_json([&given.options, section]).map_err(|why| error = Some(why)).ok()
        };
        let settings = parse(&given.section).unwrap_or_else(|| given.last_good.0.clone());
        let folder = |(uri, section): &(Url, Option<Value>)| {
            let root = uri.to_file_path().ok()?;
            let last_good = || given.last_good.1.iter().find(|folder| folder.0 == root)?.1.clone();
            let own = section
                .as_ref()
                .and_then(|section| parse(section).or_else(last_good))
                .filter(|own| *own != settings);
            Some((root, own))
        };
        let folders: Vec<_> = given.folders.iter().filter_map(folder).collect();
        if let Some(why) = error.as_ref().filter(|_| error != given.last_error) {
            self.tell(MessageType::ERROR, format!("in the editor's settings: {why}"));
        }
        given.last_error = error;
        if (&settings, &folders) != (&given.last_good.0, &given.last_good.1) {
            lock(&self.workspace).configure(settings.clone(), folders.clone());
            given.last_good = (settings, folders);
            self.recheck();
        }
    }

    /// Asks from a task of its own, so that a slow answer holds nothing up.
    pub fn ask_for_settings(self: &Arc<Self>) {
        if !self.editor().has_configuration {
            return;
        }
        let (question, folders): (u64, Vec<Url>) = {
            let mut given = lock(&self.configuration.given);
            given.questions += 1;
            (given.questions, given.folders.iter().map(|(uri, _)| uri.clone()).collect())
        };
        self.configuration.awaited.send_replace(Some(Instant::now() + PATIENCE));
        let session = self.clone();
        tokio::spawn(async move {
            let scopes = [None].into_iter().chain(folders.into_iter().map(Some));
            let items = scopes
                .map(|scope_uri| ConfigurationItem {
                    scope_uri,
                    section: Some("acress".to_owned()),
                })
                .collect();
            let mut answers =
                session.client.configuration(items).await.unwrap_or_default().into_iter();
            session.reconfigure(|given| {
                if given.questions == question {
                    given.section = answers.next().unwrap_or_else(|| given.section.clone());
                    given.folders.iter_mut().for_each(|(_, section)| *section = answers.next());
                    session.configuration.awaited.send_replace(None);
                }
            });
        });
    }
}
