//! Searches on random graphs with cycles, against Floyd and Warshall's method.

use backtrack::plumbing::{Random, simulate_threads};
use backtrack::{Beam, BestFirst, Cost, Dominance, Limits, Optimizer, Stopped, from_weighted_fn};

/// It has cycles, some of which cost nothing, and a heuristic that is not consistent.
struct Graph {
    roads: Vec<Vec<(usize, i32)>>,
    is_goal: Vec<bool>,
    guesses: Vec<i32>,
    /// That of each goal that can be reached, least first, by Floyd and Warshall's method.
    costs: Vec<(i32, usize)>,
}

impl Graph {
    fn new(seed: u64) -> Self {
        const FAR: i32 = 1 << 20;
        let random = &mut Random::new(seed);
        let (size, dearest) = (1 + random.below(30), [2, 10][random.below(2)]);
        let mut road = || (random.below(size), random.below(dearest) as i32);
        let roads = Vec::from_iter((0..size).map(|_| vec![road(), road(), road()]));
        let is_goal = Vec::from_iter((0..size).map(|_| random.below(8) == 0));
        let mut least = vec![vec![FAR; size]; size];
        for (from, roads) in roads.iter().enumerate() {
            roads
                .iter()
                .for_each(|&(to, cost)| least[from][to] = least[from][to].min(cost));
            least[from][from] = 0;
        }
        for (via, from, to) in
            (0..size.pow(3)).map(|n| (n / size / size, n / size % size, n % size))
        {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
        }
        let goals = || (0..size).filter(|&node| is_goal[node]);
        let nearest = |from: usize| {
            goals()
                .map(|goal| least[from][goal])
                .min()
                .unwrap_or(0)
                .min(50)
        };
        let guesses = (0..size)
            .map(|from| nearest(from) * random.below(3) as i32 / 2)
            .collect();
        let mut costs = Vec::from_iter(
            goals()
                .map(|goal| (least[0][goal], goal))
                .filter(|goal| goal.0 < FAR),
        );
        costs.sort_unstable();
        Self {
            roads,
            is_goal,
            guesses,
            costs,
        }
    }

    fn best(&self) -> Option<i32> {
        self.costs.first().map(|goal| goal.0)
    }

    /// As gains, so that maximising is tested too.
    fn problem(
        &self,
    ) -> impl Dominance<Choice = (usize, i32), Undo: Send, Value = i32, Key = usize> + Clone + Send
    {
        let roads = |&at: &usize| self.roads[at].iter().map(|&(to, cost)| (to, -cost));
        from_weighted_fn(0, roads, |&at| self.is_goal[at])
            .maximize(|&at| -self.guesses[at])
            .past_goals()
    }
}

#[test]
fn best_first_gives_each_goal_once_and_the_cheapest_in_any_memory() {
    for seed in 0..600 {
        let (graph, memory) = (
            Graph::new(seed),
            [0, 1500, 3000, 1 << 20][seed as usize % 4],
        );
        if memory < 1 << 20 && graph.roads.len() > 14 {
            continue;
        }
        let (mut search, mut given) = (BestFirst::new(graph.problem()), Vec::new());
        let mut limits = Limits::default().memory(memory).nodes(1 + seed % 50);
        loop {
            search.set_limits(limits.clone());
            let bound = search.bound();
            match search.try_next() {
                Ok(Some(goal)) => {
                    assert_eq!(
                        goal.path().iter().map(|road| road.1).sum::<i32>(),
                        goal.cost()
                    );
                    assert!(bound >= Some(goal.cost()), "seed {seed}");
                    given.push((-goal.cost(), goal.path().last().map_or(0, |road| road.0)));
                }
                Ok(None) => break,
                Err(Stopped::MemoryLimit) if !given.is_empty() => limits = Limits::default(),
                Err(stopped) => assert_eq!(stopped, Stopped::NodeLimit),
            }
        }
        assert!(given.is_sorted_by_key(|goal| goal.0), "seed {seed}");
        given.sort_unstable();
        assert_eq!(
            (given, search.bound()),
            (graph.costs.clone(), None),
            "seed {seed}"
        );
    }
}

#[test]
fn a_beam_with_a_table_ends_with_the_best_and_is_bounded_on_the_way() {
    for seed in 0..300 {
        let graph = Graph::new(seed);
        let (mut beam, best) = (
            Beam::new(graph.problem()).with_table(),
            graph.best().map(|cost| -cost),
        );
        let mut last_bound = Some(i32::MAX);
        loop {
            beam.set_limits(Limits::default().nodes(1 + seed));
            let is_proved = simulate_threads(seed, || beam.par_best().is_ok());
            assert!(
                best <= beam.bound() && beam.bound() <= last_bound,
                "seed {seed}"
            );
            last_bound = beam.bound();
            if is_proved {
                break;
            }
        }
        let found = beam
            .best()
            .map(|best| best.state(graph.problem()).unwrap().cost());
        assert_eq!(
            (found, beam.bound(), beam.gap()),
            (best, best, best.map(|_| 0.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn restarts_with_a_table_end_with_the_best() {
    for seed in 0..300 {
        let (graph, memory) = (Graph::new(seed), [1000, 1 << 20][seed as usize % 2]);
        let optimizer = Optimizer::new(graph.problem())
            .with_table()
            .limits(Limits::default().memory(memory));
        let mut search = optimizer.with_restarts(seed).run_length(2);
        let found = search.try_best().unwrap().map(|best| -best.cost());
        assert_eq!(
            (found, search.bound().map(|bound| -bound)),
            (graph.best(), graph.best()),
            "seed {seed}"
        );
    }
}

#[test]
fn cycles_end_with_a_checkpoint_at_every_node() {
    let graphs = (0..300).map(Graph::new);
    for graph in graphs.filter(|graph| graph.roads.len() < 8) {
        let mut search = Optimizer::new(graph.problem()).with_table();
        search.set_limits(Limits::default().nodes(1));
        while search.try_best().is_err() {
            assert!(search.stats().max_depth <= graph.roads.len());
            let resumed = Optimizer::resume(graph.problem(), "", &search.checkpoint(""));
            search = resumed.unwrap().with_table();
            search.set_limits(Limits::default().nodes(1));
        }
        assert_eq!(search.best().map(|best| -best.cost()), graph.best());
    }
}
