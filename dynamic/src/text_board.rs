//! Draws any game's board as text.

use anstyle::{Ansi256Color, AnsiColor, Style};
use plywise::Player;
use plywise::plugin::view::{Board, Colour, Piece, Point, Shape, Surface};

use crate::game::AnyGame;
use crate::style;

/// The board with its coordinates and counters, or else the position's text; then the status.
pub fn draw(game: &AnyGame) -> String {
    let picture = match game.board() {
        Some(board) => format!("{}\n\n{}", picture(&board), legend(game, &board)),
        None => game.position(),
    };
    let draw_ahead =
        game.plies_before_draw().filter(|&plies| plies <= 20 && game.outcome().is_none());
    let warning = draw_ahead.map(|plies| format!(" (a draw in {plies} plies without progress)"));
    format!("{picture}\n{}{}", style::strong(game.status()), warning.unwrap_or_default())
}

fn legend(game: &AnyGame, board: &Board) -> String {
    let is_drawn = |piece: &Piece| matches!(piece.shape, Shape::Nought | Shape::Cross);
    let line = |player: Player| {
        let pieces = board.points.iter().filter_map(|point| point.piece);
        let own_mark = pieces.filter(is_drawn).find(|piece| piece.owner == player);
        let (mark, colour) = mark(board, player, own_mark.map_or(Shape::Disc, |piece| piece.shape));
        let counters =
            board.counters.iter().map(|c| format!(", {}: {}", c.label, c.values[player.index()]));
        // Games of noughts and crosses name their players after their marks.
        let key = match game.player_name(player).chars().count() {
            1 => String::new(),
            _ => style::paint(colour, mark) + " ",
        };
        format!("{key}{}{}", game.player_name(player), counters.collect::<String>())
    };
    Player::BOTH.map(line).join("     ")
}

/// Filled and hollow marks tell the players apart without colour.
fn mark(board: &Board, owner: Player, shape: Shape) -> (char, Style) {
    let colour = board.colours[owner.index()];
    let is_light = |colour| matches!(colour, Colour::White | Colour::Yellow);
    let is_hollow = match board.colours.map(is_light) {
        [first, second] if first == second => owner == Player::Second,
        _ => is_light(colour),
    };
    let mark = match (shape, is_hollow) {
        (Shape::Nought, _) => 'O',
        (Shape::Cross, _) => 'X',
        (Shape::King, true) => '◇',
        (Shape::King, false) => '◆',
        (_, true) => '○',
        (_, false) => '●',
    };
    let style = match colour {
        Colour::Red => AnsiColor::Red.on_default(),
        Colour::Yellow => AnsiColor::Yellow.on_default(),
        Colour::Blue => AnsiColor::Blue.on_default(),
        _ => Style::new(),
    };
    (mark, style.bold())
}

/// Characters on a grid, with a margin for coordinates.
struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
    /// Characters from one point to the next, across and down.
    pitch: (usize, usize),
}

const MARGIN: usize = 6;
const FAINT: Style = Style::new().dimmed();

impl Canvas {
    fn centre(&self, column: u32, row: u32) -> (usize, usize) {
        (MARGIN + column as usize * self.pitch.0, 1 + row as usize * self.pitch.1)
    }

    fn write(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        for (x, letter) in (x..).zip(text.chars()) {
            row.resize(row.len().max(x + 1), (' ', Style::new()));
            row[x] = (letter, style.bg_color(style.get_bg_color().or(row[x].1.get_bg_color())));
        }
    }

    fn write_centred(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        self.write((x.saturating_sub(text.chars().count() / 2), y), text, style);
    }

    fn line(&mut self, (x0, y0): (usize, usize), (x1, y1): (usize, usize)) {
        let (stroke, steps) = match (x0.abs_diff(x1), y0.abs_diff(y1)) {
            (across, 0) => ("─", across),
            (0, down) => ("│", down),
            (_, down) if (x0 < x1) == (y0 < y1) => ("╲", down),
            (_, down) => ("╱", down),
        };
        for step in 1..steps {
            let between = |from: usize, to: usize| (from * (steps - step) + to * step) / steps;
            self.write((between(x0, x1), between(y0, y1)), stroke, FAINT);
        }
    }

    fn to_text(&self) -> String {
        let paint = |run: &[(char, Style)]| {
            style::paint(run[0].1, run.iter().map(|cell| cell.0).collect::<String>())
        };
        let rows = self.rows.iter().skip_while(|row| row.is_empty());
        let lines = rows.map(|row| row.chunk_by(|a, b| a.1 == b.1).map(paint).collect::<String>());
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn picture(board: &Board) -> String {
    let shows_names = board.column_labels.is_empty() && board.row_labels.is_empty();
    let pitch = match board.surface {
        Surface::Lines | Surface::Cells => (4, 2),
        _ => (4, 1),
    };
    let mut canvas = Canvas { rows: Vec::new(), pitch };
    draw_surface(&mut canvas, board);
    for (index, point) in board.points.iter().enumerate() {
        let stands_out = board.highlights.iter().any(|group| group.contains(&index));
        draw_point(&mut canvas, board, point, stands_out, shows_names);
    }
    for (row, label) in (0..).zip(&board.row_labels) {
        canvas.write((0, canvas.centre(0, row).1), &format!("{label:>2}"), FAINT);
    }
    let below = canvas.rows.len();
    for (column, label) in (0..).zip(&board.column_labels) {
        canvas.write_centred((canvas.centre(column, 0).0, below), label, FAINT);
    }
    canvas.to_text()
}

fn draw_surface(canvas: &mut Canvas, board: &Board) {
    let columns = board.columns as usize;
    let rule = |[left, middle, right]: [&str; 3]| {
        format!("{left}{}{right}", vec!["───"; columns].join(middle))
    };
    let left = MARGIN - 2;
    for row in 0..board.rows {
        let y = canvas.centre(0, row).1;
        match board.surface {
            Surface::Cells => {
                let corners = if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] };
                canvas.write((left, y - 1), &rule(corners), FAINT);
                canvas.write((left, y), &format!("{}│", "│   ".repeat(columns)), FAINT);
                canvas.write((left, y + 1), &rule(["└", "┴", "┘"]), FAINT);
            }
            Surface::Holes => {
                canvas.write(
                    (left, y),
                    &format!("│{}│", " ".repeat((4 * columns).saturating_sub(1))),
                    FAINT,
                );
                canvas.write((left, y + 1), &rule(["└", "─", "┘"]), FAINT);
            }
            Surface::Chequered => {
                let (light, across) =
                    (Style::new().bg_color(Some(Ansi256Color(180).into())), 4 * columns);
                canvas.write((left, 0), &format!("┌{}┐", "─".repeat(across)), FAINT);
                canvas.write((left, y), &format!("│{}│", " ".repeat(across)), FAINT);
                canvas.write((left, y + 1), &format!("└{}┘", "─".repeat(across)), FAINT);
                let is_light = |&column: &u32| {
                    !board.points.iter().any(|p| (p.column, p.row) == (column, row))
                };
                for column in (0..board.columns).filter(is_light) {
                    canvas.write((canvas.centre(column, row).0 - 1, y), "    ", light);
                }
            }
            _ => {}
        }
    }
    for ends in &board.lines {
        if let [Some(from), Some(to)] = ends.map(|index| board.points.get(index)) {
            canvas.line(canvas.centre(from.column, from.row), canvas.centre(to.column, to.row));
        }
    }
}

fn draw_point(
    canvas: &mut Canvas,
    board: &Board,
    point: &Point,
    stands_out: bool,
    shows_name: bool,
) {
    let (x, y) = canvas.centre(point.column, point.row);
    // A name shares its square with the piece where there is room, and else gives way to it.
    let beside_name = shows_name && board.surface == Surface::Chequered;
    if beside_name {
        canvas.write((x + 1, y), &format!("{:<2.2}", point.name), FAINT);
    }
    match (&point.text, point.piece) {
        (Some(text), _) => canvas.write_centred((x, y), text, Style::new().bold()),
        (None, Some(piece)) => {
            let (mark, style) = mark(board, piece.owner, piece.shape);
            let text =
                if stands_out && !beside_name { format!("[{mark}]") } else { mark.to_string() };
            canvas.write_centred((x - usize::from(beside_name), y), &text, style);
        }
        (None, None) if beside_name => {}
        (None, None) if shows_name => canvas.write_centred((x, y), &point.name, FAINT),
        (None, None) if board.surface == Surface::Cells => {}
        (None, None) => canvas.write((x, y), "·", Style::new()),
    }
}
