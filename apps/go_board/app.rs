//! What each key and click does.

use std::mem;
use std::path::PathBuf;

use apps::common::Outcome;
use apps::common::go::count::{Count, Overrides};
use backtrack::go::Move;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use crate::files::{self, Files, Format};
use crate::line::Showing;
use crate::notes::Notes;
use crate::review::Review;
use crate::screen::Frame;
use crate::text::Pager;
use crate::trial::{News, Trial};
use crate::view::{self, Message, View};
use crate::{counting, status};

/// The nodes in a page.
const PAGE: usize = 10;

pub(crate) struct App {
    pub(crate) view: View,
    review: Review,
    files: Files,
    overrides: Overrides,
    /// While this is present, a click turns a group dead or alive.
    count: Option<Count>,
    /// The user has marked a group in it.
    is_corrected: bool,
    /// While this is present, the board answers moves.
    trial: Option<Trial>,
    mode: Mode,
    /// Lasts until the next key.
    message: String,
    /// Lasts until the next node.
    showing: Showing,
}

/// What the next key is for.
enum Mode {
    Board,
    Help,
    Text(Pager),
    /// Typing the name of a file to save, or with `None` to open.
    Name(Option<Format>, String),
    Confirm(Risk),
    Quit,
}

/// A step that would lose something.
enum Risk {
    Quit,
    Open(PathBuf),
    Replace(Format, PathBuf),
}

impl App {
    pub(crate) fn new(review: Review, files: Files, overrides: Overrides) -> Outcome<Self> {
        let mut app = Self {
            view: View::new(review.board()),
            message: String::new(),
            review,
            files,
            overrides,
            count: None,
            is_corrected: false,
            trial: None,
            mode: Mode::Board,
            showing: Showing::default(),
        };
        app.begin_game()?;
        app.message = app.greeting();
        Ok(app)
    }

    /// Acts on a reading that has ended, and tells whether there may be more to act on.
    pub(crate) fn poll(&mut self) -> bool {
        let Some(trial) = &mut self.trial else {
            return false;
        };
        // Asked first, since a reading may end just after the poll.
        let (is_reading, before) = (trial.is_reading(), self.review.place());
        match trial.poll(&mut self.review) {
            Ok(None) => {}
            Ok(Some(News::Show(showing))) => {
                self.showing = showing;
                if self.review.place() != before {
                    self.count = None;
                    self.message.clear();
                }
            }
            Ok(Some(News::NoProblem(why))) => {
                self.trial = None;
                if self.message.is_empty() && self.count.is_none() {
                    self.message = format!("{why} You play both sides.");
                }
            }
            Err(error) => self.message = error.to_string(),
        }
        is_reading
    }

    pub(crate) fn has_quit(&self) -> bool {
        matches!(self.mode, Mode::Quit)
    }

    pub(crate) fn draw(&mut self, width: usize, height: usize) -> Frame {
        let notes = self.notes();
        let message = match &mut self.mode {
            Mode::Text(pager) => return pager.draw(&notes.text, width, height),
            Mode::Help => return view::help(width, height),
            Mode::Board | Mode::Quit => Message::Note(match (&self.count, &self.trial) {
                _ if !self.message.is_empty() => self.message.clone(),
                (Some(count), _) => counting::headline(self.review.board(), count),
                (_, Some(trial)) if self.showing.message.is_empty() => trial.prompt(&self.review),
                _ => self.showing.message.clone(),
            }),
            Mode::Name(None, typed) => Message::Question(format!("Open: {typed}")),
            Mode::Name(Some(format), typed) => {
                let name = self.files.suggestion(*format);
                Message::Question(format!("Save as [{}]: {typed}", name.display()))
            }
            Mode::Confirm(risk) => Message::Question(match risk {
                Risk::Quit => "Quit and lose the unsaved moves? (y/n) ".to_owned(),
                Risk::Open(_) => "Open it and lose the unsaved moves? (y/n) ".to_owned(),
                Risk::Replace(_, path) => self.files.replace_question(path),
            }),
        };
        self.view
            .draw(&self.review, &notes, &message, width, height)
    }

    fn notes(&self) -> Notes {
        let (count, is_trying) = (self.count.as_ref(), self.trial.is_some());
        Notes::new(&self.review, count, &self.showing, is_trying)
    }

    pub(crate) fn click(&mut self, mouse: MouseEvent) {
        let is_wheel = matches!(
            mouse.kind,
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown
        );
        if !matches!(
            (&self.mode, is_wheel),
            (Mode::Board, _) | (Mode::Text(_), true)
        ) {
            return;
        }
        let point = self.view.point_at(mouse.column.into(), mouse.row.into());
        let key = match (mouse.kind, point) {
            (MouseEventKind::Down(MouseButton::Left), Some(point)) => {
                self.view.cursor = point;
                KeyCode::Enter
            }
            (MouseEventKind::Down(MouseButton::Right), _) => KeyCode::Char('u'),
            (MouseEventKind::ScrollUp, _) => KeyCode::Char(','),
            (MouseEventKind::ScrollDown, _) => KeyCode::Char('.'),
            _ => return,
        };
        self.press(key.into());
    }

    pub(crate) fn press(&mut self, key: KeyEvent) {
        self.message.clear();
        // Ctrl with Alt is how some keyboards type plain characters.
        let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        let done = match (mem::replace(&mut self.mode, Mode::Board), key.code) {
            (Mode::Confirm(Risk::Quit), KeyCode::Char('c')) if control => self.take(Risk::Quit),
            (_, KeyCode::Char('c')) if control => self.consider(Risk::Quit),
            (Mode::Name(format, typed), code) => self.type_name(format, typed, code, control),
            (_, KeyCode::Char(_)) if control => Ok(()),
            (Mode::Confirm(risk), KeyCode::Char('y' | 'Y')) => self.take(risk),
            (Mode::Text(pager), code) => {
                self.mode = pager.press(code).map_or(Mode::Board, Mode::Text);
                Ok(())
            }
            (Mode::Board, code) => self.command(code),
            _ => Ok(()),
        };
        if let Err(error) = done {
            self.message = error.to_string();
        }
    }

    fn command(&mut self, code: KeyCode) -> Outcome {
        use KeyCode::Char;
        let board = self.review.board();
        match code {
            KeyCode::Left | Char('h') => self.view.move_cursor(board, 0, -1),
            KeyCode::Down | Char('j') => self.view.move_cursor(board, 1, 0),
            KeyCode::Up | Char('k') => self.view.move_cursor(board, -1, 0),
            KeyCode::Right | Char('l') => self.view.move_cursor(board, 0, 1),
            KeyCode::Enter | Char(' ') => match &mut self.count {
                Some(count) => {
                    count.score = counting::toggle(board, &count.score, self.view.cursor)?;
                    (count.is_guess, self.is_corrected) = (false, true);
                }
                None => self.play(self.view.cursor.into())?,
            },
            Char('p') => self.play(Move::Pass)?,
            Char('r') if self.trial.is_some() => self.play(self.review.move_to_redo()?)?,
            Char('g') => self.next_game()?,
            Char('a') => self.show_answer()?,
            Char('f') if self.trial.is_some() => {
                (self.trial, self.showing) = (None, Showing::default());
                self.message = "You play both sides; f makes it a problem again.".to_owned();
            }
            Char('f') => self.begin_trial()?,
            Char('z') => self.view.toggle_corner(board),
            Char('c') => self.show_status(status::of_chain(board, self.view.cursor)?),
            Char('d') => self.show_status(status::of_group(board, self.view.cursor)?),
            Char('#') if self.count.is_none() => self.start_counting()?,
            KeyCode::Esc | Char('#') => (self.count, self.showing) = (None, Showing::default()),
            Char('t') => self.mode = Mode::Text(Pager::default()),
            Char('n') => self.view.numbers ^= true,
            Char('+' | '=') => self.view.zoom(1),
            Char('-') => self.view.zoom(-1),
            Char('s') => self.mode = Mode::Name(Some(Format::Sgf), String::new()),
            Char('e') => self.mode = Mode::Name(Some(Format::Svg), String::new()),
            Char('o') => self.mode = Mode::Name(None, String::new()),
            Char('?') => self.mode = Mode::Help,
            Char('q') => self.consider(Risk::Quit)?,
            _ => {
                let before = self.review.place();
                let done = self.step(code);
                if self.review.place() != before {
                    return done.and(self.follow_step()).and(self.arrive());
                }
                done?;
            }
        }
        Ok(())
    }

    /// The keys that move about the record.
    fn step(&mut self, code: KeyCode) -> Outcome {
        use KeyCode::Char;
        let review = &mut self.review;
        let trial = (self.trial.as_ref()).filter(|trial| trial.start() != review.node());
        match (code, trial) {
            (KeyCode::Backspace | Char('u'), Some(trial)) => trial.take_back(review),
            (KeyCode::Backspace | Char('u'), None) => review.take_back(),
            (Char('r'), _) => review.redo(),
            (Char(',' | '<'), _) => review.back(1),
            (Char('.' | '>'), _) => review.forward(1),
            (KeyCode::PageUp, _) => review.back(PAGE),
            (KeyCode::PageDown, _) => review.forward(PAGE),
            (KeyCode::Home | Char('['), Some(trial)) => Ok(review.go_to(trial.start())?),
            (KeyCode::Home | Char('['), None) => review.back(usize::MAX),
            (KeyCode::End | Char(']'), _) => review.forward(usize::MAX),
            (Char('v'), _) => review.next_variation(),
            _ => Ok(()),
        }
    }

    /// A step ends the wait for a reply, and in a book whose variations are problems, may reach another.
    fn follow_step(&mut self) -> Outcome {
        let Some(trial) = &mut self.trial else {
            return Ok(());
        };
        trial.stop_waiting();
        if trial.is_left_for_another(&self.review) {
            self.trial = Trial::of_file(&mut self.review)?;
            self.view.show_corner(self.review.board());
        } else if trial.is_abandoned(&self.review) {
            self.trial = None;
        }
        Ok(())
    }

    fn play(&mut self, play: Move) -> Outcome {
        let (name, before) = (self.review.board().name(play), self.review.place());
        let played = match &mut self.trial {
            Some(trial) => trial.play(&mut self.review, play),
            None => self.review.play(play).map(|()| None),
        };
        if self.review.place() == before {
            played.map_err(|error| format!("{name} refused: {error}"))?;
            return Ok(());
        }
        self.arrive()?;
        self.showing = played?.unwrap_or_default();
        Ok(())
    }

    fn show_status(&mut self, showing: Showing) {
        // A count's own words would hide it.
        self.message.clone_from(&showing.message);
        self.showing = showing;
    }

    fn next_game(&mut self) -> Outcome {
        let before = self.review.game_number();
        let done = self.review.next_game();
        if before.is_some() {
            self.begin_game()?;
        }
        if !self.review.warnings().is_empty() {
            self.message = self.greeting();
        }
        done
    }

    /// Opens a game that is a problem on its corner.
    fn begin_game(&mut self) -> Outcome {
        (self.count, self.trial, self.showing) = (None, None, Showing::default());
        self.view.show_all();
        if !self.review.is_diagram() {
            self.trial = Trial::of_file(&mut self.review)?;
        }
        if self.trial.is_some() {
            self.view.show_corner(self.review.board());
        }
        Ok(())
    }

    fn begin_trial(&mut self) -> Outcome {
        self.trial = Some(Trial::on_request(&mut self.review)?);
        (self.count, self.showing) = (None, Showing::default());
        Ok(())
    }

    fn show_answer(&mut self) -> Outcome {
        if self.trial.is_none() {
            self.begin_trial()?;
        }
        (self.count, self.showing) = (None, Showing::default());
        (self.trial.as_mut()).map_or(Ok(()), |trial| trial.ask_for_answer(&mut self.review))
    }

    /// Ends what was shown of the node that was left, and begins a count after two passes.
    fn arrive(&mut self) -> Outcome {
        (self.count, self.showing) = (None, Showing::default());
        if counting::have_both_passed(self.review.board()) {
            self.start_counting()?;
        }
        Ok(())
    }

    fn start_counting(&mut self) -> Outcome {
        let (review, (_, node)) = (&self.review, self.review.place());
        let count = Count::new(
            review.game(),
            Some(node),
            review.board(),
            &self.overrides,
            None,
        )?;
        (self.count, self.is_corrected) = (Some(count), false);
        Ok(())
    }

    fn type_name(
        &mut self,
        format: Option<Format>,
        mut typed: String,
        code: KeyCode,
        control: bool,
    ) -> Outcome {
        match code {
            KeyCode::Esc => return Ok(()),
            KeyCode::Enter => {
                let path = (!typed.is_empty()).then(|| files::typed_path(&typed, format));
                return match format {
                    Some(format) => {
                        let path = path.unwrap_or_else(|| self.files.suggestion(format));
                        self.consider(Risk::Replace(format, path))
                    }
                    None => path.map_or(Ok(()), |path| self.consider(Risk::Open(path))),
                };
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Char('u') if control => typed.clear(),
            KeyCode::Char(c) if !control => typed.push(c),
            _ => {}
        }
        self.mode = Mode::Name(format, typed);
        Ok(())
    }

    /// Takes the step at once if nothing would be lost, and otherwise asks.
    fn consider(&mut self, risk: Risk) -> Outcome {
        let is_real = match &risk {
            Risk::Quit | Risk::Open(_) => !self.review.is_saved(),
            Risk::Replace(format, path) => self.files.would_replace(*format, path),
        };
        if !is_real {
            return self.take(risk);
        }
        self.mode = Mode::Confirm(risk);
        Ok(())
    }

    fn take(&mut self, risk: Risk) -> Outcome {
        match risk {
            Risk::Quit => self.mode = Mode::Quit,
            Risk::Open(path) => {
                (self.review, self.files) = files::open(&path, 1, &self.overrides)?;
                self.begin_game()?;
                self.message = self.greeting();
            }
            Risk::Replace(format, path) => {
                let mut saved = format!("Saved {}", path.display());
                if let (Format::Sgf, Some(count)) = (format, &self.count) {
                    let what = counting::record(&mut self.review, count, self.is_corrected)?;
                    saved += &format!(" with {what}.");
                }
                let marks = self.notes().marks;
                let picture = self.review.board().picture().markup(&marks);
                let text = match format {
                    Format::Sgf => self.review.to_sgf(&self.overrides)?,
                    Format::Svg => picture.move_numbers(self.view.numbers).to_svg(),
                };
                self.files.save(format, &path, text)?;
                if format == Format::Sgf {
                    self.review.mark_saved();
                }
                self.message = saved;
            }
        }
        Ok(())
    }

    fn greeting(&self) -> String {
        let review = &self.review;
        if !review.warnings().is_empty() {
            return "The file has warnings: t shows them.".to_owned();
        } else if self.trial.is_some() {
            return String::new();
        } else if review.moves_ahead() > 0 {
            return "Step through the game with . and , or go to its end with End.".to_owned();
        }
        let written = review.game().scoring().ok().map(|scoring| scoring.komi());
        let komi = self.overrides.komi.or(written).filter(|&komi| komi != 0.0);
        let komi = komi.map_or(String::new(), |komi| format!(" Komi {komi}."));
        format!("Left click or Enter places a stone, and right click takes it back.{komi}")
    }
}
