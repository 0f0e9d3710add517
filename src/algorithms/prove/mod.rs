//! Two-player proof search.
