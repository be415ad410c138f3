//! One job array, through `sbatch`, `squeue` and `scancel`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use rbfnet_files::write_whole;

use crate::{SlurmError, Workers};

/// A busy controller may fail to answer. It is asked again after each of these many seconds.
const RETRIES: [u64; 4] = [1, 10, 60, 300];

/// The array that a signal has to cancel.
fn submitted() -> MutexGuard<'static, Option<String>> {
    static SUBMITTED: Mutex<Option<String>> = Mutex::new(None);
    SUBMITTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is cancelled when dropped, and by Ctrl-C.
pub(crate) struct Array {
    pub id: String,
}

impl Array {
    pub fn submit(
        Workers { resources, command, .. }: &Workers,
        folder: &Path,
        count: usize,
    ) -> Result<Self, SlurmError> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            let cancel_and_exit = || {
                let id = submitted();
                id.iter().for_each(|id| drop(slurm("scancel", [id])));
                std::process::exit(130);
            };
            ctrlc::set_handler(cancel_and_exit).expect("no other handler is set");
        });

        // Arguments of a script reach it as they are, so no path is ever read by a shell. Slurm
        // expands % in the name of its log, so the script sends its output there itself.
        let script = folder.join("worker.sh");
        let text = "#!/bin/sh\nqueue=$1 count=$2\nshift 2\nexec \"$@\" \"$queue\" \"$SLURM_ARRAY_TASK_ID\" \"$count\" >\"$queue/worker-$SLURM_ARRAY_TASK_ID.log\" 2>&1\n";
        write_whole(&script, text.as_bytes())?;
        let usual = [
            "--job-name=rbfnet".into(),
            "--output=/dev/null".into(),
            format!("--cpus-per-task={}", resources.cpus),
        ];
        // A requeued worker would come back under the name that its lost claims bear.
        let fixed =
            ["--parsable".into(), "--no-requeue".into(), format!("--array=0-{}", count - 1)];
        let (options, count) = (
            usual.iter().chain(&resources.arguments).chain(&fixed).map(OsStr::new),
            count.to_string(),
        );
        let arguments = options
            .chain([script.as_os_str(), folder.as_os_str(), count.as_ref()])
            .chain(command.iter().map(AsRef::as_ref));

        let mut current = submitted();
        let answer = slurm("sbatch", arguments)?;
        let id = answer
            .lines()
            .last()
            .and_then(|line| line.split(';').next())
            .filter(|id| id.parse::<u64>().is_ok());
        let id = id.ok_or_else(|| {
            SlurmError::Refused("sbatch", format!("it gave no job number, but `{}`", answer.trim()))
        })?;
        Ok(Self { id: current.insert(id.into()).clone() })
    }

    /// The workers that wait or run.
    pub fn alive(&self) -> Result<BTreeSet<usize>, SlurmError> {
        let mut pauses = RETRIES.into_iter();
        loop {
            match slurm("squeue", ["--noheader", "--array", "--format=%K", "--jobs", &self.id]) {
                Ok(lines) => {
                    return Ok(lines.lines().filter_map(|line| line.trim().parse().ok()).collect());
                }
                // Slurm forgets a job soon after its end.
                Err(SlurmError::Refused(_, message)) if message.contains("Invalid job id") => {
                    return Ok(BTreeSet::new());
                }
                Err(error) => std::thread::sleep(Duration::from_secs(pauses.next().ok_or(error)?)),
            }
        }
    }

    pub fn cancel_waiting(&self) {
        drop(slurm("scancel", ["--state=PENDING", &self.id]));
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        submitted().take().into_iter().for_each(|id| drop(slurm("scancel", [id])));
    }
}

fn slurm(
    program: &'static str,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<String, SlurmError> {
    let mut command = Command::new(program);
    // Ctrl-C must not kill a submission before its number is known.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let output =
        command.args(arguments).output().map_err(|error| SlurmError::Absent(program, error))?;
    let [out, errors] = [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned());
    if output.status.success() { Ok(out) } else { Err(SlurmError::Refused(program, errors)) }
}
