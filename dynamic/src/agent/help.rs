use plywise::agent::AgentOption;

use super::Offer;
use super::spec::COMMON_OPTIONS;

/// The agents and their options, for the help of every command that takes one.
pub fn help(offers: &[Offer]) -> String {
    let option = |indent: &str, it: &AgentOption| {
        format!("{:<24} {}", format!("{indent}{}={}", it.name, it.values), it.help)
    };
    let mut lines = vec!["Agents, written NAME[:option=value,...]:".to_owned()];
    for offer in offers {
        lines.push(format!("  {:<22} {}", offer.usage(), offer.agent.description));
        lines.extend(offer.agent.own_options.iter().map(|it| option("      ", it)));
    }
    lines.push(
        "\nOptions of the searches; with no limit, they answer within about a second:".into(),
    );
    lines.extend(COMMON_OPTIONS.iter().map(|it| option("  ", it)));
    lines.join("\n")
}
