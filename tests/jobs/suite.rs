//! The examples that solve a problem from a file, run as a user runs them.

mod clique;
mod deliveries;
mod effort;
mod files;
mod job_shop;
mod knapsack;
mod sokoban;
mod versions;
