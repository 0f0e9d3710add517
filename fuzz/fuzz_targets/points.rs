//! Whatever is read as a point, a rule set or a shard reads the same once printed.
#![no_main]

use backtrack::go::Rules;
use backtrack::{GoBoard, Shard};

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (rows, cols, text) = input;
    if let Ok(board) = GoBoard::new(usize::from(rows % 54), usize::from(cols % 54)) {
        assert!(
            board
                .parse_point(text)
                .ok()
                .is_none_or(|point| board.contains(point))
        );
        if let Ok(play) = board.parse_move(text) {
            assert_eq!(board.parse_move(&board.name(play)), Ok(play));
        }
    }
    if let Ok(rules) = text.parse::<Rules>() {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    if let Ok(shard) = text.parse::<Shard>() {
        assert_eq!(shard.to_string().parse(), Ok(shard));
    }
});
