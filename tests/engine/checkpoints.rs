//! Saving a search and going on from it.

use std::fs;

use backtrack::{
    Checkpoint, CheckpointError, Deepening, Limits, Optimizer, PathLength, Search, Solver, from_fn,
};
use common::problems::{RandomTree, bits, numbers, recurse};
use common::scratch;
use proptest::prelude::*;

fn through_text(checkpoint: &Checkpoint) -> Checkpoint {
    let read: Checkpoint =
        serde_json::from_str(&serde_json::to_string(checkpoint).unwrap()).unwrap();
    assert_eq!(&read, checkpoint);
    read
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn stopping_at_every_node_gives_each_solution_once(seed in any::<u64>(), depth in 0..6_u32) {
        let tree = RandomTree::new(seed, u64::MAX, depth);
        let (plain, mut paths) = (recurse(&tree), Vec::new());
        let mut solver = Solver::new(tree.clone());
        loop {
            solver = Solver::resume(tree.clone(), "tree", &through_text(&solver.checkpoint("tree"))).unwrap();
            solver.set_limits(Limits::default().nodes(1));
            match solver.try_next() {
                Ok(Some(found)) => paths.push(found.path().to_vec()),
                Ok(None) => break,
                Err(_) => {}
            }
        }
        prop_assert_eq!((paths, solver.stats().nodes), (plain.paths, plain.nodes));
    }
}

fn stairs() -> impl Search<Choice = u32, Undo = u32> + Clone + Send {
    from_fn(0, |&n| (n + 1..=n + 2).filter(|&n| n <= 20), |&n| n == 20)
}

const COUNT_V1: &str = include_str!("../fixtures/count-v1.json");
const BEST_V1: &str = include_str!("../fixtures/best-v1.json");

#[test]
fn files_of_format_1_still_resume() {
    let mut solver = Solver::resume(stairs(), "20 stairs", &COUNT_V1.parse().unwrap()).unwrap();
    assert_eq!(solver.stats().nodes, 10_000);
    assert_eq!(
        (solver.try_sum(|_| 3), solver.try_count()),
        (Ok(3 * 10_946), Ok(10_946))
    );

    let mut optimizer = Optimizer::resume(
        PathLength::new(stairs()),
        "20 stairs",
        &BEST_V1.parse().unwrap(),
    )
    .unwrap();
    assert!(optimizer.best().is_some_and(|best| *best.cost() > 10));
    assert_eq!(optimizer.try_best().unwrap().unwrap().cost(), &10);
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..COUNT_V1.len() {
        let error = COUNT_V1[..length].parse::<Checkpoint>().unwrap_err();
        assert!(
            matches!(error, CheckpointError::CutShort),
            "{length}: {error}"
        );
    }
}

#[test]
fn a_file_with_any_byte_altered_is_refused() {
    for text in [COUNT_V1, BEST_V1] {
        for (place, flip) in (0..text.len()).flat_map(|place| [(place, 1), (place, 2), (place, 16)])
        {
            let mut bytes = text.as_bytes().to_vec();
            bytes[place] ^= flip;
            assert!(
                String::from_utf8_lossy(&bytes)
                    .parse::<Checkpoint>()
                    .is_err(),
                "{place} {flip}"
            );
        }
    }
    let altered = COUNT_V1.replace("10000", "10001").parse::<Checkpoint>();
    assert!(matches!(altered, Err(CheckpointError::Altered)));
}

#[test]
fn spacing_line_ends_and_a_byte_order_mark_do_not_matter() {
    for text in [COUNT_V1, BEST_V1] {
        let respaced = format!("\u{feff}{}\r\n", text.replace(',', ",\r\n  "));
        assert_eq!(respaced.parse::<Checkpoint>().unwrap().to_string(), text);
    }
}

#[test]
fn a_newer_version_is_named_whatever_it_holds() {
    let error = r#"{"backtrack_checkpoint": 2, "other": []}"#.parse::<Checkpoint>().unwrap_err();
    assert!(matches!(error, CheckpointError::NewerVersion(2)));
    for text in ["92", "{}", "[".repeat(100_000).as_str()] {
        assert!(matches!(
            text.parse::<Checkpoint>(),
            Err(CheckpointError::Malformed(_))
        ));
    }
}

#[test]
fn impossible_contents_are_refused_even_with_the_right_checksum() {
    let with = |tasks: &str, nodes: u64| {
        let body = format!(
            r#"{{"name":"","question":"solutions","shard":"0/1","share":"1","nodes":{nodes},"solutions":0,"max_depth":0,"sum":"0","tasks":[{tasks}]}}"#
        );
        let sum = body.bytes().fold(0xcbf29ce484222325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3)
        });
        format!(r#"{{"backtrack_checkpoint":1,"checksum":"{sum:016x}","search":{body}}}"#)
            .parse::<Checkpoint>()
    };
    let task = |levels| format!(r#"{{"unvisited":true,"levels":[{levels}]}}"#);
    let whole = task("[0,null,0]");
    assert_eq!(
        Solver::resume(bits(), "", &with(&whole, 0).unwrap())
            .unwrap()
            .try_count(),
        Ok(1 << 16)
    );
    for tasks in [
        task(""),
        task("[0,1,2],[0,null,0]"),
        task("[2,1,2]"),
        format!("{whole},{whole}"),
    ] {
        assert!(
            matches!(with(&tasks, 0), Err(CheckpointError::Malformed(_))),
            "{tasks}"
        );
    }
    assert!(matches!(
        with(&whole, u64::MAX),
        Err(CheckpointError::Malformed(_))
    ));
}

#[test]
fn another_name_question_or_problem_is_refused() {
    let (count, best) = (COUNT_V1.parse().unwrap(), BEST_V1.parse().unwrap());
    let error = Solver::resume(stairs(), "21 stairs", &count).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the checkpoint is for "20 stairs", not "21 stairs""#
    );
    assert!(matches!(
        Solver::resume(stairs(), "20 stairs", &best),
        Err(CheckpointError::OtherQuestion)
    ));
    assert!(matches!(
        Optimizer::resume(PathLength::new(stairs()), "20 stairs", &count),
        Err(CheckpointError::OtherQuestion)
    ));

    let three_ways = numbers(0, |&n| n + 1..n + 4, |&n| n > 100);
    let too_short = numbers(0, |&n| n + 1..n + 3, |&n| n > 2);
    for mut other in [three_ways, too_short] {
        assert!(matches!(
            Solver::resume(&mut other, "20 stairs", &count),
            Err(CheckpointError::OtherProblem)
        ));
        assert_eq!(*other.value(), 0);
    }
}

#[test]
fn a_finished_search_is_no_answer_for_another_size() {
    let digits = |base| from_fn(1, move |&n| n * base..(n + 1) * base, |&n| n >= 100_000_u64);
    let stored = include_str!("../fixtures/finished-v1.json")
        .parse()
        .unwrap();
    let counts: [fn(&mut Solver<_>) -> _; 2] = [Solver::try_count, Solver::par_count];
    let written = counts.map(|count| {
        let mut solver = Solver::new(digits(7));
        assert_eq!(common::pool(2).install(|| count(&mut solver)), Ok(117_649));
        through_text(&solver.checkpoint("digits"))
    });
    for finished in written.into_iter().chain([stored]) {
        let resume = |base| Solver::resume(digits(base), "digits", &finished);
        assert_eq!(resume(7).unwrap().try_count(), Ok(117_649));
        assert!(matches!(resume(8), Err(CheckpointError::OtherProblem)));
    }
}

#[test]
fn saving_replaces_the_file_and_leaves_nothing_else() {
    let folder = scratch("checkpoint");
    let path = folder.join("search.json");
    assert!(Checkpoint::load(&path).unwrap().is_none());
    for name in ["first", "a \"second\"\nname"] {
        Solver::new(bits()).checkpoint(name).save(&path).unwrap();
        assert_eq!(Checkpoint::load(&path).unwrap().unwrap().name(), name);
    }
    let checkpoint = Solver::new(bits()).checkpoint("bits");
    for bad in [folder.clone(), folder.join("missing/search.json")] {
        assert!(matches!(
            checkpoint.save(bad),
            Err(CheckpointError::Io { .. })
        ));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_modes_are_kept_and_pipes_are_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, checkpoint) = (
        scratch("checkpoint-links"),
        Solver::new(bits()).checkpoint("bits"),
    );
    let [link, middle, target, circle, pipe] =
        ["link", "inner/middle", "target", "circle", "pipe"].map(|name| folder.join(name));
    fs::create_dir(folder.join("inner")).unwrap();
    symlink("inner/middle", &link).unwrap();
    symlink("../target", &middle).unwrap();
    assert!(Checkpoint::load(&link).unwrap().is_none());
    checkpoint.save(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    checkpoint.save(&link).unwrap();
    assert!(link.is_symlink() && middle.is_symlink());
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert_eq!(
        Checkpoint::load(&target).unwrap().as_ref(),
        Some(&checkpoint)
    );

    symlink("circle", &circle).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    for refused in [circle, pipe] {
        assert!(matches!(
            Checkpoint::load(&refused),
            Err(CheckpointError::Io { .. })
        ));
        assert!(matches!(
            checkpoint.save(&refused),
            Err(CheckpointError::Io { .. })
        ));
    }
}

#[test]
fn a_deepening_checkpoint_serves_only_deepening_on_its_own_problem() {
    let saved: Checkpoint = include_str!("../fixtures/cheapest-v1.json")
        .parse()
        .unwrap();
    let problem = || PathLength::new(stairs());
    let mut deepening = Deepening::resume(problem(), "20 stairs", &saved).unwrap();
    let mut lengths = Vec::new();
    while let Some(found) = deepening.try_next().unwrap() {
        lengths.push(found.path().len());
    }
    // It had given the one way of 10 steps, and 4 of the 55 of 11.
    assert_eq!(
        (lengths.len(), lengths[50], lengths[51]),
        (10_946 - 5, 11, 12)
    );
    assert_eq!(deepening.stats().solutions, 10_946);

    let other_question = |error| matches!(error, CheckpointError::OtherQuestion);
    assert!(other_question(
        Solver::resume(problem(), "20 stairs", &saved).unwrap_err()
    ));
    assert!(other_question(
        Optimizer::resume(problem(), "20 stairs", &saved).unwrap_err()
    ));
    assert!(other_question(
        Deepening::resume(problem(), "20 stairs", &BEST_V1.parse().unwrap()).unwrap_err()
    ));
    let three_ways = PathLength::new(numbers(0, |&n| n + 1..n + 4, |&n| n > 100));
    assert!(matches!(
        Deepening::resume(three_ways, "20 stairs", &saved),
        Err(CheckpointError::OtherProblem)
    ));
}
