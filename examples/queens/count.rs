//! `--count`, on threads, in shards, and with checkpoints.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use backtrack::queens::count::Jobs;
use backtrack::{Cancel, Checkpoint, Limits, Progress, Search, Solver, Stopped};
use indicatif::HumanDuration;

use crate::common::{self, GaveUp, Outcome};
use crate::{Arguments, Board};

const SAVE_EVERY: Duration = Duration::from_secs(3);
/// How long `--estimate` counts before it extrapolates.
const TRIAL: Duration = Duration::from_secs(2);

pub(crate) fn print(board: Board, arguments: &Arguments) -> Outcome {
    let saved = arguments
        .checkpoint
        .as_ref()
        .map(Checkpoint::load)
        .transpose()?
        .flatten();
    let shard = arguments.shard.unwrap_or_default();
    let answer = common::pool(arguments.threads)?.install(|| match board {
        Board::Empty(board) if arguments.fundamental => {
            // Refuse the sizes that the plain count does.
            let _ = Jobs::new(board.size())?;
            Ok(board.fundamental_solutions().count().to_string())
        }
        Board::Empty(board) => {
            // A count must be finished by the method that began it, even if there is now a better one.
            let jobs = match saved
                .as_ref()
                .and_then(|saved| saved.name().rsplit_once(", method "))
            {
                Some((_, method)) => Jobs::with_method(board.size(), method)?,
                None => Jobs::new(board.size())?,
            };
            let jobs = jobs.backend(arguments.backend.unwrap_or_default())?;
            let name = format!(
                "{} queens, shard {shard}, method {}",
                jobs.size(),
                jobs.method()
            );
            count(jobs, Jobs::count, &name, saved, arguments)
        }
        Board::Blocked(board) => {
            let name = format!(
                "queens, shard {shard}, board {}",
                board.to_string().replace('\n', "/")
            );
            count(board, |_| 1, &name, saved, arguments)
        }
    })?;
    Ok(writeln!(io::stdout(), "{answer}")?)
}

/// The sum of `value` over the problem's goals, or with `--estimate` the time that would take.
fn count<S: Search + Clone + Send>(
    problem: S,
    value: fn(&S) -> u64,
    name: &str,
    saved: Option<Checkpoint>,
    arguments: &Arguments,
) -> Outcome<String> {
    let solver = match saved {
        Some(saved) => Solver::resume(problem, name, &saved)?,
        None => Solver::for_shard(problem, arguments.shard.unwrap_or_default()),
    };
    let progress = Progress::new();
    let solver = solver.progress(&progress);
    if arguments.estimate {
        let began = Instant::now();
        let _ = solver.limits(Limits::default().time(TRIAL)).par_sum(value);
        return Ok(
            match Duration::try_from_secs_f64(began.elapsed().as_secs_f64() / progress.fraction()) {
                Ok(time) => format!("time: about {}", HumanDuration(time)),
                Err(_) => "time: more than a century".to_owned(),
            },
        );
    }
    let total = common::with_progress_bar(&progress, || match &arguments.checkpoint {
        Some(file) => sum_with_checkpoints(solver, value, name, file, arguments.seconds),
        None => Ok(solver.limits(arguments.limits()).par_sum(value)?),
    })?;
    Ok(total.to_string())
}

fn sum_with_checkpoints<S: Search + Clone + Send>(
    mut solver: Solver<S>,
    value: fn(&S) -> u64,
    name: &str,
    file: &Path,
    time_limit: Option<Duration>,
) -> Outcome<u128> {
    let (interrupt, began) = (Cancel::new(), Instant::now());
    let handle = interrupt.clone();
    ctrlc::set_handler(move || handle.cancel())?;
    let time_left = || {
        time_limit
            .unwrap_or(Duration::MAX)
            .saturating_sub(began.elapsed())
    };
    // A file that cannot be written should show before any work is done.
    solver.checkpoint(name).save(file)?;
    loop {
        solver.set_limits(
            Limits::default()
                .time(SAVE_EVERY.min(time_left()))
                .cancel(&interrupt),
        );
        let outcome = solver.par_sum(value);
        solver.checkpoint(name).save(file)?;
        match outcome {
            Ok(total) => return Ok(total),
            Err(Stopped::TimeLimit) if !time_left().is_zero() => {}
            Err(stopped) => {
                return Err(GaveUp(format!(
                    "{stopped}; the same command goes on from {}",
                    file.display()
                ))
                .into());
            }
        }
    }
}
