//! The depth-first loop.

use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::Ordering::Relaxed;

use super::meter::Allowance;
use super::stack::{Frame, Siblings, Stack};
use super::{Stats, Visitor};
use crate::Search;

/// Tests a node. Says whether to pause at it, and whether to go below it.
#[inline(always)]
pub(super) fn examine<S: Search>(
    problem: &S,
    stats: &mut Stats,
    visitor: &mut impl Visitor<S>,
) -> (bool, bool) {
    if problem.is_dead_end() {
        (false, false)
    } else if problem.is_goal() {
        stats.solutions += 1;
        (visitor.pauses_at(problem), problem.continues_past_goal())
    } else {
        (false, true)
    }
}

/// Applies `choice` and walks on. True if it paused at a goal.
///
/// Choices borrow the problem, so a node's are copied out before the first is applied. That first one
/// goes straight into `choice`, and a leaf never touches the stack. For anything rare (a limit, a
/// partial node, a need for more room) the loop ends and its caller starts it again. It makes no
/// calls of its own, so its variables stay in registers.
#[inline(never)]
pub(super) fn walk<S: Search>(
    problem: &mut S,
    stack: &mut Stack<S::Choice, S::Undo>,
    stats: &mut Stats,
    mut choice: S::Choice,
    allowance: Allowance<'_>,
    visitor: &mut impl Visitor<S>,
) -> bool {
    stack.make_room(&choice);
    stats.max_depth = stats.max_depth.max(stack.depth() + 1);
    let floor = stack.floor();
    let ceiling = allowance.depth.min(stats.max_depth).min(stack.path.len());
    let mut frames = mem::take(&mut stack.frames);
    let (path, waiting) = (&mut stack.path[..ceiling], &mut stack.waiting[..]);
    let Siblings { mut next, mut end } = stack.siblings;
    let mut nodes_left = allowance.nodes;

    macro_rules! leave {
        ($held:expr) => {
            rarely();
            (stack.frames, stack.siblings, stack.held) = (frames, Siblings { next, end }, $held);
            stats.nodes += allowance.nodes - nodes_left;
        };
    }

    while frames.len() < ceiling {
        nodes_left -= 1;
        let undo = problem.apply(&choice);
        let (pauses, expands) = examine(problem, stats, visitor);
        let siblings = Siblings { next, end };
        if pauses {
            path[frames.len()] = choice;
            push(&mut frames, Frame { undo, siblings });
            next = end;
            leave!(None);
            if expands {
                stack.leave_unread(0, 0);
            }
            return true;
        }
        'pick_next_choice: {
            if expands {
                let mut choices = problem.choices().into_iter();
                if let Some(first) = choices.next() {
                    path[frames.len()] = mem::replace(&mut choice, first);
                    push(&mut frames, Frame { undo, siblings });
                    next = end;
                    while let Some(sibling) = choices.next() {
                        let Some(slot) = waiting.get_mut(end) else {
                            leave!(Some(choice));
                            stack.read_overflow(sibling, choices);
                            return false;
                        };
                        *slot = sibling;
                        end += 1;
                    }
                    break 'pick_next_choice;
                }
            }
            problem.undo(&choice, undo);
            while next == end || visitor.is_settled(problem) {
                let Some(frame) = (frames.len() > floor).then(|| frames.pop()).flatten() else {
                    leave!(None);
                    return false;
                };
                problem.undo(&path[frames.len()], frame.undo);
                Siblings { next, end } = frame.siblings;
            }
            if mem::needs_drop::<S::Choice>() {
                // A clone of such a choice would probably allocate.
                mem::swap(&mut choice, &mut waiting[next]);
            } else {
                choice = waiting[next].clone();
            }
            next += 1;
        }
        if nodes_left <= allowance.signal.load(Relaxed) || visitor.objection(problem).is_some() {
            break;
        }
    }
    leave!(Some(choice));
    false
}

/// Tells the compiler which branches to keep out of the loop's way.
#[cold]
#[inline(always)]
fn rarely() {}

/// The check lets the compiler drop the call that would grow the vector, and with it the need to
/// keep the vector's length in memory.
#[inline(always)]
fn push<T>(items: &mut Vec<T>, item: T) {
    assert!(
        items.len() != items.capacity(),
        "room is made before the loop"
    );
    items.push(item);
}
