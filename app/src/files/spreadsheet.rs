use anyhow::Result;

/// One cell of a CSV file.
pub enum Cell {
    /// Stays text in a spreadsheet, even if it looks like a formula.
    Text(String),
    Number(f64),
}

/// The bytes of a CSV file with a row of `titles`.
pub fn csv(titles: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(titles)?;
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| match cell {
            Cell::Text(text)
                if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) =>
            {
                format!("'{text}")
            }
            Cell::Text(text) => text,
            Cell::Number(number) => number.to_string(),
        }))?;
    }
    let csv = writer.into_inner()?;
    // Without this mark, Excel garbles names such as Müller.
    Ok(if csv.is_ascii() { csv } else { ["\u{feff}".as_bytes(), &csv].concat() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let row = vec![Cell::Text("=1+1".to_owned()), Cell::Number(-2.0)];
        assert_eq!(csv(&["name", "score"], [row]).unwrap(), b"name,score\n'=1+1,-2\n");
    }
}
