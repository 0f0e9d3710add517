//! Exact cover: faulty models, Knuth's format, and `exact_cover`.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{fs, iter};

use backtrack::Search;
use backtrack::cover::{Backend, Model, listed_cost};
use common::{answer, data, example_path, file, refusal, run, table};

/// Langford pairs, where a pairing and its reversal both count.
fn langford(pairs: usize) -> String {
    let items = (1..=pairs)
        .map(|pair| format!("d{pair} "))
        .chain((0..2 * pairs).map(|slot| format!("s{slot} ")));
    let mut text = items.collect::<String>() + "\n";
    for pair in 1..=pairs {
        for slot in 0..2 * pairs - pair - 1 {
            writeln!(text, "d{pair} s{slot} s{}", slot + pair + 1).unwrap();
        }
    }
    text
}

#[test]
fn a_fault_in_a_model_is_named_and_changes_nothing() {
    let mut model = Model::new();
    model.primary('a').unwrap();
    model.secondary('x').unwrap();
    model.option(0, ['a']).unwrap();
    let before = model.clone().build().fingerprint();
    let (lower, upper) = (3, 2);
    let faults = [
        (model.primary('x'), "the item 'x' is declared twice"),
        (model.secondary('a'), "the item 'a' is declared twice"),
        (
            model.primary_times('b', lower..=upper),
            "the item 'b' cannot be used at least 3 and at most 2 times",
        ),
        (
            model.option(1, ['a', 'b']),
            "option 1 uses the item 'b', which is not declared",
        ),
        (
            model.option(1, iter::repeat('a')),
            "option 1 lists the item 'a' twice",
        ),
        (
            model.colored_option(1, ['a', 'x'], [('x', true)]),
            "option 1 lists the item 'x' twice",
        ),
        (
            model.colored_option(1, [], [('a', true)]),
            "option 1 colours the item 'a', but only secondary items have colours",
        ),
        (
            model.colored_option(1, ['a'], [('x', -1)]),
            "option 1 gives the item 'x' a colour below 0 or above 4294967295",
        ),
        (model.option(1, ['x']), "option 1 uses no primary item"),
        (model.option(1, []), "option 1 uses no primary item"),
    ];
    for (outcome, fault) in faults {
        assert_eq!(outcome.unwrap_err().to_string(), fault);
    }
    let cover = model.build();
    assert_eq!(cover.fingerprint(), before);
    let mut advanced = cover.clone();
    advanced.apply(&cover.choices().into_iter().next().unwrap());
    let changed = [
        advanced,
        cover.clone().stepwise(),
        cover.clone().force(|_| true),
        cover.clone().forbid(|_| true),
    ];
    assert!(changed.iter().all(|cover| cover.fingerprint() != before));
    assert!(cover.covers().eq([[0]]));
    assert!(Model::<(), ()>::new().build().covers().eq([[]]));
}

#[test]
fn a_choice_from_elsewhere_does_not_panic() {
    let cover = |text| Model::parse(text).unwrap().0.build();
    let foreign = Vec::from_iter(cover("a\na\na\na").choices());
    let mut small = cover("a b\na\nb");
    for choice in foreign.iter().chain(&foreign) {
        small.apply(choice);
    }
    for choice in foreign.iter().cycle().take(8) {
        small.undo(choice, ());
    }
    assert_eq!(small.covers().count(), 1);
}

#[test]
fn knuths_format_is_read_as_people_save_it() {
    let count = |text: &str| Model::parse(text).unwrap().0.build().covers().count();
    for (text, solutions) in [
        ("a |\na\na", 2),
        ("a b", 0),
        ("0:1|a", 1),
        ("2|a 0:1|b\na\na\na b\na b", 5),
        ("0|a b\na b\nb", 1),
        ("a b |x\na x |3\nb x\nb |1 |-2", 1),
        ("a b| x\na x\nb x\nb", 1),
        ("a b | x\na x\nb x\na x:red\nb x:red\nb x:rose", 1),
    ] {
        let saved = format!(
            "\u{feff}| 2 items\n\n  | more\n\t{} \n\n",
            text.replace(' ', " \u{a0}\t")
        );
        for text in [
            text,
            &saved,
            &saved.replace('\n', "\r\n"),
            &saved.replace('\n', "\r"),
        ] {
            assert_eq!(count(text), solutions, "{text:?}");
        }
    }
}

#[test]
fn a_fault_in_a_file_is_named_with_its_line() {
    for (text, fault) in [
        ("| nothing\n", "there is no line of items"),
        ("\na | b | c", "line 2: a second `|`"),
        ("a a", r#"line 1: the item "a" is declared twice"#),
        (
            "3:2|a",
            r#"line 1: the item "a" cannot be used at least 3 and at most 2 times"#,
        ),
        ("a | 2|b", r#"line 1: "2|b" is not an item"#),
        ("a:b", r#"line 1: "a:b" is not an item"#),
        ("a 1:|b", r#"line 1: "1:|b" is not an item"#),
        ("99999999999|a", "is not an item"),
        (
            "a\r\n\r\na b",
            r#"line 3: option 0 uses the item "b", which is not declared"#,
        ),
        ("a\na\na a", r#"line 3: option 1 lists the item "a" twice"#),
        ("a\na:red", "line 2: option 0 colours the item"),
        ("2| a", r#"line 1: "2|" is not an item"#),
        ("a\na |1.5", r#"line 2: "|1.5" is not a cost"#),
        ("a\na | 15", r#"line 2: "|" is not a cost"#),
        ("a\na |9223372036854775807 |1", r#""|1" is not a cost"#),
        ("a | x\na x:", r#"line 2: "x:" has no colour"#),
    ] {
        let message = Model::parse(text).unwrap_err().to_string();
        assert!(message.contains(fault), "{text:?}: {message}");
    }
    let long = format!("a\n{}", "b".repeat(10_000));
    assert!(refusal("exact_cover", &[&file("cover-fault", &long)]).len() < 200);
}

#[test]
fn exact_cover_lists_and_warns() {
    let model = file("cover-list", "a b | x\nx\nb\t x:1\na x:1\na b\n");
    let ran = run("exact_cover", &[&model]);
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (0, "b x:1\na x:1\n\na b\n\n2 solutions\n")
    );
    assert_eq!(
        ran.err,
        "warning: line 2: the option has no primary item, so it is left out\n"
    );
    let ran = run("exact_cover", &[&model, "--limit", "1"]);
    assert!(ran.out.ends_with("\n1 solution\n") && ran.err.contains("there may be more"));
}

#[test]
fn exact_cover_counts_the_same_in_every_way() {
    let model = file("cover-count", langford(8));
    let count = |flags: &[&str]| answer("exact_cover", &[&[&*model, "--count"], flags].concat());
    for flags in [&["--threads", "1"][..], &["--threads", "3"], &["--memo"]] {
        assert_eq!(count(flags), "300\n");
    }
    for backend in Backend::available() {
        assert_eq!(count(&["--backend", &backend.to_string()]), "300\n");
    }
    assert!(refusal("exact_cover", &[&model, "--backend", "fast"]).contains("portable"));
    assert!(count(&["--estimate"]).starts_with("nodes: "));
    for flags in [&["--count"][..], &["--memo"], &[]] {
        let ran = run(
            "exact_cover",
            &[&[&*model, "--seconds", "0"], flags].concat(),
        );
        assert_eq!((ran.status, ran.out.as_str()), (3, ""));
    }
}

#[test]
fn exact_cover_keeps_names_that_are_not_unicode() {
    let model = file("cover-bytes", b"a\x85 a\xa0 \xe9\na\x85 \xe9\na\xa0\n");
    let ran = Command::new(example_path("exact_cover"))
        .arg(model)
        .output();
    assert_eq!(ran.unwrap().stdout, b"a\x85 \xe9\na\xa0\n\n1 solution\n");
    assert!(refusal("exact_cover", &[&file("cover-binary", b"\xff\0a")]).contains("not text"));
}

#[test]
fn exact_cover_prints_the_cheapest() {
    let model = file("cover-costs", "a b\na b |9\na |2\nb |1 |3\nb |5\n");
    let cheapest =
        |flags: &[&str]| answer("exact_cover", &[&[&*model, "--cheapest"], flags].concat());
    assert_eq!(cheapest(&[]), "6\nproved\na |2\nb |1 |3\n");
    assert_eq!(
        cheapest(&["--limit", "2"]),
        "6\nproved\na |2\nb |1 |3\n\n7\na |2\nb |5\n"
    );
    assert_eq!(answer("exact_cover", &[&model, "--count"]), "3\n");
    for flags in [
        ["--cheapest", "--count"],
        ["--cheapest", "--limit=0"],
        ["--count", "--limit=1"],
    ] {
        refusal("exact_cover", &[&model, flags[0], flags[1]]);
    }
    let none = file("cover-no-cover", "a b\na |1\n");
    assert_eq!(
        answer("exact_cover", &[&none, "--cheapest"]),
        "none\nproved\n"
    );
}

/// With a cost for each option; and the cost of every cover, least first.
fn priced_langford(pairs: usize) -> (String, Vec<i64>) {
    let plain = langford(pairs);
    let (items, options) = plain.split_once('\n').unwrap();
    let priced =
        (options.lines().zip(0..)).map(|(option, k)| format!("\n{option} |{}", k * k * 31 % 101));
    let text = items.to_owned() + &priced.collect::<String>();
    let covers = Model::parse(&text).unwrap().0.build().covers();
    let mut costs = Vec::from_iter(covers.map(|cover| cover.into_iter().map(listed_cost).sum()));
    costs.sort_unstable();
    (text, costs)
}

#[test]
fn a_stored_search_for_the_cheapest_covers_goes_on() {
    let (text, costs) = priced_langford(11);
    let model = file("cover-stored-cheapest", text);
    let saved = include_str!("../fixtures/cover-cheapest-v1.json");
    let saved = file("cover-stored-cheapest.json", saved);
    let flags = [&model, "--cheapest", "--limit=3", "--checkpoint", &saved];
    let out = answer("exact_cover", &flags);
    let printed = out.lines().filter_map(|line| line.parse::<i64>().ok());
    assert_eq!(Vec::from_iter(printed), costs[..3]);
}

#[test]
fn exact_cover_finds_the_same_least_cost_in_every_way() {
    let (text, costs) = priced_langford(8);
    let least = costs.first().copied();
    let model = file("cover-cheapest", &text);
    let cheapest = |flags: &[&str]| run("exact_cover", &[&[&*model, "--cheapest"], flags].concat());
    let cost = |flags: &[&str]| cheapest(flags).out.lines().next()?.parse::<i64>().ok();
    assert_eq!(
        [cost(&["--threads", "1"]), cost(&["--threads", "3"])],
        [least; 2]
    );
    let shards = ["0/2", "1/2"].map(|shard| cost(&["--shard", shard]));
    assert_eq!(shards.into_iter().flatten().min(), least);

    let saved = Path::new(&model).with_file_name("checkpoint.json");
    let saved = saved.to_str().unwrap();
    let stopped = cheapest(&["--seconds", "0", "--checkpoint", saved]);
    let bound = stopped.out.strip_prefix("none\nnot proved: none is below ");
    assert!(stopped.status == 3 && bound.unwrap().trim().parse::<i64>().unwrap() <= least.unwrap());
    assert_eq!([(); 2].map(|()| cost(&["--checkpoint", saved])), [least; 2]);
    assert_eq!(cheapest(&["--checkpoint", saved, "--limit", "2"]).status, 2);
}

/// Neither the shards nor the stored checkpoint may ever change.
#[test]
fn exact_cover_keeps_its_tree() {
    let model = file("cover-tree", langford(11));
    let shards =
        ["0/3", "1/3", "2/3"].map(|shard| answer("exact_cover", &[&model, "--shard", shard]));
    let shards = shards.map(|count| count.trim().parse::<u32>().unwrap());
    assert_eq!(
        (shards, shards.iter().sum()),
        ([11_748, 11_905, 11_931], 2 * 17_792)
    );

    let saved = Path::new(&model).with_file_name("checkpoint.json");
    let saved = saved.to_str().unwrap();
    fs::write(saved, include_str!("../fixtures/cover-v1.json")).unwrap();
    let other = file("cover-other", langford(11).replace("d11 s0 s12\n", ""));
    assert!(
        refusal("exact_cover", &[&other, "--checkpoint", saved]).contains("the checkpoint is for")
    );
    for _ in 0..2 {
        assert_eq!(
            answer("exact_cover", &[&model, "--checkpoint", saved]),
            "35584\n"
        );
    }
}

#[test]
fn a_deep_model_is_solved() {
    // Two options for each item make a deep path, and a ring of dominoes a long run of forced moves.
    for (length, depth) in [(1, 100_000), (2, 1)] {
        let mut model = Model::new();
        (0..100_000).for_each(|item| model.primary(item).unwrap());
        for first in (0..100_000).flat_map(|item| iter::repeat_n(item, 3 - length)) {
            model
                .option((), (first..first + length).map(|item| item % 100_000))
                .unwrap();
        }
        assert_eq!(
            model.build().solutions().next().map(|path| path.len()),
            Some(depth)
        );
    }
}

#[test]
#[ignore = "needs BACKTRACK_DATA and Python"]
fn exact_cover_gives_the_counts_of_knuths_programs() {
    for row in table("cover/counts.tsv") {
        let generated = Command::new("python3")
            .arg(data("cover/generate.py"))
            .arg(&row["instance"])
            .output();
        let model = file(
            "cover-outside",
            str::from_utf8(&generated.unwrap().stdout).unwrap(),
        );
        assert_eq!(
            answer("exact_cover", &[&model, "--count"]).trim(),
            row["solutions"],
            "{row:?}"
        );
    }
}
