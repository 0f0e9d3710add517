//! Numbers the ways to share the rows between the halves, and uses the board's eight symmetries to
//! drop most solutions and give the rest the weight of those dropped.

use super::job::{Job, MAX_SIZE};

/// Pascal's triangle: `CHOOSE[n][k]` ways to pick `k` of `n`.
static CHOOSE: [[u32; MAX_SIZE / 2 + 1]; MAX_SIZE + 1] = {
    let mut table = [[0; MAX_SIZE / 2 + 1]; MAX_SIZE + 1];
    let mut n = 0;
    while n <= MAX_SIZE {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= MAX_SIZE / 2 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The number of cases: the west's rows and, on an odd board, the middle column's queen.
pub(super) fn cases(size: usize) -> u64 {
    let middle_queens = if size % 2 == 1 { size / 2 + 1 } else { 1 };
    row_sets(size / 2) * middle_queens as u64
}

/// The job of one case, unless other jobs stand for all of its solutions.
pub(super) fn job(size: usize, case: u64) -> Option<Job> {
    let half = size / 2;
    let rows = nth_row_set(half, (case % row_sets(half)) as u32);
    if size.is_multiple_of(2) {
        return even_job(size, rows);
    }
    // Some mirror image has the middle row's queen out of the west.
    let north = (1 << half) - 1;
    let west_rows = rows & north | (rows & !north) << 1;
    match (case / row_sets(half)) as usize {
        0 => centre_job(size, west_rows, mirror_weight(half, rows)),
        distance => cross_job(size, west_rows, distance),
    }
}

/// A turn or a mirror moves the queen on either long diagonal to the other half, and leaves the
/// other diagonal's queen in its half. So only solutions with both in the west are counted, twice
/// over for each that there is. That leaves the north-south mirror, and with no such queen the
/// east-west one too.
fn even_job(size: usize, west_rows: u32) -> Option<Job> {
    let upside_down = reverse(size, west_rows);
    if upside_down < west_rows {
        return None;
    }
    let flips = if upside_down == west_rows { 1 } else { 2 };
    let weights = [mirror_weight(size / 2, west_rows), 2 * flips, 4 * flips];
    let mut job = Job::new(size, west_rows, weights);
    for col in size / 2..size {
        job.close(col, col);
        job.close(size - 1 - col, col);
    }
    Some(job)
}

/// An odd board with a queen in the centre, which leaves the two mirrors.
fn centre_job(size: usize, west_rows: u32, weight: u64) -> Option<Job> {
    (weight > 0).then(|| {
        let mut job = Job::new(size, west_rows, [weight; 3]);
        job.place(size / 2, size / 2);
        job
    })
}

/// An odd board whose middle column has its queen at `distance` from the centre. The middle row's
/// queen is at another distance, or they would share a diagonal. So just one of a solution's eight
/// images has the first to the south, and the second to the east and nearer.
fn cross_job(size: usize, west_rows: u32, distance: usize) -> Option<Job> {
    let middle = size / 2;
    if distance == 1 || west_rows >> (middle + distance) & 1 == 1 {
        return None;
    }
    let mut job = Job::new(size, west_rows, [8; 3]);
    job.place(middle + distance, middle);
    for col in middle + distance..size {
        job.close(middle, col);
    }
    Some(job)
}

/// The number of sets that the two mirrors make of these `half` rows out of twice as many, if this
/// is the least of them, and otherwise 0.
fn mirror_weight(half: usize, rows: u32) -> u64 {
    let others = ((1_u64 << (2 * half)) - 1) as u32 ^ rows;
    let images = [
        rows,
        others,
        reverse(2 * half, rows),
        reverse(2 * half, others),
    ];
    if images.iter().any(|&image| image < rows) {
        return 0;
    }
    4 / images.iter().filter(|&&image| image == rows).count() as u64
}

fn reverse(size: usize, rows: u32) -> u32 {
    rows.reverse_bits().unbounded_shr(32 - size as u32)
}

fn row_sets(half: usize) -> u64 {
    CHOOSE[2 * half][half].into()
}

/// The sets of `half` rows out of twice as many, in numerical order.
fn nth_row_set(half: usize, mut rank: u32) -> u32 {
    let (mut rows, mut wanted) = (0, half);
    for row in (0..2 * half).rev() {
        if rank >= CHOOSE[row][wanted] {
            rank -= CHOOSE[row][wanted];
            rows |= 1 << row;
            wanted -= 1;
        }
    }
    rows
}
