//! Any game's board as marks. A cell is one unit wide.

use plywise::plugin::view::{self, Board, Colour, Piece, Shape, Surface};

use super::{INK, Mark, Point, Rgb, Scene, Sprites, Style, Text, WHITE, svg, text_width};

const WOOD: Rgb = 0xf0dcb4;
const DARK_WOOD: Rgb = 0xb58863;
const GRAIN: Rgb = 0x7a6240;
const FAINT: Rgb = 0x66717e;
const GOLD: Rgb = 0xe0a100;

/// The colour of pieces.
pub fn piece_colour(colour: Colour) -> Rgb {
    match colour {
        Colour::White => WHITE,
        Colour::Red => 0xd92d20,
        Colour::Yellow => 0xfacc15,
        Colour::Blue => 0x1d63d8,
        _ => INK,
    }
}

/// An SVG picture of `board` with its coordinates and counters, above a `caption` that may be empty.
pub fn board_svg(board: &Board, caption: &str) -> String {
    const MARGIN: f64 = 24.0;
    let cell = (320.0 / f64::from(board.columns.max(board.rows).max(1))).clamp(22.0, 64.0);
    let [width, height] = [board.columns, board.rows].map(|cells| f64::from(cells) * cell);
    let mut scene = Scene { title: caption.to_owned(), ..Scene::default() };
    let ids = scene.sprites.board(board);
    scene.marks.push(Mark::Sprites([MARGIN, 8.0], cell, ids));
    let mut label = |at, words: &str, size, colour| {
        scene.marks.push(Mark::Text(at, Text::new(words, size, colour)));
    };
    let middle = |index: usize| (index as f64 + 0.5) * cell;
    for (column, words) in board.column_labels.iter().enumerate() {
        label([MARGIN + middle(column), height + 20.0], words, 13.0, FAINT);
    }
    for (row, words) in board.row_labels.iter().enumerate() {
        label([MARGIN / 2.0, 8.0 + middle(row)], words, 13.0, FAINT);
    }
    if board.column_labels.is_empty() && board.row_labels.is_empty() {
        for point in &board.points {
            let [x, y] = centre(point).map(|along| along * cell - 0.37 * cell);
            label([MARGIN + x + 1.0, 8.0 + y], &point.name, 0.22 * cell, INK);
        }
    }
    let counter = |counter: &view::Counter| {
        format!("{}: {} and {}", counter.label, counter.values[0], counter.values[1])
    };
    let counters = board.counters.iter().map(counter).collect::<Vec<_>>().join("; ");
    scene.size = [width + 2.0 * MARGIN, height + 32.0];
    for (words, colour) in [(caption, INK), (&counters, FAINT)] {
        if !words.is_empty() {
            let text = Text::new(words, 13.0, colour).flush_left();
            scene.marks.push(Mark::Text([MARGIN, scene.size[1] + 8.0], text));
            let needed = text_width(words, 13.0) + 2.0 * MARGIN;
            scene.size = [scene.size[0].max(needed), scene.size[1] + 20.0];
        }
    }
    svg::document(&scene)
}

impl Sprites {
    /// The sprites that together draw `board`, from the bottom up.
    pub fn board(&mut self, board: &Board) -> Vec<usize> {
        let mut layers = vec![surface(board)];
        for row in &board.highlights {
            let points = row.iter().filter_map(|&index| board.points.get(index));
            layers.push(
                points.map(|at| Mark::Circle(centre(at), 0.5, Style::fill(0x86e8b8))).collect(),
            );
        }
        for point in &board.points {
            let mut marks = point.piece.map_or(Vec::new(), |it| piece(board, it, centre(point)));
            if let Some(words) = &point.text {
                let colour = point.piece.map(|piece| board.colours[piece.owner.index()]);
                let is_dark = matches!(colour, Some(Colour::Black | Colour::Red | Colour::Blue));
                let size = (0.85 / text_width(words, 1.0)).min(0.6);
                let text = Text::new(words, size, if is_dark { WHITE } else { INK });
                marks.push(Mark::Text(centre(point), text));
            }
            layers.push(marks);
        }
        layers.into_iter().filter(|marks| !marks.is_empty()).map(|marks| self.id(marks)).collect()
    }
}

fn centre(point: &view::Point) -> Point {
    [point.column, point.row].map(|index| f64::from(index) + 0.5)
}

fn surface(board: &Board) -> Vec<Mark> {
    let colour = match board.surface {
        Surface::Holes => 0x2f5fb8,
        Surface::Cells => WHITE,
        _ => WOOD,
    };
    let size = [board.columns, board.rows].map(f64::from);
    let mut marks = vec![Mark::Box([0.0; 2], size, 0.1, Style::fill(colour))];
    let places = board.points.iter().map(|point| {
        let square =
            |style| Mark::Box(centre(point).map(|along| along - 0.5), [1.0; 2], 0.0, style);
        match board.surface {
            Surface::Holes => Mark::Circle(centre(point), 0.4, Style::fill(WHITE)),
            Surface::Chequered => square(Style::fill(DARK_WOOD)),
            Surface::Cells => square(Style::stroke(0x9aa5b1, 0.04)),
            _ => Mark::Circle(centre(point), 0.11, Style::fill(GRAIN)),
        }
    });
    marks.extend(places);
    let end = |index: usize| board.points.get(index).map(centre);
    let line = |&[from, to]: &[usize; 2]| {
        Some(Mark::Line(end(from)?, end(to)?, Style::stroke(GRAIN, 0.06)))
    };
    marks.extend(board.lines.iter().filter_map(line));
    marks
}

fn piece(board: &Board, piece: Piece, [x, y]: Point) -> Vec<Mark> {
    let colour = piece_colour(board.colours[piece.owner.index()]);
    let pen = Style::stroke(if colour == WHITE { FAINT } else { colour }, 0.12);
    let disc = Mark::Circle([x, y], 0.39, Style::stroke(INK, 0.05).filled(colour));
    let offset = |[right, down]: Point| [x + right, y + down];
    match piece.shape {
        Shape::Nought => vec![Mark::Circle([x, y], 0.27, pen)],
        Shape::Cross => [-0.25, 0.25]
            .map(|down| Mark::Line(offset([-0.25, down]), offset([0.25, -down]), pen))
            .into(),
        Shape::King => {
            let crown = [
                [-0.2, 0.17],
                [-0.26, -0.15],
                [-0.1, -0.02],
                [0.0, -0.24],
                [0.1, -0.02],
                [0.26, -0.15],
                [0.2, 0.17],
            ];
            vec![disc, Mark::Polygon(crown.map(offset).into(), Style::fill(GOLD))]
        }
        _ => vec![disc],
    }
}
