//! Searches for Graphviz, which does its own layout.

use plywise::plugin::view::{Board, Colour, Shape, Surface};
use plywise::teach::trace::Look;

use super::Explanation;
use super::card::{self, BEST, Card, FAINT, GREY, Role, Tone};
use crate::picture::{INK, Rgb, escape, piece_colour};

pub fn graph(searches: &[Explanation]) -> String {
    let mut lines = vec![
        "digraph search {".to_owned(),
        "graph [ordering=out, nodesep=0.15, ranksep=0.5, fontname=Helvetica, labelloc=t, labeljust=l]".to_owned(),
        "node [shape=box, style=\"rounded,filled\", fontname=Helvetica, margin=0.06, width=0.4, height=0.3]".to_owned(),
        "edge [arrowhead=none, fontname=Helvetica, fontsize=10]".to_owned(),
    ];
    for (nth, search) in searches.iter().enumerate() {
        let remarks = [Some(search.summary()), search.omission(), Some(search.legend())];
        let remarks: String = remarks
            .into_iter()
            .flatten()
            .chain(search.last_simulation())
            .map(|words| font(&words, 11, INK) + BREAK)
            .collect();
        let title = escape::graphviz(&search.title);
        lines.push(format!(
            "subgraph cluster_{nth} {{\npenwidth=0\nlabel=<<b>{title}</b>{BREAK}{remarks}>"
        ));
        let cards = card::cards(&search.trace);
        for (id, card) in cards.iter().enumerate() {
            let heading = search.trace.roots.contains(&id).then(|| search.iteration(id)).flatten();
            lines.push(format!("n{nth}_{id} [{}]", node(card, heading, &search.trace.looks)));
            for &child in &card.children {
                lines.push(format!("n{nth}_{id} -> n{nth}_{child} [{}]", edge(&cards[child])));
            }
        }
        for (id, source) in
            cards.iter().enumerate().filter_map(|(id, card)| Some((id, card.source?)))
        {
            let style = format!(
                "constraint=false, style=dashed, arrowhead=vee, color=\"#{:06x}\"",
                Tone::Table.colour()
            );
            // In a subgraph of its own, the link has no say in the order of the node's children.
            lines.push(format!("{{ ordering=\"\"; n{nth}_{id} -> n{nth}_{source} [{style}] }}"));
        }
        lines.push("}".to_owned());
    }
    lines.join("\n") + "\n}\n"
}

const BREAK: &str = "<br align=\"left\"/>";

fn font(words: &str, size: u32, colour: Rgb) -> String {
    format!(
        "<font point-size=\"{size}\" color=\"#{colour:06x}\">{}</font>",
        escape::graphviz(words)
    )
}

fn node(card: &Card, heading: Option<String>, looks: &[Look]) -> String {
    let (border, ground) = card.role.colours();
    let small = |words: &str, colour| (!words.is_empty()).then(|| font(words, 10, colour));
    let board = card.board.and_then(|(look, _)| match &looks[look] {
        Look::Board(board) => Some(grid(board)),
        _ => None,
    });
    let value = (!card.value.is_empty()).then(|| match card.role {
        Role::Max => font("▲ ", 11, border) + &font(&card.value, 15, INK),
        Role::Min => font("▼ ", 11, border) + &font(&card.value, 15, INK),
        Role::Leaf => font(&card.value, 15, INK),
        Role::Skipped => font(&card.value, 15, GREY),
    });
    let heading = heading.and_then(|words| small(&words, INK));
    let rows = [heading, small(&card.head(), FAINT), small(&card.position, INK), board, value];
    let notes = card.notes.iter().map(|(tone, words)| small(words, tone.colour()));
    let rows: String = rows
        .into_iter()
        .chain(notes)
        .flatten()
        .map(|row| format!("<tr><td>{row}</td></tr>"))
        .collect();
    let (border, pen) = if card.best { (BEST, 2.5) } else { (border, 1.0) };
    format!(
        "color=\"#{border:06x}\", penwidth={pen}, fillcolor=\"#{ground:06x}\", label=<{}>",
        table(&rows, "")
    )
}

fn table(rows: &str, attributes: &str) -> String {
    format!("<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"{attributes}>{rows}</table>")
}

fn edge(child: &Card) -> String {
    let (colour, style) = match child.role {
        Role::Skipped => (GREY, "style=dashed"),
        _ if child.best => (BEST, "penwidth=3"),
        _ => (FAINT, "penwidth=1"),
    };
    let label = match &child.edge[..] {
        "" => String::new(),
        words => format!(", label=<{}>", font(&format!(" {words}"), 10, INK)),
    };
    format!("color=\"#{colour:06x}\", {style}{label}")
}

/// A board in letters, since Graphviz can embed no picture.
fn grid(board: &Board) -> String {
    let cell = |column, row| {
        let point = board.points.iter().find(|point| (point.column, point.row) == (column, row));
        let (sign, colour) = match point.map(|point| (&point.text, point.piece)) {
            None => (" ", INK),
            Some((Some(words), _)) => (&words[..], INK),
            Some((None, None)) => ("·", FAINT),
            Some((None, Some(piece))) => match (piece.shape, board.colours[piece.owner.index()]) {
                (Shape::Nought, colour) if colour != Colour::White => ("O", piece_colour(colour)),
                (Shape::Cross, colour) if colour != Colour::White => ("X", piece_colour(colour)),
                (Shape::King, Colour::White) => ("♔", INK),
                (Shape::King, colour) => ("♚", piece_colour(colour)),
                (_, Colour::White) => ("○", INK),
                (_, colour) => ("●", piece_colour(colour)),
            },
        };
        let is_dark = point.is_some() && board.surface == Surface::Chequered;
        let ground = if is_dark { " bgcolor=\"#e3cfae\"" } else { "" };
        format!("<td width=\"14\" height=\"14\"{ground}>{}</td>", font(sign, 10, colour))
    };
    let row = |row| {
        format!(
            "<tr>{}</tr>",
            (0..board.columns.max(1)).map(|column| cell(column, row)).collect::<String>()
        )
    };
    let [width, height] = [board.columns, board.rows].map(|cells| 14 * cells.max(1));
    let size = format!(" fixedsize=\"true\" width=\"{width}\" height=\"{height}\"");
    table(&(0..board.rows.max(1)).map(row).collect::<String>(), &(size + " bgcolor=\"#ffffff\""))
}
