//! Orders declarations so that each comes after all that it mentions, and words the cycles that prevent it.
//!
//! The walk keeps its own stack, because a rules file chooses how long a chain is.

use crate::language::diagnostic::{Code, Diagnostic, wording};
use crate::language::limits::REPORTED_ERRORS;
use crate::language::source::Span;

/// A mention of another declaration.
pub(super) struct Edge<'a> {
    pub(super) to: usize,
    pub(super) at: &'a Span,
}

/// Each declaration on a cycle, with the place where it mentions the next.
pub(super) type Cycle<'a> = Vec<(usize, &'a Span)>;

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    /// On the stack, at this height.
    Open(usize),
    Done,
}

/// Every node in order, and cycles that share no node.
pub(super) fn sort<'a>(edges: &[Vec<Edge<'a>>]) -> (Vec<usize>, Vec<Cycle<'a>>) {
    let (mut order, mut cycles) = (Vec::with_capacity(edges.len()), Vec::new());
    let mut states = vec![State::New; edges.len()];
    // Each open node, with the number of its edges followed. Those below `clean` lie on or under a reported cycle.
    let (mut stack, mut clean): (Vec<(usize, usize)>, usize) = (Vec::new(), 0);
    for root in 0..edges.len() {
        if states[root] == State::New {
            states[root] = State::Open(0);
            stack.push((root, 0));
        }
        while let Some((node, followed)) = stack.last_mut() {
            let Some(edge) = edges[*node].get(*followed) else {
                states[*node] = State::Done;
                order.push(*node);
                stack.pop();
                clean = clean.min(stack.len());
                continue;
            };
            *followed += 1;
            match states[edge.to] {
                State::New => {
                    states[edge.to] = State::Open(stack.len());
                    stack.push((edge.to, 0));
                }
                State::Open(height) if height >= clean && cycles.len() < REPORTED_ERRORS => {
                    cycles.push(
                        stack[height..].iter().map(|&(node, followed)| (node, edges[node][followed - 1].at)).collect(),
                    );
                    clean = stack.len();
                }
                _ => {}
            }
        }
    }
    (order, cycles)
}

/// The error for a cycle, whose declarations `verb` each other.
pub(super) fn cycle_error<'a>(
    code: Code,
    cycle: &Cycle<'_>,
    verb: &str,
    name: impl Fn(usize) -> &'a str,
) -> Diagnostic {
    const SHOWN: usize = 20;
    let mut path: Vec<String> = cycle.iter().take(SHOWN).map(|&(node, _)| name(node).to_owned()).collect();
    if cycle.len() > SHOWN {
        path.push(format!("({})", wording::counted(cycle.len() - SHOWN, "other")));
    }
    let first = name(cycle[0].0);
    let route = if cycle.len() > 1 { format!(": {} -> {first}", path.join(" -> ")) } else { String::new() };
    let mut error = Diagnostic::new(code, format!("`{first}` {verb} itself{route}"));
    for (&(node, at), &(next, _)) in cycle.iter().zip(cycle.iter().cycle().skip(1)).take(SHOWN) {
        error = error.label(at, format!("`{}` {verb} `{}`", name(node), name(next)));
    }
    error
}
