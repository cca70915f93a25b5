use std::fmt;

use comfy_table::{CellAlignment, TableComponent, presets};

use plywise_dynamic::style;

/// Aligned columns under a heading.
pub struct Table(comfy_table::Table);

impl Table {
    /// A title that starts with `>` aligns its column to the right.
    pub fn new(titles: &[&str]) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).remove_style(TableComponent::VerticalLines);
        table.set_header(titles.iter().map(|title| title.trim_start_matches('>')));
        for (column, title) in table.column_iter_mut().zip(titles) {
            column.set_padding((0, 2));
            if title.starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Self(table)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.add_row(cells);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.lines();
        write!(f, "{}", style::strong(lines.next().unwrap_or_default().trim_end()))?;
        lines.try_for_each(|line| write!(f, "\n{}", line.trim_end()))
    }
}
