//! Every search, with every ability and every way to divide its work, against brute force.
//!
//! A case draws a lopsided problem, the abilities (choice bounds, backjumping, a depth bound), and a mix of
//! threads, shards, stops and checkpoints. Most threads are simulated, so a failure repeats.

mod case;
mod graph;
mod judges;

use backtrack::plumbing::{Backjumping, Dominated, Fork, Restarting, Runner, Step, Strategy};
use backtrack::{
    AlphaBeta, Backjumper, Beam, Best, BestFirst, Cost, Deepening, DepthBound, Distinct,
    EstimateError, Estimator, Evaluation, Found, MemoCounter, MemoError, Optimizer, Proof, Prover,
    Ranking, Restarts, Sampler, Search, Solver, Stopped,
};

use crate::case::{Case, Reply, Subject};
use crate::graph::Walk;

/// A test of one search: how to make it; what it `can` do; what is turned on `with` it, after `resume` too;
/// its call and the one for threads, which gives one `answer` or `each` of a list; and the judge of that.
macro_rules! search {
    ($test:ident: $($description:tt)*) => {
        #[test]
        fn $test() {
            case::test(&search!(@ on Walk, $($description)*), &search!(@ on DepthBound<Walk>, $($description)*));
        }
    };
    (@ on $p:ty, $type:ident, |$problem:ident| $new:expr, can [$($can:ident),*], with $with:tt,
        $asked:ident [$call:ident $(, $par_call:ident)?] $arguments:tt, $judge:ident) => {{
        #[allow(unused_mut)]
        let mut subject = Subject::<$p, _> {
            new: |$problem, _case| search!(@ with $new, _case, $with),
            set_limits: |search, limits| search.set_limits(limits),
            stats: |search| search.stats(),
            progress: |search, progress| search.progress(progress),
            in_shard: None,
            through_checkpoint: None,
            needs_memory: false,
            repeats_work: false,
            bound: None,
            call: |search, _on_threads| {
                $(if _on_threads {
                    return search.$par_call $arguments.map(Answer::reply).map_err(Stop::stop);
                })?
                search.$call $arguments.map(Answer::reply).map_err(Stop::stop)
            },
            is_asked_once: stringify!($asked) == "answer",
            judge: judges::$judge,
        };
        $(search!(@ $can subject, $type, $with);)*
        subject
    }};
    (@ shards $subject:ident, $($_:tt)*) => { $subject.in_shard = Some(|search, shard| search.in_shard(shard)) };
    (@ fill_memory $subject:ident, $($_:tt)*) => { $subject.needs_memory = true };
    (@ repeat_work $subject:ident, $($_:tt)*) => { $subject.repeats_work = true };
    (@ bound $subject:ident, $($_:tt)*) => { $subject.bound = Some(|search| search.bound()) };
    (@ checkpoints $subject:ident, $type:ident, $with:tt) => {
        $subject.through_checkpoint = Some(|search, problem, _case| {
            let resumed = $type::resume(problem, "", &case::through_text(&search.checkpoint("")));
            search!(@ with resumed.unwrap(), _case, $with)
        })
    };
    (@ with $search:expr, $case:ident, []) => { $search };
    (@ with $search:expr, $case:ident, [table $(, $rest:ident)*]) => { search!(@ with $search.with_table(), $case, [$($rest),*]) };
    (@ with $search:expr, $case:ident, [resources $(, $rest:ident)*]) => { search!(@ with $search.with_resources(), $case, [$($rest),*]) };
    (@ with $search:expr, $case:ident, [pruning, restarts]) => { search!(@ with $search, $case, [pruning]).with_restarts($case.seed).run_length(4) };
    (@ with $search:expr, $case:ident, [pruning]) => {{
        let (search, &Case { choice_bounds, backjumping, .. }) = ($search, $case);
        let search = if choice_bounds { search.with_choice_bounds() } else { search };
        if backjumping { search.with_backjumping() } else { search }
    }};
}

search!(a_solver_in_order: Solver, |p| Solver::new(p), can [shards, checkpoints], with [],
    each [try_next, par_find_first](), each_in_order);
search!(a_solver_in_any_order: Solver, |p| Solver::new(p), can [shards, checkpoints], with [],
    each [try_next, par_find_any](), each_once);
search!(a_solvers_sum: Solver, |p| Solver::new(p), can [shards, checkpoints], with [],
    answer [try_sum, par_sum](|goal| goal.cost().into()), the_sum_of_costs);
search!(a_backjumpers_list: Backjumper, |p| Backjumper::new(p), can [shards, checkpoints], with [],
    each [try_next, par_find_any](), each_once);
search!(a_backjumpers_count: Backjumper, |p| Backjumper::new(p), can [shards, checkpoints], with [],
    answer [try_count, par_count](), the_count);
search!(a_memoised_count: MemoCounter, |p| MemoCounter::new(p), can [shards, checkpoints], with [],
    answer [try_count, par_count](), the_count);
search!(an_optimizer: Optimizer, |p| Optimizer::new(p), can [bound, shards, checkpoints], with [pruning],
    answer [try_best, par_best](), the_best);
search!(an_optimizer_with_a_table: Optimizer, |p| Optimizer::new(p), can [bound, shards, checkpoints], with [table, pruning],
    answer [try_best, par_best](), the_best);
search!(improvements_with_resources: Optimizer, |p| Optimizer::new(p), can [bound, shards, checkpoints], with [resources, pruning],
    each [try_next, par_next](), ever_better);
search!(improvements_with_restarts: Optimizer, |p| Optimizer::new(p), can [bound], with [table, pruning, restarts],
    each [try_next](), ever_better);
search!(a_beam: Beam, |p| Beam::new(p), can [bound, checkpoints, repeat_work, fill_memory], with [],
    answer [try_best, par_best](), a_best);
search!(a_beam_with_a_table: Beam, |p| Beam::new(p), can [bound, checkpoints, repeat_work, fill_memory], with [table],
    answer [try_best, par_best](), a_best);
search!(a_beams_improvements: Beam, |p| Beam::new(p), can [bound, checkpoints, repeat_work, fill_memory], with [resources],
    each [try_next, par_next](), ever_better);
search!(best_first: BestFirst, |p| BestFirst::new(p), can [bound], with [],
    each [try_next](), each_goal_state_cheapest_first);
search!(the_best_few: Ranking, |p| Ranking::best(p, 5), can [bound, shards, checkpoints, fill_memory], with [pruning],
    answer [try_rank, par_rank](), the_best_five);
search!(all_optima: Ranking, |p| Ranking::all_optima(p), can [bound, shards, checkpoints, fill_memory], with [pruning],
    answer [try_rank, par_rank](), all_optima);
search!(deepening: Deepening, |p| Deepening::new(p), can [bound, shards, checkpoints], with [pruning],
    each [try_next, par_next](), each_cheapest_first);
search!(deepening_with_a_table: Deepening, |p| Deepening::new(p), can [bound, shards, checkpoints], with [table, pruning],
    each [try_next, par_next](), one_best_and_no_more);
search!(distinct_states: Distinct, |p| Distinct::new(p), can [fill_memory], with [],
    each [try_next, par_next](), each_goal_state_once);
search!(restarts: Restarts, |p| Restarts::new(p, 1).run_length(4), can [checkpoints], with [],
    each [try_find, par_find](), some_solution);
search!(a_sampler: Sampler, |p| Sampler::new(p, 1), can [checkpoints], with [],
    each [try_next, par_next](), the_seeds_draws);
search!(an_estimator: Estimator, |p| Estimator::new(p, 1), can [checkpoints], with [],
    answer [try_estimate, par_estimate](20), the_seeds_numbers);
search!(a_prover: Prover, |p| Prover::new(p), can [], with [table],
    answer [try_prove](), the_winner);
search!(alpha_beta: AlphaBeta, |p| AlphaBeta::new(p), can [checkpoints], with [],
    answer [try_solve](), the_score);
search!(alpha_beta_with_a_table: AlphaBeta, |p| AlphaBeta::new(p), can [checkpoints], with [table],
    answer [try_deepen](usize::MAX), the_score);
search!(every_wrapper_at_once: Runner, |p| Runner::new(p, wrapped()), can [], with [],
    each [try_next, par_next](), some_solution);

struct AnyGoal;

impl<S: Search> Strategy<S> for AnyGoal {
    fn enter(&mut self, state: &S, _: usize) -> Step {
        Step::at(state, || true)
    }
}

impl<S: Search> Fork<S> for AnyGoal {
    fn fork(&self) -> Self {
        Self
    }
}

fn wrapped<P: graph::Problem>() -> impl Fork<P> {
    let mut strategy = Restarting::new(Backjumping::new(Dominated::new(AnyGoal)), 1);
    strategy.run_length = 4;
    strategy
}

/// What a call gives, in the form that the judges take.
trait Answer {
    fn reply(self) -> Option<Reply>;
}

fn reply<'a>(paths: impl IntoIterator<Item = &'a [u8]>, numbers: &[i128]) -> Option<Reply> {
    Some(Reply {
        paths: paths.into_iter().map(<[_]>::to_vec).collect(),
        numbers: numbers.to_vec(),
    })
}

macro_rules! answers {
    ($($(<$p:ident>)? for $type:ty, |$answer:ident| $reply:expr;)*) => {$(
        impl $(<$p: graph::Problem>)? Answer for $type {
            fn reply(self) -> Option<Reply> {
                let $answer = self;
                $reply
            }
        }
    )*};
}

answers! {
    <P> for Option<Found<'_, P>>, |found| reply([found?.path()], &[]);
    <P> for Option<&Best<P>>, |best| reply([best?.path()], &[]);
    <P> for &[Best<P>], |ranked| reply(ranked.iter().map(Best::path), &[]);
    for u64, |count| reply([], &[count.into()]);
    for u128, |count| reply([], &[count as i128]);
    for backtrack::Estimate, |guess| reply([], &[guess.nodes.mean, guess.solutions.standard_error].map(|x| x.to_bits().into()));
    for Proof<u8>, |proof| reply([proof.line()], &[proof.is_won().into()]);
    for Evaluation<u8>, |evaluation| reply([evaluation.line()], &[evaluation.score().into()]);
}

/// An error that can only be a stop here.
trait Stop {
    fn stop(self) -> Stopped;
}

impl Stop for Stopped {
    fn stop(self) -> Stopped {
        self
    }
}

impl Stop for MemoError {
    fn stop(self) -> Stopped {
        let Self::Stopped(stopped) = self else {
            panic!("{self}")
        };
        stopped
    }
}

impl Stop for EstimateError {
    fn stop(self) -> Stopped {
        let Self::Stopped(stopped) = self else {
            panic!("{self}")
        };
        stopped
    }
}
