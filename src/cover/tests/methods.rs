//! Every method and back end against plain solvers, on random models.

use std::collections::HashMap;

use super::plain::{Plain, Visit};
use crate::cover::ExactCover;
use crate::cover::dense::{Dense, Layout};
use crate::cover::families::Families;
use crate::cover::indexed::Indexed;
use crate::cover::masks::Masks;
use crate::cover::method::Method;
use crate::cover::planes::Planes;
use crate::cover::sparse::Sparse;
use crate::util::random::Random;
use crate::util::simd::Cpu;
use crate::{Keyed, MemoCounter, Search};

/// The first nodes of the tree, and a check that equal keys have equal trees below them.
fn visits(mut cover: ExactCover<usize>, most: usize) -> Vec<Visit> {
    fn walk(
        cover: &mut ExactCover<usize>,
        visits: &mut Vec<Visit>,
        sizes: &mut HashMap<u128, usize>,
        most: usize,
    ) {
        let before = visits.len();
        visits.push((
            cover.chosen().copied().collect(),
            cover.is_goal(),
            cover.is_dead_end(),
        ));
        if crate::search::has_children(cover) {
            let (choices, key) = (Vec::from_iter(cover.choices()), cover.key());
            for &choice in &choices {
                if visits.len() < most {
                    cover.apply(&choice);
                    walk(cover, visits, sizes, most);
                    cover.undo(&choice, ());
                }
            }
            assert!(cover.choices().into_iter().eq(choices) && cover.key() == key);
        }
        if !cover.is_dead_end() && visits.len() < most {
            let size = visits.len() - before;
            assert_eq!(*sizes.entry(cover.key()).or_insert(size), size);
        }
    }
    let mut visits = Vec::new();
    walk(&mut cover, &mut visits, &mut HashMap::new(), most);
    visits
}

/// The model on each method that takes it, with each layout and back end.
fn on_every_method(cover: &ExactCover<usize>) -> Vec<ExactCover<usize>> {
    let mut all = vec![cover.with_method(|matrix| Method::Sparse(Sparse::new(matrix)))];
    let matrix = &cover.state.matrix;
    let planes = Cpu::all().filter_map(|cpu| Planes::new(matrix, cpu).map(Method::Planes));
    let plain = planes.chain(Masks::new(matrix).map(Method::Masks));
    all.extend(plain.map(|method| cover.with_method(|_| method)));
    for long in [1, 3] {
        all.push(cover.with_method(|matrix| Method::Indexed(Box::new(Indexed::new(matrix, long)))));
    }
    for families in [0, 4, 64]
        .map(|long| Families::new(matrix, long))
        .into_iter()
        .flatten()
    {
        all.push(cover.with_method(|_| Method::Families(Box::new(families))));
    }
    for merges in [false, true] {
        let scalar = [(Cpu::Portable, false)];
        for (cpu, in_vectors) in Cpu::all().map(|cpu| (cpu, true)).chain(scalar) {
            all.push(cover.with_method(|matrix| {
                let mut layout = Layout::of(matrix).unwrap();
                layout.merges_conflicts &= merges;
                layout.counts_in_vectors &= in_vectors;
                Method::Dense(Dense::new(matrix, layout, cpu))
            }));
        }
    }
    all
}

#[track_caller]
fn assert_one_tree(model: &Plain, most: usize) {
    let mut stepwise = Vec::new();
    model.walk(
        &mut Vec::new(),
        &Vec::from_iter(0..model.options.len()),
        &mut stepwise,
        most,
    );
    let cover = model.build();
    let tree = visits(cover.clone(), most);
    for cover in on_every_method(&cover) {
        assert_eq!(
            visits(cover.clone().stepwise(), most),
            stepwise,
            "{model:?}"
        );
        assert_eq!(visits(cover, most), tree, "{model:?}");
    }
    // Making forced moves at once leaves the order of solutions alone.
    let goals = |visits: Vec<Visit>| visits.into_iter().filter(|visit| visit.1);
    assert!(
        goals(tree).zip(goals(stepwise)).all(|(a, b)| a == b),
        "{model:?}"
    );
}

#[test]
fn every_method_finds_each_solution_once_with_any_clues() {
    let (mut random, mut solutions) = (Random::new(1), 0);
    for _ in 0..600 {
        let (primary, options) = (1 + random.below(7), random.below(13));
        let model = Plain::random(&mut random, primary, options);
        let clues: Vec<_> = (0..options).map(|_| random.below(12)).collect();
        let (is_forced, is_banned) = (
            |&option: &usize| clues[option] <= 1,
            |&option: &usize| clues[option] % 6 == 1 || clues[option] == 2,
        );
        let is_forced =
            |option: &usize| is_forced(option) && (clues[*option] == 0 || options % 4 == 0);
        let all = model.solutions();
        let mut fitting = all.clone();
        fitting.retain(|chosen| {
            !chosen.iter().any(is_banned)
                && (0..options)
                    .filter(is_forced)
                    .all(|clue| chosen.contains(&clue))
        });
        solutions += fitting.len();
        for cover in on_every_method(&model.build()) {
            let with_clues = [
                (cover.clone(), &all),
                (cover.clone().force(is_forced).forbid(is_banned), &fitting),
                (
                    cover.forbid(is_banned).force(is_forced).force(is_forced),
                    &fitting,
                ),
            ];
            for (cover, expected) in with_clues {
                let mut found: Vec<_> = cover.clone().covers().collect();
                found.sort();
                assert_eq!(&found, expected, "{model:?} {clues:?}");
                assert_eq!(MemoCounter::new(cover).try_count(), Ok(found.len() as u128));
            }
        }
    }
    assert!(solutions > 500, "the clues leave something to find");
}

#[test]
fn every_method_walks_the_tree_that_the_model_defines() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let (primary, options) = (1 + random.below(10), random.below(25));
        assert_one_tree(&Plain::random(&mut random, primary, options), 300);
    }
    // Each width of the vectors, with its edges, and sets of several words.
    for primary in [31, 32, 33, 64, 65, 96, 97, 128, 129, 257, 384, 385] {
        for options in [64, 129, 300] {
            assert_one_tree(&Plain::random(&mut random, primary, options), 60);
        }
    }
}

#[test]
fn every_shape_of_planes_and_masks_walks_that_tree() {
    let mut random = Random::new(7);
    // Each shape at its edges. The options are some partitions of the items, less a few parts.
    for (primary, longest) in [
        (64, 8),
        (64, 9),
        (20, 16),
        (65, 8),
        (128, 8),
        (12, 17),
        (9, 30),
        (9, 32),
        (128, 16),
        (129, 4),
        (130, 9),
        (384, 9),
        (385, 3),
    ] {
        for secondary in [0, 3] {
            let (mut items, mut options) = (Vec::from_iter(0..primary), Vec::new());
            for round in 0..longest {
                random.shuffle(&mut items);
                for part in items.chunks(4 - round % 3 / 2 * random.below(3)) {
                    let claim = (primary + random.below(primary), random.below(3) as u32);
                    let claim = (claim.0 < primary + secondary).then_some(claim);
                    if part.contains(&0) || random.below(8) > 0 {
                        options.push(part.iter().map(|&item| (item, 0)).chain(claim).collect());
                    }
                }
            }
            let bounds = vec![(1, 1); primary];
            let model = Plain {
                bounds,
                secondary,
                options,
            };
            assert_eq!(
                Planes::new(&model.build().state.matrix, Cpu::Portable).is_some(),
                primary <= 384
            );
            assert_one_tree(&model, 70);
            // Clues, and a longer walk, against the sparse method.
            let with_clues = on_every_method(&model.build()).into_iter().map(|cover| {
                visits(
                    cover
                        .forbid(|option| option % 11 == 3)
                        .force(|&option| option == 1),
                    300,
                )
            });
            let trees = Vec::from_iter(with_clues);
            assert!(trees.iter().all(|tree| *tree == trees[0]), "{model:?}");
        }
    }
}

#[test]
fn recalled_moves_give_the_same_tree_and_take_clues() {
    // Dominoes, in one word of items and in two. On the thinnest board, a move forces very many.
    for (rows, cols) in [(4, 6), (3, 24), (2, 50)] {
        let across = (0..rows * cols)
            .filter(|at| at % rows > 0)
            .map(|at| [at - 1, at]);
        let along = (rows..rows * cols).map(|at| [at - rows, at]);
        let dominoes = across
            .filter(|[at, _]| rows > 2 || at % 40 < 6)
            .chain(along);
        let model = Plain {
            bounds: vec![(1, 1); rows * cols],
            secondary: 0,
            options: dominoes
                .map(|cells| cells.map(|at| (at, 0)).into())
                .collect(),
        };
        let trees = on_every_method(&model.build()).into_iter().map(|cover| {
            let mut solutions = cover.clone().solutions();
            let path = solutions.nth(20).unwrap();
            // Its moves have all been made before, by other paths.
            let mut late = solutions.into_problem();
            path[..path.len() - 1]
                .iter()
                .for_each(|choice| late.apply(choice));
            let chosen = Vec::from_iter(late.chosen().copied());
            let late = late.forbid(|option| option % 2 == 0 && !chosen.contains(option));
            (visits(cover, 600), visits(late, 20))
        });
        let trees = Vec::from_iter(trees);
        assert!(
            trees.iter().all(|tree| *tree == trees[0]),
            "{rows} by {cols}"
        );
    }
}

#[test]
fn counts_too_large_for_a_byte_give_the_same_tree() {
    let mut random = Random::new(3);
    for options in (500..1300).step_by(40) {
        let primary = 3 + random.below(6);
        assert_one_tree(&Plain::random(&mut random, primary, options), 40);
    }
    for lower in [1, 99, 100, 101] {
        for longest in [154, 155, 156, 253, 254, 255, 256] {
            let options = (0..2 * longest - 1)
                .map(|option| vec![(option % 2, 0)])
                .collect();
            assert_one_tree(
                &Plain {
                    bounds: vec![(lower, lower + 1); 2],
                    secondary: 0,
                    options,
                },
                8,
            );
        }
    }
}

#[test]
fn clues_can_be_added_in_the_middle_of_a_search() {
    let mut random = Random::new(4);
    for _ in 0..100 {
        let model = Plain::random(&mut random, 6, 20);
        for mut cover in on_every_method(&model.build()) {
            let Some(choice) = cover.choices().into_iter().last() else {
                continue;
            };
            cover.apply(&choice);
            let mut expected: Vec<_> = cover
                .clone()
                .covers()
                .filter(|chosen| !chosen.contains(&7))
                .collect();
            let cover = cover.forbid(|&option| option == 7);
            let mut found: Vec<_> = cover.covers().collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn the_method_suits_the_model() {
    let method = |items: usize, length: usize| {
        let option = |first: usize| (0..length).map(|k| ((first + k) % items, 0)).collect();
        let model = Plain {
            bounds: vec![(1, 1); items],
            secondary: 0,
            options: (0..items).map(option).collect(),
        };
        model.build().state.method
    };
    assert!(matches!(method(60, 2), Method::Planes(_)));
    assert!(matches!(method(1000, 4), Method::Masks(_)));
    assert!(matches!(method(500, 30), Method::Dense(_)));
    assert!(matches!(method(5000, 2), Method::Sparse(_)));
    assert!(matches!(method(20_000, 2), Method::Indexed(_)));
    let rows = Plain {
        bounds: vec![(1, 1); 2],
        secondary: 1,
        options: (0..20_000)
            .map(|row| vec![(row as usize % 2, 0), (2, 1 + row / 2)])
            .collect(),
    };
    assert!(matches!(rows.build().state.method, Method::Families(_)));

    // It has the shape for planes, whose tables would be slow to make.
    let colors = |option: usize| (384..394).map(move |item| (item, 1 + option as u32 % 50));
    let colorful = Plain {
        bounds: vec![(1, 1); 384],
        secondary: 10,
        options: (0..9 * 384)
            .map(|option| colors(option).chain([(option % 384, 0)]).collect())
            .collect(),
    };
    assert!(matches!(colorful.build().state.method, Method::Dense(_)));
}
