//! Capture reading.
