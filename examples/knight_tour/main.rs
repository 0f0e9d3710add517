//! Finds, lists, counts and checks knight's tours.
//!
//! ```sh
//! cargo run --release --example knight_tour -- 8 8 --start 3,4 --closed
//! ```

mod arguments;
#[path = "../common/mod.rs"]
mod common;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use backtrack::knight::{Count, Error, NoTour, Order, ParseError};
use backtrack::{Estimator, KnightTour, Label, Progress, Solver, Stopped, Tree};

use arguments::Arguments;
use common::{GaveUp, Outcome};

/// A search holds about 110 bytes for each square.
const MAX_SEARCHED_SQUARES: usize = 1 << 24;
/// Larger boards cannot be made out in a node of the tree.
const MAX_PICTURED_SQUARES: usize = 64;

fn main() -> ExitCode {
    common::run(|arguments: Arguments| {
        let mut out = BufWriter::new(io::stdout().lock());
        let problem = arguments.problem();
        if arguments.check {
            check(problem, &arguments, &mut out)?;
        } else if arguments.count {
            writeln!(out, "{}", count(&problem?, &arguments)?)?;
        } else if let Some(file) = &arguments.tree {
            common::write_tree(file, &tree(problem?, &arguments)?)?;
        } else if arguments.estimate {
            common::print_estimate(Estimator::new(searchable(problem?)?, 0))?;
        } else if arguments.all {
            list(problem?, &arguments, &mut out)?;
        } else if arguments.order == Order::Fixed {
            first(problem?, &arguments, &mut out)?;
        } else {
            one(&problem?, &arguments, &mut out)?;
        }
        Ok(out.flush()?)
    })
}

/// Any tour, by the quickest way.
fn one(problem: &KnightTour, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    match problem.find_one_within(arguments.limits())? {
        Ok(tour) => {
            arguments.draw(|| tour.to_svg())?;
            writeln!(out, "{tour}")?;
        }
        Err(reason) => writeln!(out, "none: {reason}")?,
    }
    Ok(())
}

fn searchable(problem: KnightTour) -> Outcome<KnightTour> {
    if problem.rows() * problem.cols() > MAX_SEARCHED_SQUARES && problem.obstacle().is_none() {
        return Err(format!("a search takes at most {MAX_SEARCHED_SQUARES} squares").into());
    }
    Ok(problem)
}

fn solver(problem: KnightTour, arguments: &Arguments) -> Outcome<Solver<KnightTour>> {
    Ok(Solver::new(searchable(problem)?).limits(arguments.limits()))
}

fn tree(problem: KnightTour, arguments: &Arguments) -> Outcome<Tree> {
    let limits = arguments
        .limits()
        .nodes(arguments.nodes.unwrap_or(Tree::DEFAULT_NODES));
    Ok(Tree::record(
        searchable(problem)?,
        limits,
        |state, square| {
            let label = Label::new(square.map_or("start".to_owned(), ToString::to_string));
            if state.rows() * state.cols() <= MAX_PICTURED_SQUARES {
                label.picture(state.to_svg())
            } else {
                label
            }
        },
    ))
}

/// The first tour in the search's order.
fn first(problem: KnightTour, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let reason = problem.obstacle().unwrap_or(NoTour::Exhausted);
    match solver(problem, arguments)?.try_next()? {
        Some(found) => {
            arguments.draw(|| found.state().to_svg())?;
            writeln!(out, "{}", found.state())?;
        }
        None => writeln!(out, "none: {reason}")?,
    }
    Ok(())
}

fn list(problem: KnightTour, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    if let Some(reason) = problem.obstacle() {
        writeln!(io::stderr(), "none: {reason}")?;
    }
    let mut solver = solver(problem, arguments)?;
    let mut tours = 0;
    while Some(tours) != arguments.limit
        && let Some(found) = solver.try_next()?
    {
        writeln!(out, "{}\n", found.state())?;
        out.flush()?;
        tours += 1;
    }
    if Some(tours) == arguments.limit {
        writeln!(
            io::stderr(),
            "note: --limit was reached, so there may be more"
        )?;
    }
    let plural = if tours == 1 { "" } else { "s" };
    Ok(writeln!(out, "{tours} tour{plural}")?)
}

fn count(problem: &KnightTour, arguments: &Arguments) -> Outcome<Count> {
    let pool = common::pool(arguments.threads)?;
    let (limits, progress) = (arguments.limits(), Progress::new());
    let tours = common::with_progress_bar(&progress, || {
        pool.install(|| problem.count_within(limits, &progress))
    });
    tours.map_err(|stopped| match stopped {
        Stopped::MemoryLimit => GaveUp(format!(
            "{stopped}: this count needs more than {} MiB (see --memory), or than the system gives",
            arguments.memory() >> 20
        ))
        .into(),
        _ => stopped.into(),
    })
}

/// Judges the numbers in the diagram as a finished tour.
fn check(problem: Outcome<KnightTour>, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    use ParseError::{Board, MissingStep, RepeatedStep};
    let fault = match problem {
        Ok(problem) => {
            arguments.draw(|| problem.to_svg())?;
            problem.check(problem.path()).err().map(Into::into)
        }
        // Numbers that are no knight's path are a wrong tour, not an unreadable file.
        Err(error) => match error.downcast_ref() {
            Some(MissingStep { .. } | RepeatedStep { .. } | Board(Error::NotAMove { .. })) => {
                Some(error)
            }
            _ => return Err(error),
        },
    };
    match fault {
        Some(fault) => writeln!(out, "invalid: {fault}")?,
        None => writeln!(out, "valid")?,
    }
    Ok(())
}
