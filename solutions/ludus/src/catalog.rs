use crate::demo::Demo;
use ludus_cli::{Catalog, Game, Sources};
use ludus_games::tic_tac_toe::TicTacToe;

/// Every game and assignment that comes with Ludus. A new one is added here.
pub fn catalog() -> Catalog {
    let assignments = [
        ludus_flags::entry(),
        ludus_poker_flags::entry(),
        ludus_flip_dice::entry(),
        ludus_flip::entry(),
        ludus_hexapawn::entry(),
        ludus_cache::entry(),
        ludus_critique::entry(),
        ludus_flip_prolog::entry(),
        ludus_acey_deucey::entry(),
    ];
    let tic_tac_toe = "the framework's worked example";
    let sources = Sources::new(include!(concat!(env!("OUT_DIR"), "/sources.rs")));
    let catalog = Catalog::new(sources, assignments)
        .with_game(Game::new("tic-tac-toe", tic_tac_toe, |_| Ok(Box::new(TicTacToe))))
        .with_command(Demo::run);
    ludus_candy::add_to(catalog)
}
