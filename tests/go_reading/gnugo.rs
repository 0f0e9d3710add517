//! GNU Go over GTP. The benchmark shares this file.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::problem::Problem;

pub(crate) struct GnuGo {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl GnuGo {
    pub(crate) fn start(options: &[&str]) -> io::Result<Self> {
        let spawn = |program| {
            let mut command = Command::new(program);
            command.args(["--mode", "gtp"]).args(options);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        // Debian installs it in a folder that is often not on the path.
        let mut child = spawn("gnugo").or_else(|_| spawn("/usr/games/gnugo"))?;
        let replies = BufReader::new(child.stdout.take().unwrap());
        Ok(Self { child, replies })
    }

    pub(crate) fn ask(&mut self, command: &str) -> String {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{command}\n").as_bytes()).unwrap();
        let mut reply = String::new();
        while !reply.ends_with("\n\n") {
            let read = self.replies.read_line(&mut reply).unwrap();
            assert!(read > 0, "gnugo ended at {command}");
        }
        let reply = reply.strip_prefix('=');
        let reply = reply.unwrap_or_else(|| panic!("gnugo refused {command}"));
        reply.trim().to_owned()
    }

    /// Sets up the problem's square board, with empty caches.
    pub(crate) fn set_up(&mut self, problem: &Problem) {
        let board = &problem.board;
        self.ask(&format!("boardsize {}", board.rows()));
        self.ask("clear_board");
        let mut stones: Vec<_> = board.stones().collect();
        // A ko ban can only come from a capture, so the stone that took is played last.
        if let Some(ko) = board.ko() {
            let in_atari = |&point: &_| {
                let chain = board.chain(point).unwrap();
                (chain.stone_count(), chain.liberty_count()) == (1, 1)
            };
            let taker = board.neighbors(ko).find(in_atari).unwrap();
            stones.retain(|&(point, _)| point != taker);
            stones.extend([(ko, board.turn()), (taker, board.turn().opponent())]);
        }
        for (point, color) in stones {
            self.ask(&format!("play {color} {}", board.name(point)));
        }
        self.ask("clear_cache");
    }

    /// The verdict on the problem that is set up, in the reader's words.
    pub(crate) fn read(&mut self, problem: &Problem) -> &'static str {
        let question = if problem.attacks() {
            "attack"
        } else {
            "defend"
        };
        let reply = self.ask(&format!(
            "{question} {}",
            problem.board.name(problem.target)
        ));
        ["fails", "works", "ko-good", "ko-bad"][usize::from(reply.as_bytes()[0] - b'0')]
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
