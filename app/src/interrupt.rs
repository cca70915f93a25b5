//! Ctrl-C as a stop handle.

use std::sync::LazyLock;

use plywise::Stop;

/// What shells report for a program that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

/// The handle that Ctrl-C or a request to terminate raises from now on, in place of ending the
/// process. A second one does end it.
pub fn handle() -> Stop {
    static HANDLE: LazyLock<Stop> = LazyLock::new(|| {
        let stop = Stop::new();
        let raised = stop.clone();
        // If the host program has a handler of its own, that one stays in charge.
        keeping_nohup(|| {
            let _ = ctrlc::set_handler(move || {
                if raised.is_raised() {
                    std::process::exit(EXIT_CODE.into());
                }
                raised.raise();
            });
        });
        stop
    });
    HANDLE.clone()
}

/// Calls `install`, which takes over hang-ups. If they were ignored, as under `nohup`, they stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_nohup(install: impl FnOnce()) {
    use nix::sys::signal::{SigHandler, Signal, signal};

    // SAFETY: ignoring a signal runs no code, and the earlier handler is never called.
    let ignore = || unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) };
    let was_ignored = matches!(ignore(), Ok(SigHandler::SigIgn));
    install();
    if was_ignored {
        let _ = ignore();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}
