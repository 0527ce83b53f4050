//! The search itself.

use super::board::{Board, Pawns};
use super::memory::Memory;
use super::score::Score;
use ludus_core::search::{Budget, Unsolved};

/// A position that a move leads to, as the opponent sees it.
#[derive(Clone, Copy)]
struct Child {
    pawns: Pawns,
    key: u128,
    promise: i32,
}

/// A depth-first search of one board's positions.
pub(super) struct Search {
    pub board: Board,
    memory: Memory,
    /// The children of each position on the line being searched, in one list to save allocating.
    children: Vec<Child>,
    searched: u64,
}

impl Search {
    pub fn new(board: Board) -> Search {
        Search { board, memory: Memory::new(), children: Vec::new(), searched: 0 }
    }

    /// Whether the mover scores at least `goal`.
    pub fn meets(
        &mut self,
        pawns: Pawns,
        goal: Score,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        if let Some(met) = self.board.glance(pawns, self.board.turned(pawns), goal) {
            return Ok(met);
        }
        let met = self.explore(pawns, self.board.key(pawns), goal, 0, budget);
        self.children.clear();
        self.memory.rest();
        met
    }

    /// The same, for a position that a glance does not settle.
    fn explore(
        &mut self,
        pawns: Pawns,
        key: u128,
        goal: Score,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        if let Some(met) = self.memory.recall(key, goal) {
            return Ok(met);
        }
        budget.spend(depth)?;
        let (first, searched_before) = (self.children.len(), self.searched);
        self.searched += 1;
        let mut met = self.list_children(pawns, goal.to_deny());
        for index in first..self.children.len() {
            if met {
                break;
            }
            let Child { pawns, key, .. } = self.children[index];
            met = !self.explore(pawns, key, goal.to_deny(), depth + 1, budget)?;
        }
        self.children.truncate(first);
        self.memory.note(key, goal, met, self.searched - searched_before);
        Ok(met)
    }

    /// Lists the children that need searching, likeliest first. Returns true instead if one is known
    /// to leave the opponent short of `their_goal`, since that spares searching any.
    fn list_children(&mut self, pawns: Pawns, their_goal: Score) -> bool {
        let (board, first) = (&self.board, self.children.len());
        for moved in board.successors(pawns) {
            let child = board.turned(moved);
            match board.glance(child, moved, their_goal) {
                Some(false) => return true,
                Some(true) => {}
                None => {
                    self.children.push(Child { pawns: child, key: board.key(child), promise: 0 })
                }
            }
        }
        // With the look-ups in a loop of their own, the processor waits for them all at once.
        let children = &mut self.children[first..];
        if children.iter().any(|child| self.memory.recall(child.key, their_goal) == Some(false)) {
            return true;
        }
        if children.len() > 1 {
            for child in children.iter_mut() {
                child.promise = board.promise(pawns, board.turned(child.pawns), child.pawns);
            }
        }
        children.sort_by_key(|child| -child.promise);
        false
    }
}
