use plywise::record::{Dialect, Ply, Record};

/// Reads a game that is written as one word of columns, `4453`.
pub(super) struct RunTogether;

impl Dialect for RunTogether {
    fn import(&self, record: &mut Record) {
        let [word] = &mut record.plies[..] else { return };
        if word.text.len() < 2 || !word.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return;
        }
        let last = word.text.split_off(word.text.len() - 1);
        let (earlier, line) = (std::mem::replace(&mut word.text, last), word.line);
        let plies = earlier.chars().map(|column| {
            let mut ply = Ply::new(column);
            ply.line = line;
            ply
        });
        record.plies.splice(..0, plies);
    }
}
