//! A launcher that mpiref has started, and the ranks below it.

use anyhow::{Context, Result};
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getsid};
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// Dropping it ends the launcher, which ends its ranks.
pub(super) struct Process {
    child: Child,
    log: PathBuf,
    /// How much of the log has been handed out.
    seen: u64,
}

impl Process {
    /// It gets `setsid`, so that Ctrl-C reaches mpiref alone, and so that ranks that
    /// yield hand the core to each other and not to the rest of the machine.
    #[allow(unsafe_code)]
    pub(super) fn start(mut command: Command, log: &Path) -> Result<Self> {
        let file = File::options().append(true).create(true).open(log)?;
        command
            .stdin(Stdio::null())
            .stdout(file.try_clone()?)
            .stderr(file);
        // SAFETY: `setsid` is one system call, which is safe between fork and exec.
        unsafe { command.pre_exec(|| Ok(nix::unistd::setsid().map(drop)?)) };
        let name = command.get_program().display().to_string();
        let child = command
            .spawn()
            .with_context(|| format!("cannot run {name}"))?;
        Ok(Process {
            child,
            log: log.into(),
            seen: 0,
        })
    }

    pub(super) fn session(&self) -> Session {
        Session(Pid::from_raw(self.child.id() as i32))
    }

    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub(super) fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while self.status().is_none() && start.elapsed() < limit {
            thread::sleep(Duration::from_millis(3));
        }
        self.status()
    }

    /// All that has been printed since [`Process::output`] was last called.
    pub(super) fn unseen(&self) -> String {
        let bytes = fs::read(&self.log).unwrap_or_default();
        String::from_utf8_lossy(bytes.get(self.seen as usize..).unwrap_or_default()).into()
    }

    /// The first `limit` bytes of what has been printed since the last call.
    pub(super) fn output(&mut self, limit: u64) -> String {
        let Ok((len, file)) =
            File::open(&self.log).and_then(|file| Ok((file.metadata()?.len(), file)))
        else {
            return String::new();
        };
        let mut text = vec![0; len.saturating_sub(self.seen).min(limit) as usize];
        let read = file.read_at(&mut text, self.seen).unwrap_or(0);
        self.seen = len;
        String::from_utf8_lossy(&text[..read]).trim().into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Until it has been waited for, its id cannot have gone to another process.
        let pid = Pid::from_raw(self.child.id() as i32);
        if self.status().is_none() {
            let _ = killpg(pid, Signal::SIGTERM).or_else(|_| kill(pid, Signal::SIGTERM));
        }
        if self.wait(Duration::from_secs(5)).is_none() {
            let _ = killpg(pid, Signal::SIGKILL).or_else(|_| kill(pid, Signal::SIGKILL));
            let _ = self.child.wait();
        }
    }
}

/// The session that a [`Process`] was given. Dropping it ends what is left in there: a launcher may
/// exit with a rank still running, and only a worker then ends by itself.
pub(super) struct Session(Pid);

impl Drop for Session {
    fn drop(&mut self) {
        let entries = fs::read_dir("/proc").into_iter().flatten();
        let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        for pid in ids.map(Pid::from_raw) {
            if getsid(Some(pid)) == Ok(self.0) {
                let _ = kill(pid, Signal::SIGKILL);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Alive,
    /// In an uninterruptible wait, as for a disk.
    InKernel,
    Dead,
}

/// Whether any thread of a process is in an uninterruptible wait, as one that writes in the background.
pub(super) fn waits_in_kernel(pid: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten();
    let mut ids = threads.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.any(|id| state(id) == State::InKernel)
}

/// What a rank on this host is doing, where `/proc` tells.
pub(super) fn state(pid: u32) -> State {
    let Ok(stat) = fs::read_to_string(format!("/proc/{pid}/stat")) else {
        return if Path::new("/proc/self/stat").exists() {
            State::Dead
        } else {
            State::Alive
        };
    };
    match stat
        .rsplit_once(") ")
        .and_then(|(_, rest)| rest.chars().next())
    {
        Some('D') => State::InKernel,
        Some('Z' | 'X') => State::Dead,
        _ => State::Alive,
    }
}

#[test]
fn what_a_launcher_leaves_running_ends_with_its_session() {
    let dir = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", "sleep 600 & echo $!"]);
    let mut process = Process::start(command, &dir.path().join("log")).unwrap();
    assert!(process.wait(Duration::from_secs(60)).unwrap().success());
    let orphan = process.output(100).parse().unwrap();
    assert!(state(orphan) != State::Dead);
    drop(process.session());
    let has_ended = |_| {
        thread::sleep(Duration::from_millis(20));
        state(orphan) == State::Dead
    };
    assert!((0..3000).any(has_ended));
}
