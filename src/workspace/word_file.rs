//! A word list on disk: one entry on each line, and comments after `#`.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::location::{PROJECT_WORDS, personal_words};
use super::source_file::{SourceFile, write_atomically};

const MAX_ENTRY_BYTES: usize = 1024;

pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .filter_map(|line| line.split(" #").next())
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// A project comes from strangers, so its list may be a link only to a word list inside it.
pub fn add_to_project(root: &Path, entry: &str) -> Result<()> {
    let path = root.join(PROJECT_WORDS);
    if path.is_symlink() {
        let (target, root) =
            (dunce::canonicalize(&path).unwrap_or_default(), dunce::canonicalize(root)?);
        let is_inside = target
            .strip_prefix(root)
            .is_ok_and(|rest| rest.components().all(|part| part.as_os_str() != ".git"));
        ensure!(
            is_inside,
            "{} is a link that leads out of the project, so nothing was written",
            path.display()
        );
    }
    add(&path, entry)
}

pub fn add_to_personal(entry: &str) -> Result<()> {
    let path = personal_words().context("there is no home folder to keep your words in")?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    add(&path, entry)
}

fn add(path: &Path, entry: &str) -> Result<()> {
    let is_one_entry = entries(entry).eq([entry])
        && !entry.contains(char::is_control)
        && entry.len() <= MAX_ENTRY_BYTES;
    ensure!(is_one_entry, "{entry:?} cannot be an entry of a word list");
    let lock = lock(path).with_context(|| format!("cannot write {}", path.display()))?;
    let file = SourceFile::from_reader(lock.as_file())
        .with_context(|| format!("cannot read {}", path.display()))?;
    if entries(&file.text).any(|old| old == entry) {
        return Ok(());
    }
    let ending =
        ["\r\n", "\n", "\r"].into_iter().find(|ending| file.text.contains(ending)).unwrap_or("\n");
    let is_ended = file.text.is_empty() || file.text.ends_with(['\n', '\r']);
    let (end, addition) =
        (file.text.len(), [if is_ended { "" } else { ending }, entry, ending].concat());
    write_atomically(path, &file.edited([(end..end, addition.as_str())]))
}

/// Each write puts a new file in the list's place, so a lock that was waited for may be on one
/// that is gone.
fn lock(path: &Path) -> Result<Handle> {
    loop {
        ensure!(path.is_file() || !path.exists(), "it is not a file");
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        let handle = Handle::from_file(file)?;
        if Handle::from_path(path).is_ok_and(|current| current == handle) {
            return Ok(handle);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_keeps_its_comments_order_and_line_ends() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(PROJECT_WORDS);
        fs::write(&path, "\u{feff}# ours\r\nzeta # last\r\n\r\nalpha").unwrap();
        for word in ["beta", "zeta"] {
            add_to_project(folder.path(), word).unwrap();
        }
        assert_eq!(
            fs::read_to_string(&path).unwrap(),
            "\u{feff}# ours\r\nzeta # last\r\n\r\nalpha\r\nbeta\r\n"
        );
        assert!(add_to_project(folder.path(), "two\nlines").is_err());
    }

    #[test]
    fn writers_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        std::thread::scope(|scope| {
            for writer in 0..8 {
                scope.spawn(move || {
                    (0..10).for_each(|word| {
                        add_to_project(root, &format!("w{writer}x{word}")).unwrap()
                    })
                });
            }
        });
        assert_eq!(entries(&fs::read_to_string(root.join(PROJECT_WORDS)).unwrap()).count(), 80);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_out_of_the_project_is_not_followed() {
        let (project, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let target = elsewhere.path().join("notes");
        std::os::unix::fs::symlink(&target, project.path().join(PROJECT_WORDS)).unwrap();
        assert!(add_to_project(project.path(), "word").is_err());
        assert!(!target.exists());
        fs::write(&target, "mine\n").unwrap();
        assert!(add_to_project(project.path(), "word").is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "mine\n");
    }
}
