//! The processes of one execution: starting them, and ending them with all that they have started.

use crate::program::{Program, Streams};
use crate::wire::RANK_VARIABLE;
use anyhow::{Context, Result};
use mpiref_spec_model::live::Ending;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::personality::{self, Persona};
use nix::sys::prctl;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::Pid;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::NamedTempFile;

/// The bytes of a rank's `struct slate`, on a cache line of its own.
const SLATE: usize = 64;

/// What a rank has left on its slate.
#[derive(Default)]
pub(crate) struct Slate {
    pub is_copying: bool,
    pub has_forked: bool,
}

/// Dropping it ends its processes.
#[derive(Default)]
pub(crate) struct Job {
    children: Vec<Child>,
    slates: Option<NamedTempFile>,
    /// The children that this process had before, which are not the job's.
    others: Vec<Pid>,
}

/// The children of this process, with those that it has adopted.
fn children() -> Vec<Pid> {
    let flags = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
    if waitid(Id::All, flags).is_err() {
        return Vec::new();
    }
    let own = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        (stat(pid)?.get(1)? == &own).then_some(Pid::from_raw(pid as i32))
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(child).collect()
}

/// The fields of a process's `stat` after its name: its state, its parent, and so on (proc(5)).
pub(crate) fn stat(pid: u32) -> Option<Vec<String>> {
    let text = String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/stat")).ok()?).into_owned();
    let (_, fields) = text.rsplit_once(") ")?;
    Some(fields.split(' ').map(String::from).collect())
}

impl Job {
    /// Starts the ranks, and gives the socket to each.
    #[allow(unsafe_code)]
    pub fn start(program: &Program, streams: &Streams) -> Result<(Job, Vec<UnixStream>)> {
        // What a rank starts and leaves behind then becomes a child of this process.
        prctl::set_child_subreaper(true)?;
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        let _ = setrlimit(Resource::RLIMIT_NOFILE, most_files.min(1 << 16), most_files);
        let slates = tempfile::Builder::new().prefix("mpiref-").tempfile()?;
        slates.as_file().set_len((program.ranks * SLATE) as u64)?;
        let slates_path = slates.path().to_owned();
        let mut job = Job {
            children: Vec::new(),
            slates: Some(slates),
            others: children(),
        };
        let theirs = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty());
        let folders = theirs.iter().flat_map(env::split_paths);
        let libraries = env::join_paths([program.prefix.0.join("lib")].into_iter().chain(folders));
        let mut sockets = Vec::new();
        for rank in 0..program.ranks {
            let (ours, its) = UnixStream::pair().context("cannot make a socket for each rank")?;
            let given = format!(
                "{} {} {}",
                its.as_raw_fd(),
                rank * SLATE,
                slates_path.display()
            );
            let mut command = Command::new(&program.words[0]);
            command.args(&program.words[1..]).env(RANK_VARIABLE, given);
            // A program that was built for another library of the standard ABI gets ours.
            command.envs(libraries.iter().map(|path| ("LD_LIBRARY_PATH", path)));
            if env::var_os("ASAN_OPTIONS").is_none() {
                command.env(
                    "ASAN_OPTIONS",
                    "detect_leaks=0:allocator_may_return_null=1:print_legend=0",
                );
            }
            if let Streams::Captured { output, directory } = streams {
                command
                    .stdout(output.try_clone()?)
                    .stderr(output.try_clone()?);
                command.current_dir(directory).stdin(Stdio::null());
            } else if rank > 0 {
                command.stdin(Stdio::null());
            }
            let prepare = move || {
                fcntl(&its, FcntlArg::F_SETFD(FdFlag::empty()))?;
                prctl::set_pdeathsig(Signal::SIGKILL)?;
                // Addresses are then the same in each execution. A container may forbid it.
                let _ = personality::get()
                    .and_then(|old| personality::set(old | Persona::ADDR_NO_RANDOMIZE));
                Ok(())
            };
            // SAFETY: these are plain system calls, which are safe between fork and exec.
            unsafe { command.pre_exec(prepare) };
            let started = command.spawn();
            job.children.push(
                started.with_context(|| format!("cannot run {}", program.words[0].display()))?,
            );
            sockets.push(ours);
        }
        Ok((job, sockets))
    }

    /// Whether the ranks were started here.
    pub fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    /// How a rank has ended, if it does so within some time.
    pub fn ending(&mut self, rank: usize, within: Duration) -> Option<Ending> {
        let child = self.children.get_mut(rank)?;
        let start = Instant::now();
        loop {
            if let Ok(Some(status)) = child.try_wait() {
                return status
                    .code()
                    .map(Ending::Exit)
                    .or(status.signal().map(Ending::Signal));
            }
            if start.elapsed() >= within {
                return None;
            }
            thread::sleep(Duration::from_micros(50) + start.elapsed() / 4);
        }
    }

    pub fn slate(&self, rank: usize) -> Slate {
        let mut bytes = [0; SLATE];
        if let Some(slates) = &self.slates {
            let _ = slates.as_file().read_at(&mut bytes, (rank * SLATE) as u64);
        }
        Slate {
            is_copying: bytes[4] != 0,
            has_forked: bytes[8] != 0,
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        for child in &mut self.children {
            let _ = child.kill();
        }
        for child in &mut self.children {
            let _ = child.wait();
        }
        // Each that ends hands its own children on. Until one has been waited for, its id cannot
        // have gone to another process.
        while self.has_children() {
            let mut left = children();
            left.retain(|pid| !self.others.contains(pid));
            if left.is_empty() {
                break;
            }
            for &pid in &left {
                let _ = kill(pid, Signal::SIGKILL);
            }
            for pid in left {
                let _ = waitpid(pid, None);
            }
        }
    }
}
