//! Costs against every subset of the options, on random models.

use super::plain::Plain;
use crate::cover::{Backend, Model, PricedCover};
use crate::util::random::Random;
use crate::{ChoiceBound, Cost, Limits, Optimizer, Ranking, Search};

/// Of every kind: with many ties, of both signs, with a few prohibitive, and as large as can be.
fn costs(random: &mut Random, options: usize) -> Vec<i64> {
    let kind = random.below(6);
    let cost = |_| match (kind, random.below(1000) as i64) {
        (0, cost) => cost % 3,
        (1, cost) => cost - 500,
        (2, ..100) => i64::MAX / 2,
        (3, _) => random.next_u64() as i64,
        (4, cost) => cost + (1 << 55),
        (_, cost) => cost,
    };
    (0..options).map(cost).collect()
}

/// Adds the solutions below to `found`, checks each bound on the way, and gives the least cost.
fn walk(cover: &mut PricedCover<usize>, found: &mut Vec<(i128, Vec<usize>)>) -> i128 {
    let mut least = i128::MAX;
    if cover.is_dead_end() {
        return least;
    }
    let bound = cover.bound();
    if crate::search::has_children(cover) {
        let choices = Vec::from_iter(cover.choices());
        for choice in choices.iter().rev() {
            cover.apply(choice);
            least = least.min(walk(cover, found));
            cover.undo(choice, ());
            assert!(
                cover.choice_bound(choice) <= least,
                "for the later choices too"
            );
        }
        assert!(cover.choices().into_iter().eq(choices) && cover.bound() == bound);
    }
    if cover.is_goal() {
        found.push((cover.cost(), cover.chosen().copied().collect()));
        least = least.min(cover.cost());
    }
    assert!(bound <= least);
    least
}

#[test]
fn every_solution_has_its_cost_and_no_bound_is_too_high() {
    let (mut random, mut solutions) = (Random::new(5), 0);
    for case in 0..1500 {
        let (primary, options) = (
            1 + random.below(6),
            random.below(if case % 8 == 0 { 22 } else { 15 }),
        );
        let model = Plain::random(&mut random, primary, options);
        if model.bounds.iter().any(|bounds| bounds.1 > 4) && options > 12 {
            continue;
        }
        let costs = costs(&mut random, options);
        let (forced, banned) = (random.below(4 * options + 1), random.below(30));
        let fits = |chosen: &Vec<_>| {
            (forced >= options || chosen.contains(&forced)) && !chosen.contains(&banned)
        };
        let total = |chosen: &[usize]| chosen.iter().map(|&at| i128::from(costs[at])).sum();
        let all = model.solutions().into_iter().filter(fits);
        let mut expected: Vec<(i128, _)> = all.map(|chosen| (total(&chosen), chosen)).collect();
        expected.sort();
        solutions += expected.len();

        let cover = model
            .build()
            .force(|&at| at == forced)
            .forbid(|&at| at == banned);
        let cover = if case % 5 == 0 {
            cover.stepwise()
        } else {
            cover
        };
        let mut cover = cover.with_costs(|&at| costs[at]);
        let mut found = Vec::new();
        walk(&mut cover, &mut found);
        found.sort();
        assert_eq!(found, expected, "{model:?} {costs:?}");

        let mut ranking = Ranking::best(cover.clone(), 3).with_choice_bounds();
        let leaders = ranking.try_rank().unwrap();
        let least = expected.iter().map(|solution| &solution.0);
        assert!(
            leaders
                .iter()
                .map(|best| best.cost())
                .eq(least.clone().take(3))
        );
        for best in leaders {
            let chosen = Vec::from_iter(cover.chosen_after(best.path()).into_iter().copied());
            assert_eq!(total(&chosen), *best.cost());
        }
        let best = Optimizer::new(cover).with_table().try_into_best().unwrap();
        assert_eq!(best.as_ref().map(|best| best.cost()), least.min());
    }
    assert!(solutions > 10_000, "{solutions}");
}

/// The nodes that it takes to prove a cover cheapest.
fn nodes(cover: PricedCover<i64>) -> u64 {
    let limits = Limits::default().nodes(100_000);
    let mut optimizer = Optimizer::new(cover).with_choice_bounds().limits(limits);
    assert!(optimizer.try_best().unwrap().is_some());
    optimizer.stats().nodes
}

#[test]
fn the_bound_is_strong_and_the_same_on_every_back_end() {
    let mut random = Random::new(6);
    let mut cost = || random.below(1000) as i64;
    // An assignment, and then queens.
    for (n, kinds, most) in [(40, 2, 3000), (16, 4, 10_000)] {
        let mut model = Model::new();
        (0..2 * n).for_each(|line| model.primary((line / n, line % n)).unwrap());
        (0..4 * n).for_each(|line| model.secondary((2 + line % 2, line / 2)).unwrap());
        for (row, col) in (0..n * n).map(|square| (square / n, square % n)) {
            let lines = (0..kinds).zip([row, col, row + col, n + row - col]);
            model.option(cost(), lines).unwrap();
        }
        let cover = model.build();
        let on = |backend| {
            nodes(
                cover
                    .clone()
                    .backend(backend)
                    .unwrap()
                    .with_costs(|&cost| cost),
            )
        };
        let nodes = Vec::from_iter(Backend::available().map(on));
        assert!(
            nodes.iter().all(|&each| each == nodes[0] && each < most),
            "{nodes:?}"
        );
    }
    for (times, offset) in [(50..=50, 0), (20..=80, -500), (0..=u32::MAX, -500)] {
        let mut model = Model::new();
        model.primary_times((), times).unwrap();
        (0..100).for_each(|_| model.option(cost() + offset, [()]).unwrap());
        assert!(nodes(model.build().with_costs(|&cost| cost)) < 10_000);
    }
}

/// Checkpoints and shards rely on these, on every machine. The choices follow from arithmetic in floating point.
#[test]
fn fingerprints_and_choices_never_change() {
    // For the dense method and for another, with few options and with over 16,384.
    let sizes = [(30, 300), (1000, 6000), (60, 16_500), (3000, 16_500)];
    let found = sizes.map(|(items, options)| {
        let (mut random, mut model) = (Random::new(8), Model::new());
        (0..items).for_each(|item| model.primary(item).unwrap());
        for option in 0..options {
            let pair = [option, option + 1 + random.below(items - 1)].map(|item| item % items);
            model.option(random.below(1000) as i64, pair).unwrap();
        }
        let mut cover = model.build().with_costs(|&cost| cost);
        for _ in 0..5 {
            let second = cover.choices().into_iter().nth(1).unwrap();
            cover.apply(&second);
        }
        (cover.fingerprint(), cover.bound())
    });
    let expected = [
        (0xadf2_591c_aa72_e233, 1_371),
        (0x7c48_0625_3787_35cf, 63_395),
        (0xf144_9d94_3a44_fcd8, 99),
        (0xb314_795f_6ffb_dc72, 210_712),
    ];
    assert_eq!(found, expected);
}
