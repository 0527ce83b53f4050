use super::race::Race;
use super::said::Said;
use super::script::{Script, Size, Typed};
use super::step::Step;
use super::{Adaptor, Critique, Deal, Erosion};
use crate::flip::Move;
use ludus_core::{Board, History};
use ludus_protocol::Questions;
use std::sync::Arc;

/// All that can be asked of a solution.
pub fn questions<C: Critique>(solution: Arc<C>) -> Questions {
    Questions::about(solution)
        .with("nim HEAP + STEP + ...", "nim 7 + moves", nim)
        .with("wide POSITION TURNS + STEP + ...", "wide 3/25 6 + flip 3 + position", wide)
        .with("narrow POSITION TURNS + STEP + ...", "narrow 3/25 6 + play 5 + turn", narrow)
        .with("talk LENGTH + LINE + ...", "talk 3 + 2 + 1", talk)
        .finish()
}

fn nim<C: Critique>(solution: &C, script: Script<Size, Step<u32>>) -> Said {
    run(History::new(solution.nim(script.start.0)), script.steps, Board::draw)
}

fn wide<C: Critique>(_: &C, script: Script<Deal, Step<Move>>) -> Said {
    let board = C::Wide::new(Arc::new(Erosion), script.start);
    run(board, script.steps, |board| board.position().to_string())
}

fn narrow<C: Critique>(_: &C, script: Script<Deal, Step<Move>>) -> Said {
    let board = History::new(C::Narrow::new(Arc::new(Erosion), script.start));
    run(board, script.steps, |board| board.state().position().to_string())
}

fn talk<C: Critique>(solution: &C, script: Script<Size, Typed>) -> Said {
    let race = History::new(Race::over(script.start.0));
    let typed: String = script.steps.iter().map(|line| format!("{line}\n")).collect();
    let mut written = Vec::new();
    match solution.talk(race, Race::pacer, &mut typed.as_bytes(), &mut written) {
        Ok(()) => Said::of(String::from_utf8_lossy(&written).lines()),
        Err(error) => Said::of([format!("an error: {error}")]),
    }
}

fn run<B: Board<Move: Ord>>(
    mut board: B,
    steps: Vec<Step<B::Move>>,
    position: fn(&B) -> String,
) -> Said {
    Said::of(steps.into_iter().filter_map(|step| step.take(&mut board, position)))
}
