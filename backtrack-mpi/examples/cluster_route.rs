//! A problem of your own on a cluster: the shortest route through some towns, and how many there are.

mod common;

use std::process::ExitCode;

use backtrack::{Cost, Search};
use clap::Parser;

/// Starts at the first town, and visits every other once.
#[derive(Clone)]
struct Route {
    towns: Vec<(i32, i32)>,
    visited: Vec<bool>,
    here: usize,
    length: u64,
}

impl Search for Route {
    type Choice = usize;
    type Undo = (usize, u64);

    fn choices(&self) -> impl IntoIterator<Item = usize> {
        (0..self.towns.len()).filter(|&town| !self.visited[town])
    }

    fn apply(&mut self, &town: &usize) -> (usize, u64) {
        let (before, from, to) = (
            (self.here, self.length),
            self.towns[self.here],
            self.towns[town],
        );
        self.length += u64::from(from.0.abs_diff(to.0)) + u64::from(from.1.abs_diff(to.1));
        (self.visited[town], self.here) = (true, town);
        before
    }

    fn undo(&mut self, &town: &usize, before: (usize, u64)) {
        self.visited[town] = false;
        (self.here, self.length) = before;
    }

    fn is_goal(&self) -> bool {
        !self.visited.contains(&false)
    }
}

impl Cost for Route {
    type Value = u64;

    fn cost(&self) -> u64 {
        self.length
    }

    fn bound(&self) -> u64 {
        self.length
    }
}

/// Prints the length of the shortest route along a street grid, and then its towns. Start it with mpirun.
#[derive(Parser)]
#[command(name = "cluster_route")]
struct Arguments {
    /// The towns; the route starts at the first
    #[arg(value_name = "X,Y", required = true, value_parser = town)]
    towns: Vec<(i32, i32)>,
    /// Count all routes instead
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    cluster: common::ClusterFlags,
}

fn town(text: &str) -> Result<(i32, i32), &'static str> {
    text.split_once(',')
        .and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()))
        .ok_or("expected X,Y")
}

fn main() -> ExitCode {
    let Arguments {
        towns,
        count,
        cluster,
    } = Arguments::parse();
    let name = format!("routes through {towns:?}");
    let route = Route {
        visited: (0..towns.len()).map(|town| town == 0).collect(),
        towns,
        here: 0,
        length: 0,
    };
    common::run(cluster, |cluster| {
        if count {
            return Ok(cluster.count(route, &name)?.to_string());
        }
        let best = cluster
            .best(route, &name)?
            .ok_or("there is always a route")?;
        Ok(format!("{}\n{:?}", best.cost, best.path))
    })
}
