//! Trying a problem: the board plays the other side, and says whether each move is right.

use std::iter;
use std::sync::Arc;

use apps::common::Outcome;
use apps::common::go::answers::has_move;
use apps::common::go::marks::marked_stone;
use apps::common::go::question::Posed;
use backtrack::GoBoard;
use backtrack::go::life::Error;
use backtrack::go::reading::Doubt;
use backtrack::go::sgf::NodeId;
use backtrack::go::{Color, Move};

use crate::answers::{Tree, Word};
use crate::judge::{Finding, Hints, Question};
use crate::line::{self, Showing};
use crate::review::Review;
use crate::task::Task;

pub(crate) struct Trial {
    start: NodeId,
    /// The position there.
    board: GoBoard,
    /// The file's moves from the start are answers, and not the rest of a game.
    has_answers: bool,
    /// Some of them are marked as right.
    has_marks: bool,
    question: Task<Result<Question, Error>>,
    /// What the present node waits for.
    wish: Option<Wish>,
}

enum Wish {
    Verdict(Task<Result<Finding, Error>>),
    Answer,
}

/// What became of a wait.
pub(crate) enum News {
    Show(Showing),
    /// Neither the file nor reading has an answer.
    NoProblem(String),
}

impl Trial {
    /// Goes to the problem that the present line poses, if it poses one.
    pub(crate) fn of_file(review: &mut Review) -> Outcome<Option<Self>> {
        let Some(start) = problem_start(review) else {
            return Ok(None);
        };
        review.go_to(start)?;
        Self::new(review, true).map(Some)
    }

    /// Takes the present position as a problem, unless it is a line of the game's own.
    pub(crate) fn on_request(review: &mut Review) -> Outcome<Self> {
        let tree = Tree::new(review, review.board().turn());
        let start = problem_start(review).filter(|&start| {
            tree.moves(start).next().is_some() && review.behind().any(|it| it == start)
        });
        start.map_or(Ok(()), |start| review.go_to(start))?;
        Self::new(review, start.is_some())
    }

    /// Begins at the present node.
    fn new(review: &Review, uses_file: bool) -> Outcome<Self> {
        let (start, board) = (review.node(), review.board().clone());
        let tree = Tree::new(review, board.turn());
        let right = tree.right_move(start).filter(|_| uses_file);
        let firsts = || tree.moves(start).filter(|_| uses_file);
        let is_wrong = |node| match right {
            Some(_) => !tree.answers.leads_to_right(node),
            None => tree.answers.open_end(node).is_none(),
        };
        let hints = Hints {
            marked: (marked_stone(review.game(), start, &board).ok().flatten()).map(|it| it.stone),
            right: right.map(|(_, play)| play),
            wrong: (firsts().filter(|&(node, _)| is_wrong(node)))
                .map(|(_, play)| play)
                .collect(),
        };
        Ok(Self {
            start,
            board: board.clone(),
            has_answers: firsts().next().is_some(),
            has_marks: right.is_some(),
            question: Task::spawn(move |cancel| Question::find(&board, &hints, cancel))?,
            wish: None,
        })
    }

    pub(crate) fn start(&self) -> NodeId {
        self.start
    }

    fn solver(&self) -> Color {
        self.board.turn()
    }

    fn tree<'a>(&self, review: &'a Review) -> Tree<'a> {
        Tree::new(review, self.solver())
    }

    /// The latest move's node, or the start: those after it may each lead to only some of the answers.
    fn fork(&self, review: &Review) -> NodeId {
        let is_fork = |&node: &NodeId| node == self.start || has_move(review.game(), node);
        review.behind().find(is_fork).unwrap_or(review.node())
    }

    /// Is the present node a set-up position in another branch?
    pub(crate) fn is_left_for_another(&self, review: &Review) -> bool {
        let mut above = iter::successors(Some(self.start), |&node| review.game().parent(node));
        review.board().last_move().is_none()
            && review.game().parent(self.start).is_some()
            && !self.covers(review)
            && above.all(|node| node != review.node())
    }

    /// Has the board left a position that only the user had called a problem?
    pub(crate) fn is_abandoned(&self, review: &Review) -> bool {
        !self.has_answers && !self.covers(review)
    }

    fn covers(&self, review: &Review) -> bool {
        review.behind().any(|node| node == self.start)
    }

    /// May [`poll`](Self::poll) or [`prompt`](Self::prompt) change without a key?
    pub(crate) fn is_reading(&self) -> bool {
        self.wish.is_some() || self.question.result.get().is_none()
    }

    pub(crate) fn stop_waiting(&mut self) {
        self.wish = None;
    }

    pub(crate) fn prompt(&self, review: &Review) -> String {
        let solver = self.solver();
        let task = match self.question.result.get() {
            _ if self.wish.is_some() => return "Reading...".to_owned(),
            _ if review.node() != self.start => return "Home returns to the problem.".to_owned(),
            // The file knows its own aim, which reading may mistake.
            _ if self.has_marks => String::new(),
            Some(Ok(it)) if it.is_marked => format!(" and {}", it.aim(&self.board)),
            Some(Ok(it)) => format!(", and it seems, to {}", it.aim(&self.board)),
            _ => String::new(),
        };
        format!("{solver} to play{task}. Try a move.")
    }

    /// Makes a move. If it is a stone of the solver's, it is judged and answered, now or by a later
    /// [`poll`](Self::poll).
    pub(crate) fn play(&mut self, review: &mut Review, play: Move) -> Outcome<Option<Showing>> {
        if matches!(self.wish, Some(Wish::Verdict(_))) {
            return Err("the reply is still being read".into());
        }
        let is_solvers = review.board().turn() == self.solver() && self.covers(review);
        let recorded = self
            .tree(review)
            .node_of(self.fork(review), play)
            .filter(|_| self.has_answers);
        match recorded {
            Some(node) => review.go_to(node)?,
            None => review.try_move(play)?,
        }
        self.wish = None;
        // Two passes must be able to end a game.
        if !is_solvers || (play == Move::Pass && recorded.is_none()) {
            return Ok(None);
        }
        if let (Some(word), Some(_)) = (self.word(review), recorded) {
            return self.tell_word(review, word).map(Some);
        }
        let (question, board) = (Arc::clone(&self.question.result), review.board().clone());
        let made = self.made(review);
        self.wish = Some(Wish::Verdict(Task::spawn(move |cancel| {
            let question = question.wait().as_ref().map_err(|&error| error)?;
            question.judge(&board, &made, cancel)
        })?));
        Ok(None)
    }

    /// Takes back moves until the solver is to move.
    pub(crate) fn take_back(&self, review: &mut Review) -> Outcome {
        review.take_back()?;
        if review.board().turn() != self.solver() && !self.made(review).is_empty() {
            review.take_back()?;
        }
        Ok(review.go_to(self.fork(review))?)
    }

    /// Returns to the start, where a [`poll`](Self::poll) will show the answer.
    pub(crate) fn ask_for_answer(&mut self, review: &mut Review) -> Outcome {
        review.go_to(self.start)?;
        self.wish = Some(Wish::Answer);
        Ok(())
    }

    /// Acts on a reading that has ended.
    pub(crate) fn poll(&mut self, review: &mut Review) -> Outcome<Option<News>> {
        let question = self.question.result.get();
        if let (Some(Err(error)), false) = (question, self.has_answers) {
            return Ok(Some(News::NoProblem(excuse(*error).to_owned())));
        }
        let has_ended = match &self.wish {
            Some(Wish::Verdict(task)) => task.result.get().is_some(),
            Some(Wish::Answer) => question.is_some() || self.has_marks,
            None => false,
        };
        let showing = match &self.wish.take_if(|_| has_ended) {
            Some(Wish::Verdict(task)) => self.tell_finding(review, task.result.wait())?,
            Some(Wish::Answer) => self.tell_answer(review)?,
            None => return Ok(None),
        };
        Ok(Some(News::Show(showing)))
    }

    fn word(&self, review: &Review) -> Option<Word> {
        match self.has_marks {
            true => self.tree(review).word(self.start),
            false => self
                .tree(review)
                .word_against(self.start)
                .filter(|_| self.has_answers),
        }
    }

    /// The moves since the start.
    fn made(&self, review: &Review) -> Vec<Move> {
        let moves = review.board().moves().skip(self.board.moves().len());
        moves.map(|(_, play)| play).collect()
    }

    /// Answers a move that the file has, and has a word on.
    fn tell_word(&self, review: &mut Review, word: Word) -> Outcome<Showing> {
        let (node, comment) = (review.node(), review.comment());
        let is_marked = self.tree(review).answers.is_right(node);
        let goes_on = |review: &Review| self.tree(review).right_move(review.node()).is_some();
        if word == Word::Right && !goes_on(review) {
            return Ok(self.showing(review, "Right! Solved.".to_owned(), &[], &[]));
        }
        let line = self.tree(review).line(node);
        let reply = self.reply_from_file(review, line.first())?;
        let comment = if reply.is_empty() { "" } else { &comment };
        let verdict = match word {
            Word::Right if !goes_on(review) => "Right! Solved.".to_owned(),
            Word::Right if is_marked => "Right! Solved, and the file goes on.".to_owned(),
            Word::Right => "Right so far.".to_owned(),
            _ => self.settled(review, word, node),
        };
        let rest = line.get(1..).filter(|_| word != Word::Right);
        let (nodes, ahead): (Vec<_>, Vec<_>) = rest.unwrap_or_default().iter().copied().unzip();
        let ending = (nodes.last().and_then(|&it| review.game().property(it, "C")))
            .map(|text| format!("At its end: {}", text.trim()));
        let remarks = [&ending.unwrap_or_default(), comment.trim()];
        Ok(self.showing(review, verdict + &reply, &ahead, &remarks))
    }

    /// The word on a line that no later move can change, after the move at `node`.
    fn settled(&self, review: &Review, word: Word, node: NodeId) -> String {
        match word {
            Word::Wrong(first) if first == node => "Wrong.".to_owned(),
            Word::Wrong(first) => {
                let made = review.game().move_at(first).ok().flatten();
                let name = made.map(|(_, play)| self.board.name(play));
                format!("Wrong since {}.", name.unwrap_or_default())
            }
            Word::Right | Word::Beyond => "The problem is solved already.".to_owned(),
        }
    }

    /// Answers a move that had to be read.
    fn tell_finding(
        &self,
        review: &mut Review,
        finding: &Result<Finding, Error>,
    ) -> Outcome<Showing> {
        let (node, has_marks) = (review.node(), self.has_marks);
        let is_listed = self.has_answers && !review.is_own(node);
        let recorded = self.tree(review).moves(node).next().filter(|_| is_listed);
        let settled = (self.word(review)).map(|word| self.settled(review, word, node));
        let finding = match finding {
            Ok(finding) => finding,
            Err(error) => {
                let verdict = settled.unwrap_or_else(|| match has_marks && !is_listed {
                    true => "Probably wrong, but that is a guess: the file lacks this move.".into(),
                    false => "There is no verdict on this move.".to_owned(),
                });
                let message = verdict + &self.reply_from_file(review, recorded.as_ref())?;
                return Ok(self.showing(review, message, &[], &[excuse(*error)]));
            }
        };

        let board = review.board();
        let read = (finding.line.first().copied())
            .filter(|&play| play != Move::Pass && board.check(play).is_ok());
        let needs_answer = finding.line.get(1).is_some_and(|&play| play != Move::Pass);
        let ko_has_begun = |board: &GoBoard| finding.is_ko && board.ko().is_some();
        let read = read.filter(|_| !finding.is_right || (needs_answer && !ko_has_begun(board)));
        let reply = match (recorded, read) {
            (None, Some(play)) => {
                review.try_move(play)?;
                self.answers_with(play)
            }
            _ => self.reply_from_file(review, recorded.as_ref())?,
        };
        let is_over = reply.is_empty() || ko_has_begun(review.board());
        let has_word = settled.is_some();
        let verdict = settled.unwrap_or_else(|| {
            let source = if has_marks { "Not in the file. " } else { "" };
            format!("{source}{}", verdict(finding, is_over))
        });
        // The line would give away the next move, and says nothing of another reply.
        let follows = recorded.is_none_or(|(_, play)| Some(play) == read);
        let ahead = (finding.line.get(usize::from(!reply.is_empty())..))
            .filter(|_| follows && (!finding.is_right || is_over))
            .filter(|ahead| ahead.iter().any(|&play| play != Move::Pass));
        let doubt = doubt(finding.doubt.filter(|_| !has_word));
        Ok(self.showing(
            review,
            verdict + &reply,
            ahead.unwrap_or_default(),
            &[&doubt],
        ))
    }

    fn tell_answer(&self, review: &mut Review) -> Outcome<Showing> {
        let has_marks = self.has_marks;
        let read = self.question.result.get().and_then(|it| it.as_ref().ok());
        let (message, line, remark) = match read.filter(|_| !has_marks) {
            Some(question) => {
                let how = certainty(question.doubt);
                let fate = question.best_fate(&self.board);
                let is = if question.is_marked {
                    "is"
                } else {
                    "seems to be"
                };
                let message = format!("The answer {is} this line: {fate} ({how}).");
                (message, question.line.clone(), doubt(question.doubt))
            }
            None => {
                let tree = self.tree(review);
                let (what, line) = match has_marks {
                    true => ("The file's answer.", tree.line(self.start)),
                    false => (
                        "The file marks no answer, so this is its first line that is not called wrong.",
                        tree.open_line(self.start),
                    ),
                };
                let (nodes, line): (Vec<_>, Vec<_>) = line.into_iter().unzip();
                review.choose(&nodes);
                let message = match line.is_empty() {
                    true => "Neither the file nor reading has an answer.".to_owned(),
                    false => format!("{what} Step through it with . and ,"),
                };
                (message, line, String::new())
            }
        };
        Ok(self.showing(review, message, &line, &[&remark]))
    }

    /// Makes the file's next move, and says so, unless that is the solver's.
    fn reply_from_file(
        &self,
        review: &mut Review,
        next: Option<&(NodeId, Move)>,
    ) -> Outcome<String> {
        let reply = next.filter(|&&(node, play)| {
            review.game().move_at(node) == Ok(Some((self.solver().opponent(), play)))
        });
        let Some(&(node, play)) = reply else {
            return Ok(String::new());
        };
        review.go_to(node)?;
        Ok(self.answers_with(play))
    }

    fn answers_with(&self, play: Move) -> String {
        let opponent = self.solver().opponent();
        match play {
            Move::Pass => format!(" {opponent} passes."),
            _ => format!(" {opponent} answers {}.", self.board.name(play)),
        }
    }

    fn showing(
        &self,
        review: &Review,
        message: String,
        ahead: &[Move],
        remarks: &[&str],
    ) -> Showing {
        let (board, made) = (review.board(), self.made(review));
        let played = (!made.is_empty()).then(|| format!("Played: {}", line::list(board, 0, &made)));
        let to_come = (!ahead.is_empty())
            .then(|| format!("The line: {}", line::list(board, made.len(), ahead)));
        let lines = played.iter().chain(&to_come).map(String::as_str);
        let remarks = remarks.iter().copied().filter(|text| !text.is_empty());
        Showing {
            message,
            text: lines.chain(remarks).collect::<Vec<_>>().join("\n"),
            labels: line::labels(board, made.len(), ahead),
        }
    }
}

fn problem_start(review: &Review) -> Option<NodeId> {
    let posed = Posed::through(review.game(), review.node())?;
    posed.start.filter(|_| posed.is_plain)
}

fn verdict(finding: &Finding, is_over: bool) -> String {
    let word = match (finding.is_right, finding.doubt.is_none()) {
        (true, true) => "Right",
        (true, false) => "Probably right",
        (false, true) => "Wrong",
        (false, false) => "Probably wrong",
    };
    let stage = match (finding.is_right, is_over) {
        (true, true) => " and solved",
        (true, false) => " so far",
        (false, _) => "",
    };
    // A proof is about one stone, and the problem may be about another.
    let condition =
        (finding.assumed_aim).map_or(String::new(), |aim| format!(", if the aim is to {aim}"));
    let (fate, how) = (&finding.fate, certainty(finding.doubt));
    format!("{word}{stage}{condition}: {fate} ({how}).")
}

fn certainty(doubt: Option<Doubt>) -> &'static str {
    doubt.map_or("proved by reading", |_| "a guess by reading")
}

fn doubt(doubt: Option<Doubt>) -> String {
    doubt.map_or(String::new(), |why| format!("It is a guess, as {why}."))
}

fn excuse(error: Error) -> &'static str {
    match error {
        Error::Stopped(_) => "Reading takes too long here.",
        _ => "Reading cannot tell what the problem is.",
    }
}
