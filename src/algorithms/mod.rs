//! Questions other than "list the solutions", each put to the one depth-first loop.

mod depth_bound;

pub use depth_bound::DepthBound;
