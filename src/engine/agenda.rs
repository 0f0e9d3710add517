//! The tasks that nobody is working on.

use alloc::collections::VecDeque;

use super::task::Task;

/// Tasks in the order that a sequential search would do them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    tasks: VecDeque<Task>,
    share: f64,
}

impl Agenda {
    pub(crate) fn insert(&mut self, task: Task) {
        if task.is_empty() {
            return;
        }
        self.share += task.share();
        self.tasks.insert(self.place_of(&task), task);
    }

    pub(crate) fn pop_first(&mut self) -> Option<Task> {
        self.tasks
            .pop_front()
            .inspect(|task| self.share -= task.share())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    /// The sum of the tasks' [`Task::share`].
    pub(crate) fn share(&self) -> f64 {
        self.share
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Removes the tasks that come after `task`.
    #[cfg(feature = "parallel")]
    pub(crate) fn split_off_after(&mut self, task: &Task) -> VecDeque<Task> {
        let later = self.tasks.split_off(self.place_of(task));
        self.share -= later.iter().map(Task::share).sum::<f64>();
        later
    }

    fn place_of(&self, task: &Task) -> usize {
        self.tasks
            .partition_point(|other| other.order(task).is_lt())
    }
}

impl Extend<Task> for Agenda {
    fn extend<I: IntoIterator<Item = Task>>(&mut self, tasks: I) {
        tasks.into_iter().for_each(|task| self.insert(task));
    }
}

impl IntoIterator for Agenda {
    type Item = Task;
    type IntoIter = alloc::collections::vec_deque::IntoIter<Task>;

    fn into_iter(self) -> Self::IntoIter {
        self.tasks.into_iter()
    }
}
