//! `play --web`.

use super::common::CommandResult;
use ludus_core::text::Factory;

#[cfg(feature = "web")]
pub(super) fn serve(
    name: &str,
    game: Box<dyn Factory>,
    port: Option<u16>,
    seed: Option<u64>,
) -> CommandResult {
    use std::net::{Ipv4Addr, TcpListener};

    // A port that stays the same lets the student reload the page after each change to their code.
    const USUAL_PORT: u16 = 8080;
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => listen(port).map_err(|error| format!("can't use port {port}: {error}"))?,
        None => listen(USUAL_PORT).or_else(|_| listen(0))?,
    };
    anstream::println!(
        "Your game is at http://{}/ until you press Ctrl-C.",
        listener.local_addr()?
    );
    ludus_ui::web::Site::new("Your own rules")
        .with_game(name, game)
        .with_seed(seed)
        .serve(listener)?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(not(feature = "web"))]
pub(super) fn serve(_: &str, _: Box<dyn Factory>, _: Option<u16>, _: Option<u64>) -> CommandResult {
    Err("the browser is left out of the plain build; run `cargo run --features web -- play --web`")?
}
