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

use backtrack::knight::{NoTour, Order};
use backtrack::{KnightTour, Solver};

use arguments::Arguments;
use common::Outcome;

fn main() -> ExitCode {
    common::run(|arguments: Arguments| {
        let problem = arguments.problem()?;
        let mut out = BufWriter::new(io::stdout().lock());
        if arguments.all {
            list(problem, &arguments, &mut out)?;
        } else if arguments.count {
            writeln!(out, "{}", count(problem, &arguments)?)?;
        } else if arguments.check {
            check(&problem, &arguments, &mut out)?;
        } else if arguments.order == Order::Fixed {
            first(problem, &arguments, &mut out)?;
        } else {
            one(&problem, &arguments, &mut out)?;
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

/// The first tour in the search's order.
fn first(problem: KnightTour, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let reason = problem.obstacle().unwrap_or(NoTour::Exhausted);
    match Solver::new(problem).limits(arguments.limits()).try_next()? {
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
    let mut solver = Solver::new(problem).limits(arguments.limits());
    let mut tours = 0;
    while Some(tours) != arguments.limit
        && let Some(found) = solver.try_next()?
    {
        writeln!(out, "{}\n", found.state())?;
        out.flush()?;
        tours += 1;
    }
    let plural = if tours == 1 { "" } else { "s" };
    Ok(writeln!(out, "{tours} tour{plural}")?)
}

fn count(problem: KnightTour, arguments: &Arguments) -> Outcome<u64> {
    // Every tour is visited anyway, so sorting the moves would be wasted.
    let mut solver = Solver::new(problem.order(Order::Fixed)).limits(arguments.limits());
    Ok(solver.try_count()?)
}

/// Judges the numbers in the diagram as a finished tour.
fn check(problem: &KnightTour, arguments: &Arguments, out: &mut impl Write) -> Outcome {
    problem.check(problem.path())?;
    arguments.draw(|| problem.to_svg())?;
    Ok(writeln!(out, "valid")?)
}
