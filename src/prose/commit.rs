//! Git commit messages.

use super::light::{self, Style};
use super::lines::{lines, range_of};
use super::passage::Prose;

/// Git leaves out this line and all that follows it.
const SCISSORS: &str = "------------------------ >8 ------------------------";

pub fn read(prose: &mut Prose) {
    let source = prose.source;
    let message = lines(source)
        .map(|(_, line)| line)
        .take_while(|line| !line.contains(SCISSORS) && !line.starts_with("diff --git "));
    let message: Vec<&str> = message
        .map(|line| if line.starts_with('#') || is_trailer(line) { &line[..0] } else { line })
        .collect();
    if let Some((subject, body)) = message.split_first() {
        prose.comments.push(0..range_of(message[message.len() - 1], source).end);
        light::read(prose, &[without_prefix(subject)], Style::Plain);
        light::read(prose, body, Style::Plain);
    }
}

/// `Signed-off-by: …` and its kind.
fn is_trailer(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(key, _)| key.contains('-') && !key.contains(' '))
}

/// A subject without the `fix(parser):` or `net/http:` before it.
fn without_prefix(subject: &str) -> &str {
    subject
        .split_once(": ")
        .filter(|(prefix, _)| !prefix.contains(' '))
        .map_or(subject, |parts| parts.1)
}
