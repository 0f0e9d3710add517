//! Counting knight's tours, beside the search. Both use one thread.

use std::hint::black_box;

use backtrack::knight::Order;
use backtrack::{KnightTour, Solver};
use criterion::{Criterion, SamplingMode};

fn closed(rows: usize, cols: usize) -> KnightTour {
    let board = KnightTour::new(black_box(rows), black_box(cols));
    board.unwrap().closed()
}

fn counts(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("knight count");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("closed 5x8/search", |bencher| {
        let search = || Solver::new(closed(5, 8).order(Order::Fixed)).try_count();
        bencher.iter(|| assert_eq!(search(), Ok(44_202)));
    });
    for (rows, cols) in [(5, 8), (3, 100), (5, 30), (6, 8), (7, 8)] {
        group.bench_function(format!("closed {rows}x{cols}/count"), |bencher| {
            bencher.iter(|| closed(rows, cols).count().unwrap());
        });
    }
    group.finish();
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .unwrap();
    let mut criterion = timing::criterion();
    counts(&mut criterion);
    criterion.final_summary();
}
