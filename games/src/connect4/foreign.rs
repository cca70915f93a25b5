//! Positions as other programs write them.

use std::cmp::Ordering;

/// The columns in a solver's link, such as `https://example.org/?pos=4453`.
pub fn columns_in_link(text: &str) -> Option<&str> {
    let (_, query) = text.split_once('?')?;
    query.split(['&', '#']).find_map(|field| field.strip_prefix("pos="))
}

/// The columns played, and whether a number after them may have been more columns.
///
/// Pascal Pons' test sets have a score there. Groups of one length, as in `44 53`, are all columns.
pub fn without_score(text: &str, (width, height): (u32, u32)) -> (&str, bool) {
    let [columns, last] = words(text)[..] else { return (text, false) };
    let Some(number) = last.parse::<i32>().ok().filter(|_| !is_numbered(text)) else {
        return (text, false);
    };
    let is_column = |letter: char| letter.to_digit(10).is_some_and(|it| (1..=width).contains(&it));
    let are_columns = last.chars().all(is_column);
    let is_score = number.unsigned_abs() <= (width * height).div_ceil(2).saturating_sub(3);
    let is_left_out = match last.len().cmp(&columns.len()) {
        Ordering::Less => true,
        Ordering::Equal => !are_columns || last.len() > 1 && text.trim().contains('\t'),
        Ordering::Greater => is_score || number < 0,
    };
    // A number that is no score is never passed over in silence.
    if is_left_out { (columns, are_columns || !is_score) } else { (text, false) }
}

/// Whether the words of `text` are one run of columns, and not the cells of a table: single
/// columns, or groups of one length between spaces. The last group may be shorter.
pub fn is_one_run(text: &str) -> bool {
    let words = words(text);
    let [earlier @ .., last] = &words[..] else { return true };
    let Some(length) = earlier.first().map(|first| first.len()) else { return true };
    earlier.iter().all(|word| word.len() == length)
        && last.len() <= length
        && !is_numbered(text)
        && (length == 1 || !text.trim().contains(['\t', ',', ';']))
}

/// Whether `text` begins like `1) 4453`.
fn is_numbered(text: &str) -> bool {
    text.split_once(')').is_some_and(|(number, _)| number.trim().parse::<u64>().is_ok())
}

/// The words between spaces, commas, semicolons, brackets and quotes.
pub fn words(text: &str) -> Vec<&str> {
    let separates = |letter: char| letter.is_whitespace() || ",;[]()\"'".contains(letter);
    text.split(separates).filter(|word| !word.is_empty()).collect()
}

/// The column, the row from the bottom and the player's index of each stone in a list of all cells.
///
/// The UCI data set has `x`, `o` and `b` column by column from the bottom, and may add the result.
/// Kaggle's ConnectX has `1`, `2` and `0` row by row from the top.
pub fn listed_stones(text: &str, (width, height): (u32, u32)) -> Option<Vec<(u32, u32, usize)>> {
    let text = text.to_lowercase();
    let words = words(&text);
    let (cells, rest) = words.split_at_checked((width * height) as usize)?;
    let stones = |marks: [&str; 3], place: &dyn Fn(u32) -> (u32, u32)| {
        let owners = cells.iter().map(|cell| marks.iter().position(|mark| mark == cell));
        let owners: Vec<_> = owners.collect::<Option<_>>()?;
        let filled = (0..).map(place).zip(owners).filter(|&(_, owner)| owner < 2);
        Some(filled.map(|((column, row), owner)| (column, row, owner)).collect())
    };
    let by_column = || stones(["x", "o", "b"], &|cell| (cell / height, cell % height));
    let from_top = |cell: u32| (cell % width, (height - 1).saturating_sub(cell / width));
    match rest {
        [] => by_column().or_else(|| stones(["1", "2", "0"], &from_top)),
        ["win" | "loss" | "draw"] => by_column(),
        _ => None,
    }
}
