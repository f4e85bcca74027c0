//! Notices changed settings and word lists without polling, since some editors watch no files.
//! Every edit looks at them too, so a folder that cannot be watched only delays the news.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::runtime::Handle;
use tower_lsp::lsp_types::Url;

use super::analysis::path_of;
use super::session::{Session, lock};
use crate::workspace::{Profile, is_project_file};

/// A save is several events, and the file is whole only after the last.
const SETTLING: Duration = Duration::from_millis(40);
const MAX_FOLDERS: usize = 1024;

#[derive(Default)]
pub struct Watcher {
    folders: Mutex<Option<(RecommendedWatcher, HashSet<PathBuf>)>>,
    /// The files that matter, and the folders whose arrival would bring one.
    awaited: Mutex<HashSet<PathBuf>>,
    is_due: AtomicBool,
}

impl Watcher {
    pub fn forget(self: &Arc<Self>) {
        let watcher = self.clone();
        tokio::task::spawn_blocking(move || {
            let mut folders = lock(&watcher.folders);
            if folders.as_ref().is_some_and(|(_, watched)| watched.len() >= MAX_FOLDERS / 2) {
                *folders = None;
                lock(&watcher.awaited).clear();
            }
        });
    }
}

impl Session {
    pub fn watch(self: &Arc<Self>, uri: &Url, profile: Arc<Profile>) {
        let (session, uri) = (self.clone(), uri.clone());
        let watch = move || {
            let path = path_of(&uri);
            session.watch_now(path.as_deref(), &profile);
            // A file may have changed before the watch began.
            let now = lock(&session.workspace).profile(path.as_deref().and_then(Path::parent));
            if !Arc::ptr_eq(&now, &profile) {
                session.recheck_one(&uri);
            }
        };
        tokio::spawn(async {
            // The first answers come first.
            tokio::time::sleep(SETTLING).await;
            tokio::task::spawn_blocking(watch);
        });
    }

    fn watch_now(self: &Arc<Self>, path: Option<&Path>, profile: &Profile) {
        let targets = profile.files().filter_map(|file| dunce::canonicalize(file).ok());
        let files: Vec<PathBuf> = profile.files().map(Path::to_owned).chain(targets).collect();
        // For a file that is not there, the first missing folder on the way to it.
        let steps = files.iter().filter_map(|file| {
            file.ancestors().find(|step| step.parent().is_some_and(Path::is_dir))
        });
        let steps: Vec<&Path> = steps.collect();
        lock(&self.watcher.awaited).extend(steps.iter().map(|&step| step.to_owned()));
        let above = path.into_iter().flat_map(|path| path.ancestors().skip(1));
        let inside = above.enumerate().take_while(|(depth, folder)| {
            *depth == 0 || profile.root.as_ref().is_some_and(|root| folder.starts_with(root))
        });
        let own = files.iter().map(PathBuf::as_path).filter(|file| file.is_dir());
        let wanted = steps
            .iter()
            .filter_map(|step| step.parent())
            .chain(own)
            .chain(inside.map(|(_, folder)| folder))
            .chain(profile.root.as_deref());

        let mut folders = lock(&self.watcher.folders);
        if folders.is_none() {
            let (session, runtime) = (Arc::downgrade(self), Handle::current());
            let handler = move |event: notify::Result<Event>| {
                if let (Some(session), Ok(event)) = (session.upgrade(), event) {
                    session.notice(&event, &runtime);
                }
            };
            // Reading a file must not wake the server.
            let config = Config::default().with_event_kinds(EventKindMask::CORE);
            *folders = RecommendedWatcher::new(handler, config)
                .ok()
                .map(|watcher| (watcher, HashSet::new()));
        }
        let Some((watcher, watched)) = folders.as_mut() else { return };
        for folder in wanted {
            if !watched.contains(folder)
                && watched.len() < MAX_FOLDERS
                && watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
            {
                watched.insert(folder.to_owned());
            }
        }
    }

    fn notice(self: Arc<Self>, event: &Event, runtime: &Handle) {
        let is_awaited = |path: &Path| lock(&self.watcher.awaited).contains(path);
        let matters = |path: &PathBuf| {
            is_project_file(path) || is_awaited(path) || path.parent().is_some_and(is_awaited)
        };
        if event.paths.iter().any(matters) && !self.watcher.is_due.swap(true, Relaxed) {
            runtime.spawn(async move {
                tokio::time::sleep(SETTLING).await;
                self.watcher.is_due.store(false, Relaxed);
                self.recheck();
            });
        }
    }
}
