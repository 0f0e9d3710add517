//! Whatever is read as SGF can be replayed, and reads the same once written.
#![no_main]

use backtrack::go::sgf::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Game::all_from_bytes(bytes)
        .unwrap_or_default()
        .iter()
        .take(4)
    {
        let written = game.to_string();
        let again: Game = written.parse().expect("what we write can be read");
        assert_eq!(again.to_string(), written);
        let position = |game: &Game| game.board().ok().map(|board| board.to_string());
        assert_eq!(position(&again), position(game));
        if let Some(variation) = game.children(game.root()).last() {
            let _ = game
                .line_from(variation)
                .last()
                .map(|end| game.board_at(end));
        }
    }
});
