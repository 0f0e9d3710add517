//! What the examples share: starting MPI, the cluster's flags, and printing from one rank.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use backtrack_mpi::mpi::traits::Communicator;
use backtrack_mpi::{Cluster, mpi};

#[derive(clap::Args)]
pub(crate) struct ClusterFlags {
    /// Record finished work here, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Divide the work into K shards [default: 32 for each rank]
    #[arg(long, value_name = "K")]
    shards: Option<u32>,
}

pub(crate) fn run(
    flags: ClusterFlags,
    program: impl FnOnce(Cluster<'_>) -> Result<String, Box<dyn Error>>,
) -> ExitCode {
    let (universe, _) =
        mpi::initialize_with_threading(mpi::Threading::Funneled).expect("MPI starts once");
    let world = universe.world();
    let cluster = flags
        .shards
        .into_iter()
        .fold(Cluster::new(&world), Cluster::shards);
    let outcome = program(flags.journal.into_iter().fold(cluster, Cluster::journal));
    if world.rank() == 0 {
        // A closed pipe ends the program quietly.
        let _ = match &outcome {
            Ok(answer) => writeln!(io::stdout(), "{answer}"),
            Err(error) => writeln!(io::stderr(), "error: {error}"),
        };
    }
    outcome.map_or(ExitCode::from(2), |_| ExitCode::SUCCESS)
}
