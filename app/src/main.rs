//! The `plywise` command, with the bundled games.

fn main() -> std::process::ExitCode {
    plywise_app::run(plywise_bundled::games())
}
