//! Slow, obvious versions to compare with.

pub(crate) type Square = (usize, usize);

pub(crate) fn attack(a: Square, b: Square) -> bool {
    a.0 == b.0 || a.1 == b.1 || a.0 + a.1 == b.0 + b.1 || a.0 + b.1 == b.0 + a.1
}

/// The columns of the row below `columns` that no queen attacks.
pub(crate) fn safe_columns(size: usize, columns: &[usize]) -> Vec<usize> {
    let is_safe = |col| {
        !columns
            .iter()
            .copied()
            .enumerate()
            .any(|queen| attack(queen, (columns.len(), col)))
    };
    (0..size).filter(|&col| is_safe(col)).collect()
}

/// Every solution on allowed squares, in lexicographic order.
pub(crate) fn solutions(size: usize, allowed: impl Fn(Square) -> bool) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |starts, row| {
        let mut longer = Vec::new();
        for start in starts {
            let columns = safe_columns(size, &start)
                .into_iter()
                .filter(|&col| allowed((row, col)));
            longer.extend(columns.map(|col| [&start[..], &[col]].concat()));
        }
        longer
    })
}

pub(crate) fn is_solution(size: usize, columns: &[usize]) -> bool {
    let distinct = |line: &dyn Fn(usize, usize) -> usize| {
        let mut seen = vec![false; 2 * size];
        columns
            .iter()
            .enumerate()
            .all(|(row, &col)| !std::mem::replace(&mut seen[line(row, col)], true))
    };
    columns.len() == size
        && columns.iter().all(|&col| col < size)
        && distinct(&|_, col| col)
        && distinct(&|row, col| row + col)
        && distinct(&|row, col| size + row - col)
}
