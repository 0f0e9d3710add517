//! The tests that need the inside of the solver, and the plain model that they compare it with.

mod growth;
mod methods;
mod plain;
mod priced;
