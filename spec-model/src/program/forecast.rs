//! One way in which a program may turn out, so exact that no model is needed to recognize it.
//!
//! The judge passes a run that is as forecast. Of any other run a forecast says nothing: the
//! library may only have chosen otherwise.

use super::RankProgram;
use super::allowed::Allowed;
use super::observation::{Observation, RankObservation, Record};
use crate::standard::platform::Platform;
use crate::values::bytes::Bytes;
use crate::values::data::Contents;
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct Forecast {
    pub ranks: Vec<RankForecast>,
    /// The files at the end.
    pub files: Vec<(String, Contents)>,
}

#[derive(Debug, Default)]
pub struct RankForecast {
    /// Those of all its calls, one after the other. No call fails.
    pub outputs: Vec<Allowed>,
    /// In the order of the calls.
    pub changes: Vec<Change>,
}

/// A buffer holds something else than when it was last recorded, or than at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The call after which it is recorded, or the number of calls for the end of the program.
    pub call: u32,
    pub buffer: u32,
    pub bytes: Bytes,
}

/// Goes through the changes of a rank, call by call.
pub struct Course<'a> {
    ahead: &'a [Change],
    buffers: Vec<&'a Bytes>,
}

impl<'a> Course<'a> {
    pub fn new(program: &'a RankProgram, changes: &'a [Change]) -> Course<'a> {
        Course {
            ahead: changes,
            buffers: program.buffers.iter().map(|it| &it.initial).collect(),
        }
    }

    /// What a buffer is to hold when it is recorded after a call. Calls have to be asked for in order.
    pub fn after(&mut self, call: u32, buffer: u32) -> &'a Bytes {
        while let [change, rest @ ..] = self.ahead
            && change.call <= call
        {
            self.buffers[change.buffer as usize] = &change.bytes;
            self.ahead = rest;
        }
        self.buffers[buffer as usize]
    }
}

impl RankForecast {
    fn admits(&self, seen: &RankObservation) -> bool {
        let is_plain = |record: &Record| record.error.is_none() && record.damage.is_empty();
        let outputs = seen.calls.iter().flat_map(|record| &record.outputs);
        seen.calls.iter().all(is_plain)
            && outputs.clone().count() == self.outputs.len()
            && (self.outputs.iter().zip(outputs)).all(|(allowed, seen)| allowed.admits(seen))
    }
}

impl Forecast {
    /// Whether all but the buffers of a finished run is as forecast. The ranks compare those.
    pub fn admits(&self, observation: &Observation, platform: &Platform) -> bool {
        let admits_file = |(name, contents): &(String, Contents)| {
            let mut files = observation.files.iter().flatten();
            match (contents, files.find(|(own, _)| own == name)) {
                (Contents::Absent, None) | (Contents::Unspecified(_), Some(_)) => true,
                (Contents::Absent, Some(_)) | (_, None) => false,
                (Contents::Known(data), Some((_, seen))) => {
                    data.len() == seen.len()
                        && data.first_wrong(platform, seen, 0..seen.len()).is_none()
                }
            }
        };
        let mut ranks = self.ranks.iter().zip(&observation.ranks);
        ranks.all(|(own, seen)| own.admits(seen)) && self.files.iter().all(admits_file)
    }
}
