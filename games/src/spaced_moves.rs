//! Moves that a record writes with spaces inside: `11 - 15`, `9 -14`, `d2 xa4`.

use plywise::record::Record;

/// Makes one move of the words around each loose `-` or `x`.
pub(crate) fn join(record: &mut Record) {
    const JOINTS: [char; 4] = ['-', 'x', 'X', '×'];
    let is_square = |text: &str| text.len() <= 2 || text.contains(|it: char| it.is_ascii_digit());
    record.plies.dedup_by(|next, ply| {
        let is_loose = ply.text.ends_with(JOINTS) || next.text.starts_with(JOINTS);
        let joins =
            is_loose && ply.text.len() < 40 && is_square(&ply.text) && is_square(&next.text);
        if joins {
            ply.text += &next.text;
            ply.notes.append(&mut next.notes);
        }
        joins
    });
}
