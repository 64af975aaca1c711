//! Section 6.2.3: what a process is in a call that has a root.

use super::Plan;
use crate::machine::args::{CommArg, Described, Int};
use crate::machine::{Machine, Result};
use crate::standard::constants::{PROC_NULL, ROOT};
use crate::standard::rules;

#[derive(Clone, Copy)]
pub(super) struct Role {
    pub is_root: bool,
    /// The root as a member, if the process exchanges data with it. A root on an
    /// intra-communicator does so with itself.
    pub talks_to: Option<usize>,
}

impl Plan {
    pub(super) fn rooted(m: &mut Machine, comm: CommArg, root: Int) -> Result<(Plan, Role)> {
        let comm = m.comm(comm)?;
        let mut plan = Plan::new(m, comm);
        plan.root = Some(root.value);
        let is_inter = m.comms.is_inter(comm);
        m.cite_if(is_inter, rules::INTER_ROOT);
        m.mention(rules::COLLECTIVE_ROOT);
        let role = match root.value {
            ROOT if is_inter => Role {
                is_root: true,
                talks_to: None,
            },
            PROC_NULL if is_inter => Role {
                is_root: false,
                talks_to: None,
            },
            _ => {
                let peers = m.comms.peers(comm);
                let root = peers.start + m.index(root, peers.len())?;
                Role {
                    is_root: root == comm.member,
                    talks_to: Some(root),
                }
            }
        };
        if !role.is_root {
            m.mention(rules::COLLECTIVE_INSIGNIFICANT);
        }
        Ok((plan, role))
    }
}

impl Role {
    /// At `MPI_PROC_NULL` the text waives the buffers, but not the count and the datatype.
    pub fn check_bystander(self, m: &mut Machine, own: Described) -> Result<()> {
        if !self.is_root && self.talks_to.is_none() {
            m.natural(own.count)?;
            m.committed(own.datatype)?;
        }
        Ok(())
    }
}
