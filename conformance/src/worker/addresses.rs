//! Lets the ranks that take turns on a core have their code at the same addresses.
//!
//! A processor predicts branches by their addresses. With those randomized, each rank evicts what
//! the one before has taught it; without, they train it for each other.

use crate::protocol::SAME_ADDRESSES;
use nix::sys::personality::{self, Persona};
use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Returns only if the system does not allow it, as many containers do not. That costs only time.
pub(crate) fn restart_at_fixed_addresses() {
    let fixed =
        personality::get().and_then(|own| personality::set(own | Persona::ADDR_NO_RANDOMIZE));
    if let (Ok(_), Ok(program)) = (fixed, env::current_exe()) {
        let arguments = env::args_os().skip(1).filter(|it| it != SAME_ADDRESSES);
        let _ = Command::new(program).args(arguments).exec();
    }
}
