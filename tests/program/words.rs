//! Word lists, as the quick fixes write them.

use crate::client::Client;
use crate::project::Project;

#[test]
fn an_added_word_clears_every_open_file_and_becomes_a_fix() {
    let project = Project::new(&[]);
    let mut client = Client::pushed_to(&project);
    let one = client.open("one.txt", "plaintext", "Ask the zorblax.");
    let other = client.open(
        "other.txt",
        "plaintext",
        "Zorblax is here, and the zorblax's friend is no zorblaxx.",
    );
    client.choose(&one, "zorblax", "my words");
    client.await_pushed(&one, &[]);
    client.await_pushed(&other, &["zorblaxx"]);
    assert_eq!(client.actions(&other, "zorblaxx")[0]["title"], "Change to \"zorblax\"");
    assert_eq!(
        std::fs::read_to_string(project.outside("config/acress/words.txt")).unwrap(),
        "zorblax\n"
    );
}

#[test]
fn a_real_word_is_dismissed_in_its_phrase_alone() {
    let project = Project::new(&[]);
    let mut client = Client::pulling(&project);
    let uri = client.open(
        "a.txt",
        "plaintext",
        "Read the value form the file. We received a letter form the bank last week.",
    );
    assert_eq!(client.flagged(&uri), ["form", "form"]);
    client.choose(&uri, "form", "project's words");
    assert_eq!(project.read(".acress-words.txt"), "value form the\n");
    assert_eq!(
        client
            .diagnostics(&uri)
            .iter()
            .map(|found| &found["range"]["start"]["character"])
            .collect::<Vec<_>>(),
        [51]
    );
}

#[cfg(unix)]
#[test]
fn a_personal_list_that_is_a_link_stays_one() {
    let project = Project::new(&[("../dotfiles/words", "# mine\n"), ("../config/acress/keep", "")]);
    std::os::unix::fs::symlink(
        project.outside("dotfiles/words"),
        project.outside("config/acress/words.txt"),
    )
    .unwrap();
    let mut client = Client::pulling(&project);
    let uri = client.open("a.txt", "plaintext", "Ask the zorblax.");
    client.choose(&uri, "zorblax", "my words");
    assert!(project.outside("config/acress/words.txt").is_symlink());
    assert_eq!(project.read("../dotfiles/words"), "# mine\nzorblax\n");
}

/// A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills
/// the server in the middle of the write.
#[cfg(target_os = "linux")]
#[test]
fn a_list_survives_a_full_disk_and_a_kill_in_mid_write() {
    let list = "# a comment that fills the list\n".repeat(200);
    for (limits, is_killed) in [("trap '' XFSZ; ulimit -f 2", false), ("ulimit -c 0 -f 2", true)] {
        let mut project = Project::new(&[(".acress-words.txt", &list)]);
        project.limits = Some(limits);
        let mut client = Client::pulling(&project);
        let uri = client.open("a.txt", "plaintext", "Ask the zorblax.");
        let id = client.ask("workspace/executeCommand", serde_json::json!({ "command": "acress.addToProjectWords", "arguments": ["zorblax", uri] }));
        if is_killed {
            let _open_input = client.server.stdin.take();
            assert_eq!(client.server.wait().unwrap().code(), None);
        } else {
            assert!(
                client.answer_to(id)["error"]["message"]
                    .as_str()
                    .unwrap()
                    .starts_with("cannot write")
            );
        }
        assert_eq!(project.read(".acress-words.txt"), list);
    }
}
