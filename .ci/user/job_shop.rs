//! A job-shop schedule: branch and bound, stopped, saved, and finished on threads.

use std::time::Duration;

use backtrack::{Checker, Checkpoint, Cost, Limits, Optimizer, Search, Stopped};

use crate::Outcome;

const MACHINES: usize = 6;

/// Each step's machine and duration.
type Job = [(usize, u32); MACHINES];

/// Fisher and Thompson's 6×6 instance, `ft06`, whose shortest schedule takes 55.
const FT06: [Job; 6] = [
    [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
    [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
    [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
    [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
    [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
    [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
];

/// A choice is the job whose next step starts, as early as it can.
#[derive(Clone, PartialEq)]
struct Shop {
    jobs: &'static [Job],
    steps_done: Vec<usize>,
    job_free: Vec<u32>,
    machine_free: [u32; MACHINES],
}

struct Step {
    machine: usize,
    start: u32,
    end: u32,
}

impl Shop {
    fn new(jobs: &'static [Job]) -> Self {
        Self {
            jobs,
            steps_done: vec![0; jobs.len()],
            job_free: vec![0; jobs.len()],
            machine_free: [0; MACHINES],
        }
    }

    fn next_step(&self, job: usize) -> Option<Step> {
        let &(machine, duration) = self.jobs[job].get(self.steps_done[job])?;
        let start = self.job_free[job].max(self.machine_free[machine]);
        Some(Step {
            machine,
            start,
            end: start + duration,
        })
    }
}

impl Search for Shop {
    type Choice = usize;
    /// When the job and the machine were free before.
    type Undo = (u32, u32);

    /// Only the rivals of the step that could end first, as one of them begins a best schedule.
    fn choices(&self) -> impl IntoIterator<Item = usize> {
        let steps = (0..self.jobs.len()).filter_map(|job| Some((job, self.next_step(job)?)));
        let first = steps.clone().min_by_key(|(_, step)| step.end);
        steps.filter_map(move |(job, step)| {
            let (_, first) = first.as_ref()?;
            (step.machine == first.machine && step.start < first.end).then_some(job)
        })
    }

    fn apply(&mut self, &job: &usize) -> (u32, u32) {
        let step = self
            .next_step(job)
            .expect("only unfinished jobs are offered");
        self.steps_done[job] += 1;
        (
            std::mem::replace(&mut self.job_free[job], step.end),
            std::mem::replace(&mut self.machine_free[step.machine], step.end),
        )
    }

    fn undo(&mut self, &job: &usize, (job_free, machine_free): (u32, u32)) {
        self.steps_done[job] -= 1;
        let (machine, _) = self.jobs[job][self.steps_done[job]];
        self.job_free[job] = job_free;
        self.machine_free[machine] = machine_free;
    }

    fn is_goal(&self) -> bool {
        self.steps_done.iter().all(|&done| done == MACHINES)
    }
}

impl Cost for Shop {
    type Value = u32;

    fn cost(&self) -> u32 {
        self.job_free.iter().copied().fold(0, u32::max)
    }

    /// No job and no machine ends before it has done its own remaining work.
    fn bound(&self) -> u32 {
        let mut machine_end = self.machine_free;
        let mut latest = 0;
        for (job, steps) in self.jobs.iter().enumerate() {
            let mut job_end = self.job_free[job];
            for &(machine, duration) in &steps[self.steps_done[job]..] {
                job_end = job_end.max(self.machine_free[machine]) + duration;
                machine_end[machine] += duration;
            }
            latest = latest.max(job_end);
        }
        machine_end.into_iter().fold(latest, u32::max)
    }
}

pub fn run() -> Outcome {
    let small = Shop::new(&FT06[..3]);
    Checker::new(small.clone()).bounds().run()?;
    let shortest = small
        .clone()
        .solutions()
        .map_ref(|found| found.state().cost())
        .min();
    assert_eq!(
        Optimizer::new(small).try_best()?.map(|best| *best.cost()),
        shortest
    );

    let mut optimizer = Optimizer::new(Shop::new(&FT06)).limits(Limits::default().nodes(200));
    assert_eq!(optimizer.try_best().err(), Some(Stopped::NodeLimit));
    assert!(optimizer.best().is_some_and(|best| *best.cost() > 55));
    let saved: Checkpoint = optimizer.checkpoint("ft06").to_string().parse()?;

    let patient = Limits::default().time(Duration::from_secs(600));
    let mut optimizer = Optimizer::resume(Shop::new(&FT06), "ft06", &saved)?.limits(patient);
    let best = optimizer.par_best()?.ok_or("every shop has a schedule")?;
    assert_eq!(*best.cost(), 55);

    let mut shop = Shop::new(&FT06);
    for job in best.path() {
        shop.apply(job);
    }
    assert!(shop.is_goal());
    assert_eq!(shop.cost(), 55);
    Ok(())
}
