//! The tuned queens count, on a cluster.

mod common;

use std::process::ExitCode;

use backtrack::queens::count::Jobs;
use clap::Parser;

/// Counts the ways to place N queens. Start it with mpirun.
#[derive(Parser)]
#[command(name = "cluster_queens")]
struct Arguments {
    #[arg(value_name = "N")]
    size: usize,
    /// Count by this method, to finish a journal that an earlier release began
    #[arg(long)]
    method: Option<String>,
    #[command(flatten)]
    cluster: common::ClusterFlags,
}

fn main() -> ExitCode {
    let Arguments {
        size,
        method,
        cluster,
    } = Arguments::parse();
    common::run(cluster, |cluster| {
        let jobs = method.map_or_else(
            || Jobs::new(size),
            |method| Jobs::with_method(size, &method),
        )?;
        let name = format!("{size} queens, method {}", jobs.method());
        Ok(cluster.sum(jobs, &name, Jobs::count)?.to_string())
    })
}
