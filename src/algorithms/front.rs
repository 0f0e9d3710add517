//! What the public depth-first searches have in common. Each has a field `runner`.

/// The calls that need nothing of the strategy.
macro_rules! search_methods {
    ($search:ident $(<$($key:ident),+>)?: $bound:path) => {
        impl<S: $bound $($(, $key)+)?> $search<S $($(, $key)+)?> {
            /// The same search under `limits`.
            #[inline]
            pub fn limits(mut self, limits: crate::Limits) -> Self {
                self.set_limits(limits);
                self
            }

            /// Replaces the limits with a fresh budget, counted from now.
            #[inline]
            pub fn set_limits(&mut self, limits: crate::Limits) {
                self.runner.set_limits(limits);
            }

            /// Totals since the search began. A node counts each time that it is entered.
            #[must_use]
            pub fn stats(&self) -> crate::Stats {
                self.runner.stats()
            }

            /// Gives the problem back in its first state.
            #[must_use]
            pub fn into_problem(self) -> S {
                self.runner.into_problem()
            }
        }

        impl<S: $bound $($(, $key)+)?> core::fmt::Debug for $search<S $($(, $key)+)?> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple(stringify!($search)).field(&self.runner).finish()
            }
        }
    };
}

/// Inside an `impl`: one of the abilities that a runner has, with what this search adds to its docs.
macro_rules! ability {
    ($(#[$doc:meta])* progress) => {
        /// The same search, reporting how far it has come to `progress`, which any thread can read.
        ///
        $(#[$doc])*
        pub fn progress(mut self, progress: &crate::Progress) -> Self {
            self.runner = self.runner.progress(progress);
            self
        }
    };
    // `forget` drops what the strategy has gathered.
    ($(#[$doc:meta])* in_shard, |$strategy:ident| $forget:expr) => {
        /// The same question, asked afresh of one [`Shard`](crate::Shard) of the problem.
        ///
        $(#[$doc])*
        pub fn in_shard(mut self, shard: crate::Shard) -> Self {
            let $strategy = self.runner.strategy_mut();
            $forget;
            self.runner = self.runner.in_shard(shard);
            self
        }
    };
    (for_shard) => {
        /// [`new`](Self::new) and [`in_shard`](Self::in_shard) in one call.
        pub fn for_shard(problem: S, shard: crate::Shard) -> Self {
            Self::new(problem).in_shard(shard)
        }
    };
    ($(#[$doc:meta])* checkpoint) => {
        /// Where this search stands. The `name` should tell the problem from every other, its size and
        /// options included: [`resume`](Self::resume) insists on the same one.
        ///
        $(#[$doc])*
        #[cfg(feature = "checkpoint")]
        #[must_use]
        pub fn checkpoint(&self, name: &str) -> crate::Checkpoint {
            self.runner.checkpoint(name)
        }
    };
    ($(#[$doc:meta])* resume, $strategy:expr) => {
        /// Goes on from a checkpoint, with no limits. `problem` must be in the state that the first search
        /// started from. A shard's checkpoint goes on with that shard.
        ///
        $(#[$doc])*
        ///
        /// # Errors
        ///
        /// If the checkpoint has another name, is from another kind of search, or names choices that this
        /// problem does not have.
        #[cfg(feature = "checkpoint")]
        pub fn resume(
            problem: S,
            name: &str,
            checkpoint: &crate::Checkpoint,
        ) -> Result<Self, crate::CheckpointError> {
            let runner = crate::plumbing::Runner::resume(problem, $strategy, name, checkpoint)?;
            Ok(Self { runner })
        }
    };
}

pub(super) use {ability, search_methods};
