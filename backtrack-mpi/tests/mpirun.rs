//! The examples under `mpirun`, on this machine alone. `cargo test` builds them first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

fn program(example: &str) -> PathBuf {
    std::env::current_exe()
        .unwrap()
        .parent()
        .unwrap()
        .with_file_name("examples")
        .join(example)
}

fn mpirun(ranks: u32, example: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new("mpirun");
    command.args([
        "-hosts",
        "127.0.0.1",
        "-localhost",
        "127.0.0.1",
        "-n",
        &ranks.to_string(),
    ]);
    command
        .arg(program(example))
        .args(arguments)
        .env("UCX_TLS", "sm,self")
        .stdin(Stdio::null());
    command
}

/// What was printed: the answer, or the error.
fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

fn journal(name: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path.to_str().unwrap().to_owned()
}

/// All on one street, so the shortest route goes to the nearer end, 2, and then to the other, 30.
const TOWNS: [&str; 9] = [
    "7,0", "21,0", "4,0", "30,0", "9,0", "2,0", "15,0", "26,0", "11,0",
];

#[test]
fn one_two_and_four_ranks_agree_with_the_known_answers() {
    for ranks in [1, 2, 4] {
        assert_eq!(
            outcome(&mut mpirun(
                ranks,
                "cluster_queens",
                &["13", "--shards", "9"]
            )),
            Ok("73712\n".into())
        );
        assert_eq!(
            outcome(mpirun(ranks, "cluster_route", &TOWNS).args(["--count", "--shards", "3"])),
            Ok("40320\n".into())
        );
        assert!(
            outcome(mpirun(ranks, "cluster_route", &TOWNS).args(["--shards", "9"]))
                .unwrap()
                .starts_with("33\n[")
        );
    }
    assert_eq!(
        outcome(&mut mpirun(2, "cluster_route", &["1,1"])),
        Ok("0\n[]\n".into())
    );
}

#[test]
fn a_killed_job_goes_on_with_another_number_of_ranks() {
    let file = journal("killed");
    let arguments = ["18", "--journal", &file];
    let records = || fs::read_to_string(&file).unwrap_or_default();
    let mut job = mpirun(2, "cluster_queens", &arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while records().lines().count() < 4 {
        assert!(job.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(2));
    }
    // The journal's path is on the command line of this job's processes, and of no others.
    assert!(
        Command::new("pkill")
            .args(["-KILL", "-f", &file])
            .status()
            .unwrap()
            .success()
    );
    job.wait().unwrap();
    sleep(Duration::from_millis(200));
    let before = records();
    assert!(before.lines().count() < 1 + 64);

    fs::write(&file, format!("{before}0123abcd [63,99")).unwrap();
    assert_eq!(
        outcome(&mut mpirun(4, "cluster_queens", &arguments)),
        Ok("666090624\n".into())
    );
    assert!(
        records().starts_with(&before) && records().lines().count() == 1 + 64,
        "no shard is done twice"
    );
}

#[test]
fn journals_of_format_1_are_finished() {
    let file = journal("format-1");
    fs::write(&file, include_str!("fixtures/count-v1.journal")).unwrap();
    assert_eq!(
        outcome(&mut mpirun(
            2,
            "cluster_queens",
            &["12", "--method", "halves-1", "--journal", &file]
        )),
        Ok("14200\n".into())
    );
    fs::write(&file, include_str!("fixtures/best-v1.journal")).unwrap();
    assert!(
        outcome(mpirun(2, "cluster_route", &TOWNS).args(["--journal", &file]))
            .unwrap()
            .starts_with("33\n")
    );
}

#[test]
fn a_bad_journal_is_refused_by_every_rank_and_left_alone() {
    let (file, good) = (journal("bad"), include_str!("fixtures/count-v1.journal"));
    let newer = r#"{"backtrack_journal":2}"#;
    for (contents, cause) in [
        (good.replacen("[1,", "[3,", 1), "line 3"),
        ("a shopping list".to_owned(), "line 1"),
        (
            format!("{:08x} {newer}\n", crc32fast::hash(newer.as_bytes())),
            "version 2",
        ),
        (
            include_str!("fixtures/best-v1.journal").to_owned(),
            "the best of",
        ),
    ] {
        fs::write(&file, &contents).unwrap();
        let error = outcome(&mut mpirun(
            2,
            "cluster_queens",
            &["12", "--journal", &file],
        ))
        .unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    assert!(
        outcome(&mut mpirun(2, "cluster_queens", &["12", "--shards", "0"]))
            .unwrap_err()
            .contains("not 0")
    );
}

#[test]
fn ranks_that_disagree_on_the_problem_get_no_answer() {
    let mut command = mpirun(1, "cluster_queens", &["8"]);
    command
        .args([":", "-n", "1"])
        .arg(program("cluster_queens"))
        .arg("9");
    assert!(outcome(&mut command).unwrap_err().contains("9 queens"));
}
