//! The tree whose goals are the jobs.
//!
//! Checkpoints name its nodes and hold sums of its jobs. So whatever changes the tree or any job's
//! value, here or in `symmetry`, is a new method with a new name.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::job::{self, Job, Workspace};
use super::simd::Cpu;
use super::{Backend, Error, symmetry};
use crate::Search;

const METHOD: &str = "halves-1";

/// The most parts into which a node divides its cases.
const FAN_OUT: u64 = 8;

/// Neighbouring cases are about as hard as each other, so they are taken this far apart, which
/// makes every subtree a fair sample. As a prime above any number of cases, it reaches each once.
const STRIDE: u128 = 0x9e37_79b9_7f4a_7c55;

/// The count of an empty board, as a [`Search`] whose goals are short, independent jobs.
///
/// The number of solutions is the sum of [`count`](Self::count) over the goals. The tree and each
/// job's value depend on the size and the [`method`](Self::method) alone, never on the processor,
/// so machines can share one count. Subtrees near the root take about equally long.
///
/// ```
/// use backtrack::Solver;
/// use backtrack::queens::count::Jobs;
///
/// assert_eq!(Solver::new(Jobs::new(10)?).try_sum(Jobs::count), Ok(724));
/// # Ok::<(), backtrack::queens::count::Error>(())
/// ```
pub struct Jobs {
    size: usize,
    cpu: Cpu,
    node: Node,
    ancestors: Vec<Node>,
    /// Made by the first job, and not cloned. The lock lets `count` take `&self`.
    workspace: Mutex<Option<Box<Workspace>>>,
}

#[derive(Clone, Copy, Debug)]
enum Node {
    /// Two or more cases, from the `first` that the stride reaches.
    Cases {
        first: u64,
        len: u64,
    },
    /// One case, with `queens` more placed to make it shorter.
    Job {
        job: Job,
        queens: usize,
    },
    Empty,
}

impl Jobs {
    /// The widest board.
    pub const MAX_SIZE: usize = job::MAX_SIZE;

    /// The jobs of a `size`×`size` board, by this release's best method, on the default
    /// [`Backend`].
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(size: usize) -> Result<Self, Error> {
        if size > Self::MAX_SIZE {
            return Err(Error::TooLarge { size });
        }
        Ok(Self {
            size,
            cpu: Cpu::detect(Backend::default()).unwrap_or_default(),
            node: Node::cases(size, 0, symmetry::cases(size)),
            ancestors: Vec::new(),
            workspace: Mutex::default(),
        })
    }

    /// The jobs of the named [`method`](Self::method), to finish a count that another release
    /// began.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownMethod`] if this release does not have it, and those of [`new`](Self::new).
    pub fn with_method(size: usize, method: &str) -> Result<Self, Error> {
        match method {
            METHOD => Self::new(size),
            _ => Err(Error::UnknownMethod {
                name: method.to_owned(),
            }),
        }
    }

    /// The same jobs, run on `backend`.
    ///
    /// # Errors
    ///
    /// [`Error::Unavailable`] unless it is among [`Backend::available`].
    pub fn backend(mut self, backend: Backend) -> Result<Self, Error> {
        self.cpu = Cpu::detect(backend).ok_or(Error::Unavailable { backend })?;
        Ok(self)
    }

    /// The board's width.
    #[must_use]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The name of this tree and its values, which means the same in every release. Keep it with a
    /// checkpoint or a shard's result.
    #[must_use]
    pub fn method(&self) -> &'static str {
        METHOD
    }

    /// At a goal, runs the job and gives the number of solutions that it stands for, mirror images
    /// and turns included. Anywhere else it gives 0.
    #[must_use]
    pub fn count(&self) -> u64 {
        let (Node::Job { job, .. }, true) = (&self.node, self.is_goal()) else {
            return 0;
        };
        let mut workspace = self
            .workspace
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        workspace
            .get_or_insert_with(|| Box::new(Workspace::new(self.size)))
            .run(self.cpu, job)
    }

    /// The column of the next queen that the tree places, if the job needs another. Each shortens
    /// a job about tenfold; near the middle, it also rules out much of the other half.
    fn next_column(&self, queens: usize) -> Option<usize> {
        let half = self.size / 2;
        let needed = half.saturating_sub(10) * 3 / 2;
        (queens < needed).then(|| match queens % 2 {
            0 => half - 1 - queens / 2,
            _ => self.size - half + queens / 2,
        })
    }

    fn child(&self, choice: usize) -> Option<Node> {
        match self.node {
            Node::Cases { first, len } => {
                let (part, parts) = (choice as u64, len.min(FAN_OUT));
                (part < parts).then(|| {
                    let (start, end) = (len * part / parts, len * (part + 1) / parts);
                    Node::cases(self.size, first + start, end - start)
                })
            }
            Node::Job { mut job, queens } => {
                let col = self.next_column(queens)?;
                let row = (0..self.size)
                    .filter(|row| job.open_rows(col) >> row & 1 == 1)
                    .nth(choice)?;
                job.place(row, col);
                Some(Node::Job {
                    job,
                    queens: queens + 1,
                })
            }
            Node::Empty => None,
        }
    }
}

impl Node {
    fn cases(size: usize, first: u64, len: u64) -> Self {
        if len > 1 {
            return Self::Cases { first, len };
        }
        let case = u128::from(first) * STRIDE % u128::from(symmetry::cases(size));
        symmetry::job(size, case as u64).map_or(Self::Empty, |job| Self::Job { job, queens: 0 })
    }
}

impl Search for Jobs {
    /// A subtree's position among its siblings.
    type Choice = usize;
    type Undo = ();

    fn choices(&self) -> impl IntoIterator<Item = usize> {
        0..match &self.node {
            Node::Cases { len, .. } => FAN_OUT.min(*len) as usize,
            Node::Job { job, queens } => self
                .next_column(*queens)
                .map_or(0, |col| job.open_rows(col).count_ones() as usize),
            Node::Empty => 0,
        }
    }

    fn apply(&mut self, &choice: &usize) {
        self.ancestors.push(self.node);
        self.node = self.child(choice).unwrap_or(Node::Empty);
    }

    fn undo(&mut self, _: &usize, (): ()) {
        if let Some(parent) = self.ancestors.pop() {
            self.node = parent;
        }
    }

    fn is_goal(&self) -> bool {
        matches!(self.node, Node::Job { queens, .. } if self.next_column(queens).is_none())
    }
}

impl Clone for Jobs {
    fn clone(&self) -> Self {
        Self {
            ancestors: self.ancestors.clone(),
            workspace: Mutex::default(),
            ..*self
        }
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Jobs")
            .field("size", &self.size)
            .field("method", &self.method())
            .field("depth", &self.ancestors.len())
            .finish_non_exhaustive()
    }
}
