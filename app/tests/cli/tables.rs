//! The reader of tables and lists.

use plywise::Random;
use plywise_dynamic::files::Table;

/// The line and the `name` of each row, or of each line of a list. A bad row is `!`.
fn names(text: &str) -> Vec<(u64, String)> {
    let table = Table::new(text.as_bytes(), &|title| title == "name").unwrap();
    let column = table.column(&["name"]).unwrap().unwrap_or(0);
    let rows = table.map(Result::unwrap);
    rows.map(|row| (row.line, row.cell(column).unwrap_or("!").to_owned())).collect()
}

fn cells(text: &str) -> Vec<String> {
    names(text).into_iter().map(|(_, name)| name).collect()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_cells() {
    for text in [
        "id,name\n1,A a\n2,B",
        "sep=;\nid;Name\n1;A a\n;\n2;B\n",
        "\"sep=:\"\nname:id\nA a:1\nB:2\n",
        "Name,,\n,,\n\nid, NAME ,x\n#1, \"A a\",\n# a comment\n#2,B,\n",
        "# id, name\n#\tname\n\"1\n2\"\t\"A\na\"\n#\tname\n2\t\"B\"\n",
        "name\n# a comment\nA a\n\nB\n",
        "# a list\n\"A a\",,\n;;\n B\n",
    ] {
        assert_eq!(cells(text), ["A a", "B"], "{text}");
    }
    assert_eq!(cells("name,id\n\"x \"\"y\"\", z\",1\n5\" disk,2"), ["x \"y\", z", "5\" disk"]);
    assert_eq!(cells("name,id\nDoe, Jane,1\nB,2"), ["!", "B"]);
}

#[test]
fn damage_to_one_row_changes_no_other() {
    let mut random = Random::new(23);
    for _ in 0..500 {
        let mut lines: Vec<_> = (0..5)
            .map(|n| if n % 2 == 0 { format!("{n},n{n}") } else { format!("{n},\"n{n}\"") })
            .collect();
        let before = names(&format!("id,name\n{}", lines.join("\n")));
        let row = random.bits() as usize % lines.len();
        let at = random.bits() as usize % (lines[row].len() + 1);
        lines[row].insert(at, *random.choose(&['"', ',', ';', '#', '\t', ' ']).unwrap());
        let mut after = names(&format!("id,name\n{}", lines.join("\n")));
        assert_eq!(after.len(), before.len(), "{lines:?}");
        after[row] = before[row].clone();
        assert_eq!(after, before, "{lines:?}");
    }
}
