//! Training a model of one's own.

use crate::project::Project;

const PARTS: [&str; 4] = ["lexicon", "channel", "confusions", "trigram"];

fn trained(output: &[&str]) -> Project {
    let text =
        "The zorblax reads the file.\nA zorblax keeps the value.\nThe value is in the file.\n"
            .repeat(20);
    let project = Project::new(&[
        ("text", &text),
        ("words", "the\na\nis\nin\n"),
        ("typos", "teh\tthe\nvaleu\tvalue\n"),
    ]);
    for folder in output {
        assert_eq!(
            project
                .run(&[
                    "model", "train", "text", "--words", "words", "--typos", "typos", "--output",
                    folder
                ])
                .code,
            0
        );
    }
    project
}

#[test]
fn training_gives_the_same_bytes_and_a_model_that_checks() {
    let project = trained(&["one", "two"]);
    for part in PARTS {
        let [one, two] = ["one", "two"]
            .map(|folder| std::fs::read(project.path(&format!("{folder}/{part}.bin"))).unwrap());
        assert!(one == two, "{part}");
    }
    project.write("a.md", "The zorblax reads the valeu.");
    assert_eq!(project.flagged(&["a.md"]), ["zorblax", "valeu"]);
    project.write("acress.toml", "model = 'one'");
    assert_eq!(project.flagged(&["a.md"]), ["valeu"]);
}

#[test]
fn a_longer_history_predicts_better() {
    let project = Project::new(&[(
        "text",
        "It is one of the most important things that we have to do in the United States.\n",
    )]);
    let stdout = project.run(&["model", "eval", "text"]).stdout;
    let row = |line: &str| {
        line.split_whitespace().skip(1).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>()
    };
    let rows: Vec<Vec<f64>> = stdout.lines().skip(2).map(row).collect();
    assert!(rows[0][0] > rows[1][0] && rows[1][0] > rows[2][0], "{stdout}");
    assert!(rows.iter().all(|row| (row[0].exp2() / row[1] - 1.0).abs() < 0.01), "{stdout}");
}

#[test]
fn a_damaged_newer_or_missing_part_gets_a_clear_error() {
    let project = trained(&["own"]);
    project.write("acress.toml", "model = 'own'");
    let whole = std::fs::read(project.path("own/trigram.bin")).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    for (content, cause) in [
        (changed(200), "checksum"),
        (changed(8), "upgrade Acress"),
        (whole[..20].to_vec(), "cut short"),
        (Vec::new(), "not an Acress model"),
    ] {
        project.write("own/trigram.bin", content);
        let output = project.run(&["check"]);
        assert!(
            output.code == 2
                && output.stderr.contains("trigram.bin")
                && output.stderr.contains(cause),
            "{output:?}"
        );
    }
}
