//! What wrappers and drivers of a problem have in common.

/// Inside `impl Search` for a wrapper with a field `problem`: the methods that it leaves unchanged.
macro_rules! forward {
    ($($method:ident),+) => { $(crate::wrap::forward!(@ $method);)+ };
    (@ choices) => {
        #[inline]
        fn choices(&self) -> impl IntoIterator<Item = Self::Choice> {
            self.problem.choices()
        }
    };
    (@ apply) => {
        #[inline]
        fn apply(&mut self, choice: &Self::Choice) -> Self::Undo {
            self.problem.apply(choice)
        }
    };
    (@ undo) => {
        #[inline]
        fn undo(&mut self, choice: &Self::Choice, undo: Self::Undo) {
            self.problem.undo(choice, undo);
        }
    };
    (@ $test:ident) => {
        #[inline]
        fn $test(&self) -> bool {
            self.problem.$test()
        }
    };
}

/// Inside `impl Cost` for a wrapper of `S` that leaves costs as they are.
macro_rules! forward_cost {
    () => {
        type Value = S::Value;
        const MAXIMIZE: bool = S::MAXIMIZE;

        #[inline]
        fn cost(&self) -> S::Value {
            self.problem.cost()
        }

        #[inline]
        fn bound(&self) -> S::Value {
            self.problem.bound()
        }
    };
}

/// The accessors of a public wrapper of `S`.
macro_rules! wrapper_methods {
    () => {
        /// The problem inside, in its present state.
        #[must_use]
        pub fn problem(&self) -> &S {
            &self.problem
        }

        /// Takes the problem out.
        #[must_use]
        pub fn into_problem(self) -> S {
            self.problem
        }
    };
}

/// The calls that every driver shares with `Solver`. Its field `solver` runs a wrapper of `S`.
macro_rules! driver_methods {
    ($driver:ident: $bound:path) => {
        crate::wrap::driver_methods!($driver: $bound, |driver: &Self| driver.solver.stats());
    };
    ($driver:ident: $bound:path, $stats:expr) => {
        impl<S: $bound> $driver<S> {
            /// The same search under `limits`.
            pub fn limits(mut self, limits: crate::Limits) -> Self {
                self.set_limits(limits);
                self
            }

            /// Replaces the limits with a fresh budget, counted from now.
            pub fn set_limits(&mut self, limits: crate::Limits) {
                self.solver.set_limits(limits);
            }

            /// Totals since the search began. A node counts each time that it is entered.
            #[must_use]
            pub fn stats(&self) -> crate::Stats {
                $stats(self)
            }

            /// Gives the problem back in its first state.
            #[must_use]
            pub fn into_problem(self) -> S {
                self.solver.into_problem().problem
            }
        }

        impl<S: $bound> core::fmt::Debug for $driver<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($driver)).field("stats", &self.stats()).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use {driver_methods, forward, forward_cost, wrapper_methods};
