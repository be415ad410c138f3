//! The key `slurm`: what each worker asks for.

use rbfnet_slurm::Resources;

use super::yaml::{Node, Result};

pub(super) const KEYS: [&str; 5] = ["partition", "time", "memory", "cpus", "arguments"];
/// Each key with its option of `sbatch`.
const OPTIONS: [(&str, &str); 3] =
    [("partition", "--partition"), ("time", "--time"), ("memory", "--mem")];

pub(super) fn read(node: Option<&Node>) -> Result<Resources> {
    let Some(node) = node else { return Ok(Resources { cpus: 1, arguments: Vec::new() }) };
    let (fields, mut arguments) = (node.fields(&KEYS)?, Vec::new());
    for (key, option) in OPTIONS {
        arguments
            .extend(fields.optional(key, Node::string)?.map(|value| format!("{option}={value}")));
    }
    arguments.extend(fields.each("arguments", Node::string)?);
    Ok(Resources {
        cpus: fields.optional("cpus", |node| node.within(1..=4096))?.unwrap_or(1),
        arguments,
    })
}
