//! Counting solutions, and marking enough of them that any one can soon be found again by its number.

use alloc::vec::Vec;

use crate::Search;
#[cfg(feature = "parallel")]
use crate::Stopped;
#[cfg(feature = "parallel")]
use crate::plumbing::Fork;
use crate::plumbing::{AfterPause, Context, Position, Step, Strategy, Task};

/// This holds tens of thousands of marks, and more would hardly make a draw quicker.
const MAX_BYTES: usize = 8 << 20;

/// Workers stop for a [`Marks::tidy`] no more often than once for this many bytes of marks.
#[cfg(feature = "parallel")]
const MIN_UNTIDY_BYTES: usize = 64 << 10;

/// A stretch of solutions that are consecutive in search order.
#[cfg_attr(feature = "checkpoint", derive(serde::Serialize, serde::Deserialize))]
struct Mark {
    /// The first of them, and all of the tree after it.
    place: Task,
    solutions: u64,
    /// No solution, counted or not, lies between the mark before and this. So the two can be joined.
    is_adjacent: bool,
}

impl Mark {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.place.heap_bytes()
    }
}

/// Marks every so many solutions, and fewer as they outgrow their memory.
pub(super) struct Marks {
    marks: Vec<Mark>,
    bytes: usize,
    max_bytes: usize,
    /// The most solutions that a mark stands for.
    stride: u64,
    /// The search has gone straight on from the last mark.
    is_unbroken: bool,
    /// How many more solutions the last mark may take.
    room: u64,
    #[cfg(feature = "parallel")]
    threads: Threads,
}

/// Workers' marks can be joined only where no task lies between them, which the original does
/// not know. So when it has merged too many, the workers stop for the caller to tidy them.
#[cfg(feature = "parallel")]
#[derive(Default)]
struct Threads {
    count: usize,
    untidy_bytes: usize,
    must_stop: bool,
}

impl Marks {
    pub(super) fn new() -> Self {
        Self {
            marks: Vec::new(),
            bytes: 0,
            max_bytes: 0,
            stride: 1,
            is_unbroken: false,
            room: 0,
            #[cfg(feature = "parallel")]
            threads: Threads::default(),
        }
    }

    /// Puts the marks in search order and within their memory. The tasks that remain are `unsearched`,
    /// in search order.
    pub(super) fn tidy(&mut self, unsearched: &[Task]) {
        self.marks.sort_by(|a, b| a.place.order(&b.place));
        let mut previous = None;
        for mark in &mut self.marks {
            let tasks_before = unsearched.partition_point(|task| task.order(&mark.place).is_lt());
            mark.is_adjacent = previous.replace(tasks_before) == Some(tasks_before);
        }
        self.thin();
        (self.is_unbroken, self.room) = (false, 0);
        #[cfg(feature = "parallel")]
        {
            self.threads.untidy_bytes = 0;
        }
    }

    /// If the marks are over their memory, joins neighbours until they take half of it.
    fn thin(&mut self) {
        if self.bytes <= self.max_bytes {
            return;
        }
        let total: u64 = self.marks.iter().map(|mark| mark.solutions).sum();
        loop {
            self.marks.dedup_by(|mark, before| {
                let joins = mark.is_adjacent && before.solutions + mark.solutions <= self.stride;
                if joins {
                    before.solutions += mark.solutions;
                    self.bytes -= mark.bytes();
                }
                joins
            });
            if self.bytes <= self.max_bytes / 2 || self.stride >= total {
                return;
            }
            self.stride = self.stride.saturating_mul(2);
        }
    }

    /// The number of each mark's first solution, and then the total, once the whole tree is searched.
    pub(super) fn number(&mut self) -> Vec<u64> {
        self.tidy(&[]);
        let totals = self.marks.iter().scan(0, |total, mark| {
            *total += mark.solutions;
            Some(*total)
        });
        [0].into_iter().chain(totals).collect()
    }

    /// The task that starts at a mark.
    pub(super) fn place(&self, mark: usize) -> &Task {
        &self.marks[mark].place
    }
}

impl<S: Search> Strategy<S> for Marks {
    fn prepare(&mut self, context: Context) {
        self.max_bytes = context.memory.min(MAX_BYTES);
        #[cfg(feature = "parallel")]
        {
            self.threads.count = context.threads;
        }
    }

    #[inline]
    fn enter(&mut self, state: &S, _: usize) -> Step {
        Step::at(state, || match self.marks.last_mut() {
            Some(last) if self.room > 0 => {
                last.solutions += 1;
                self.room -= 1;
                false
            }
            _ => true,
        })
    }

    fn paused(&mut self, at: Position<'_, S>) -> AfterPause {
        let mark = Mark {
            place: at.place().onwards(),
            solutions: 1,
            is_adjacent: self.is_unbroken,
        };
        self.bytes += mark.bytes();
        self.marks.push(mark);
        self.thin();
        let taken = self.marks.last().map_or(0, |last| last.solutions);
        (self.is_unbroken, self.room) = (true, self.stride.saturating_sub(taken));
        AfterPause::GoOn
    }

    fn lose_path(&mut self, _: usize) {
        (self.is_unbroken, self.room) = (false, 0);
    }

    #[cfg(feature = "parallel")]
    #[inline]
    fn stop_reason(&self) -> Option<Stopped> {
        self.threads.must_stop.then_some(Stopped::MemoryLimit)
    }
}

#[cfg(feature = "parallel")]
impl<S: Search> Fork<S> for Marks {
    fn fork(&self) -> Self {
        let threads = Threads {
            untidy_bytes: 0,
            count: 1,
            must_stop: self.threads.untidy_bytes > self.max_bytes.max(MIN_UNTIDY_BYTES),
        };
        Self {
            max_bytes: self.max_bytes / self.threads.count,
            stride: self.stride,
            threads,
            ..Self::new()
        }
    }

    fn merge(&mut self, copy: Self) {
        self.bytes += copy.bytes;
        self.threads.untidy_bytes += copy.bytes;
        self.marks.extend(copy.marks);
    }
}

#[cfg(feature = "checkpoint")]
impl<S: Search> crate::plumbing::Save<S> for Marks {
    fn save(&self, saved: &mut crate::plumbing::Saved) {
        saved.put("marks", &(&self.marks, self.stride));
    }

    fn restore(
        &mut self,
        saved: &mut crate::plumbing::Restoring<'_, S>,
    ) -> Result<(), crate::CheckpointError> {
        (self.marks, self.stride) = saved.take("marks")?;
        let total =
            (self.marks.iter()).try_fold(0_u64, |total, mark| total.checked_add(mark.solutions));
        if total.is_none() || self.stride == 0 {
            return Err(crate::CheckpointError::Malformed(
                "its marks are impossible".into(),
            ));
        }
        self.bytes = self.marks.iter().map(Mark::bytes).sum();
        (self.marks.iter()).try_for_each(|mark| saved.visit(&mark.place, |_| Some(())))
    }
}
