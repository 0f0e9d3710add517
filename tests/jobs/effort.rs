//! The nodes that the published instances take, which stand for the speed in `docs/figures.md`. They are the
//! same on every machine, so each guard is the measured figure.

use std::fs;

use apps::models::clique::{Clique, dimacs};
use apps::models::deliveries::{self, Van, drives};
use apps::models::{connect_four, job_shop, sokoban};
use backtrack::{AlphaBeta, Beam, Limits, Optimizer, from_weighted_fn};
use common::{data, table};

fn text(file: &str) -> String {
    fs::read_to_string(data(file)).unwrap()
}

#[track_caller]
fn assert_within(nodes: u64, measured: u64) {
    assert!(nodes <= measured, "{nodes} nodes, from {measured}");
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn the_beam_proves_the_easier_tours_and_reaches_the_best_known_of_the_others() {
    let (mut to_prove, mut to_reach) = (0, 0);
    for row in table("tours/best.tsv") {
        let places = &deliveries::parse(&text(&format!("tours/{}", row["file"]))).unwrap();
        let is_done = |van: &Van| van.place.0 == [0; 4];
        let tours = from_weighted_fn(
            deliveries::start(places),
            |&van| drives(places, van),
            is_done,
        )
        .heuristic(|van| van.least_left)
        .resources(|van| van.place, |van| van.time);
        let mut beam = Beam::new(tours).with_resources();
        beam.set_limits(Limits::default().nodes(5_000_000));
        let known = (row["length"].parse::<f64>().unwrap() * 1e9).round() as i64;
        while beam.try_next().unwrap().unwrap().cost() > known {}
        if row["checked"] == "optimal" {
            assert!(beam.try_next().unwrap().is_none(), "{row:?}");
            to_prove += beam.stats().nodes;
        } else {
            to_reach += beam.stats().nodes;
        }
    }
    assert_within(to_prove, 1_531_422);
    assert_within(to_reach, 3_036_336);
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn restarts_prove_the_small_job_shops_and_reach_the_optimum_of_ft10() {
    let (mut to_prove, mut to_reach) = (0, 0);
    for row in table("job_shop/optima.tsv") {
        let shop = job_shop::parse(&text(&format!("job_shop/{}", row["file"]))).unwrap();
        let mut search = Optimizer::new(shop).with_learning().with_ordered_restarts();
        search.set_limits(Limits::default().nodes(50_000));
        let optimum = row["makespan"].parse().unwrap();
        while search.try_next().unwrap().unwrap().cost() > optimum {}
        if row["file"] == "ft10" {
            to_reach += search.stats().nodes;
        } else {
            assert!(search.try_next().unwrap().is_none(), "{row:?}");
            to_prove += search.stats().nodes;
        }
    }
    assert_within(to_prove, 22_438);
    assert_within(to_reach, 23_139);
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn best_first_solves_ninety_levels_of_microban() {
    let levels = sokoban::parse(&text("sokoban/microban.txt")).unwrap();
    let of_the_hardest = Limits::default().nodes(118_358);
    for (level, number) in levels[..90].iter().zip(1..) {
        let moves = level.solve(of_the_hardest.clone());
        assert!(matches!(moves, Ok(Some(_))), "level {number}: {moves:?}");
    }
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn choice_bounds_prove_the_cliques() {
    let nodes = ["brock200_2", "brock200_4", "keller4", "C125.9"].map(|name| {
        let graph = dimacs::read(&data(&format!("clique/{name}.clq"))).unwrap();
        let (neighbours, all) = graph.sets::<4>();
        let mut search = Optimizer::new(Clique::new(&neighbours, all)).with_choice_bounds();
        assert!(search.try_best().unwrap().is_some());
        search.stats().nodes
    });
    assert_within(nodes.iter().sum(), 125_704);
}

#[test]
#[ignore = "needs BACKTRACK_DATA"]
fn alpha_beta_solves_the_middle_games_of_connect_four() {
    let nodes = |line: &str| {
        let board = connect_four::parse(line.split_once(' ').unwrap().0).unwrap();
        let mut search = AlphaBeta::new(board).with_table();
        assert!(search.try_solve().is_ok(), "{line}");
        search.stats().nodes
    };
    assert_within(
        text("games/connect_four.txt").lines().map(nodes).sum(),
        11_785,
    );
}
