//! `model install` against a hub of the test's own, and checks with a transformer that is broken.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::client::Client;
use crate::project::{Project, finish};

#[test]
fn a_download_that_is_wrong_or_cut_short_installs_nothing() {
    for (response, cause) in [
        ("Content-Length: 2\r\n\r\n{}", "wrong checksum"),
        ("Content-Length: 480\r\n\r\n{", "cannot download config.json"),
    ] {
        let (project, hub) = (Project::new(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
        let mut command = project.command(&["model", "install"]);
        command
            .env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap()))
            .env("HF_TOKEN", "secret")
            .env("NO_PROXY", "*");
        let request = std::thread::spawn(move || {
            let (mut stream, _) = hub.accept().unwrap();
            let request: Vec<String> = BufReader::new(&stream)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            write!(stream, "HTTP/1.1 200 OK\r\n{response}").unwrap();
            request.join("\n")
        });
        let output = finish(command.env_remove("HF_HUB_OFFLINE"), "");
        assert!(output.code == 2 && output.stderr.contains(cause), "{output:?}");
        let (request, model) =
            (request.join().unwrap(), &acress::workspace::catalogue::CATALOGUE[0]);
        assert!(
            request.contains(&format!("/{}/resolve/{}/config.json", model.name, model.revision))
                && request.contains("Bearer secret"),
            "{request}"
        );
        assert_eq!(project.outside("cache/acress").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn offline_mode_refuses_to_download() {
    let project = Project::new(&[]);
    let output = finish(project.command(&["model", "install"]).env("HF_HUB_OFFLINE", "1"), "");
    assert!(output.code == 2 && output.stderr.contains("HF_HUB_OFFLINE"), "{output:?}");
}

#[test]
fn a_setting_never_starts_a_download() {
    let project =
        Project::new(&[("acress.toml", "transformer = 'gpt2'"), ("a.md", "It was written be me.")]);
    let output = project.run(&["check"]);
    assert!(
        output.code == 1 && output.stderr.contains("`acress model install gpt2` installs it"),
        "{output:?}"
    );
    assert!(!project.outside("cache").exists());
}

#[test]
fn a_damaged_model_is_reported_once_and_can_be_removed() {
    let config = r#"{"model_type": "gpt2", "bos_token_id": 0, "eos_token_id": 0, "n_head": 1, "n_layer": 1}"#;
    let project = Project::new(&[("../cache/acress/gpt2/config.json", config)]);
    let mut client = Client::pulling(&project);
    for name in ["a.txt", "b.txt"] {
        let uri = client.open(name, "plaintext", "It was written be me.");
        assert_eq!(client.flagged(&uri), ["be"]);
    }
    assert!(client.message().contains("config.json has the wrong checksum"));
    assert!(client.unread.is_empty());
    assert!(
        project
            .run(&["model", "list"])
            .stdout
            .lines()
            .any(|line| line.contains("gpt2") && line.ends_with("installed"))
    );
    assert_eq!(project.run(&["model", "remove", "gpt2"]).code, 0);
    assert!(!project.run(&["model", "list"]).stdout.contains("installed"));
}
