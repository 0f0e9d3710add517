//! What the Go programs share.

pub mod answers;
pub mod count;
pub mod file;
pub mod gain;
pub mod line;
pub mod marks;
pub mod question;
mod words;
