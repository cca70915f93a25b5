//! Keeping text as text in markup.

/// `text` for XML, HTML and Graphviz labels, in content or in a quoted attribute.
pub fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\'' | '\\' => escaped += &format!("&#{};", u32::from(letter)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// `text` for plain pdfLaTeX. A letter that its default fonts lack is written as its code point.
pub fn latex(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '#' | '%' | '&' => escaped.extend(['\\', letter]),
            '{' | '}' => escaped += &format!("$\\{letter}$"),
            '<' | '>' | '|' => escaped.extend(['$', letter, '$']),
            // Braces keep these out of ligatures and optional arguments.
            '-' | '[' | ']' | '`' | '\'' => escaped.extend(['{', letter, '}']),
            '$' | '^' | '~' => escaped += &format!("{{\\char{}}}", u32::from(letter)),
            '"' => escaped += "{\\ttfamily\\char34}",
            '_' => escaped += "\\_",
            '\\' => escaped += "$\\backslash$",
            '−' => escaped += "$-$",
            '≥' => escaped += "$\\geq$",
            '≤' => escaped += "$\\leq$",
            '≈' => escaped += "$\\approx$",
            '∞' => escaped += "$\\infty$",
            '’' => escaped += "{'}",
            '\0'..' ' => escaped.push(' '),
            ' '..='~' => escaped.push(letter),
            'À'..='ž' if !"ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų×÷".contains(letter) => {
                escaped.push(letter)
            }
            _ => escaped += &format!("(U+{:04X})", u32::from(letter)),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(xml("<b>&\u{1}"), "&#60;b&#62;&#38; ");
        assert_eq!(latex("\\x{5%} Zoë 李"), "$\\backslash$x$\\{$5\\%$\\}$ Zoë (U+674E)");
    }
}
