//! A checkpoint as text. `docs/checkpoints.md` describes it.
//!
//! Files of every released version must stay readable: a new version gets its own `Body`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::json::{Json, as_text, refusal};
use super::{Checkpoint, CheckpointError, Saved};
use crate::Shard;
use crate::engine::{ChoiceRange, Task};

/// What all versions have in common.
#[derive(Deserialize)]
struct Header {
    backtrack_checkpoint: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    backtrack_checkpoint: u64,
    checksum: String,
    search: Cow<'a, Body>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    pub(super) name: String,
    pub(super) question: Json,
    #[serde(with = "as_text")]
    pub(super) shard: Shard,
    #[serde(with = "as_text")]
    pub(super) share: f64,
    pub(super) nodes: u64,
    pub(super) solutions: u64,
    pub(super) max_depth: usize,
    #[serde(with = "as_text")]
    pub(super) sum: u128,
    pub(super) tasks: Vec<Task>,
    /// Where no task remains to compare a problem with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) root_width: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTask {
    unvisited: bool,
    levels: Vec<(u64, Option<u64>, u64)>,
}

/// No search gets this far, and anything below it can be added to without overflow.
const MAX_COUNT: u64 = 1 << 63;
/// Where this is all that is saved, the question is only its name, and its value is the `sum`.
const SOLUTIONS: &str = "solutions";

fn malformed(what: &str) -> CheckpointError {
    CheckpointError::Malformed(format!("its {what} is impossible"))
}

impl Serialize for Task {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |level: &ChoiceRange| {
            let end = Some(level.end).filter(|&end| end < u64::MAX);
            (level.next, end, level.width)
        };
        let (unvisited, levels) = (self.unvisited, self.levels.iter().map(stored).collect());
        StoredTask { unvisited, levels }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Task {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTask { unvisited, levels } = StoredTask::deserialize(deserializer)?;
        let level = |(next, end, width): (_, Option<u64>, _)| ChoiceRange {
            next,
            end: end.unwrap_or(u64::MAX),
            width,
        };
        let levels = Vec::from_iter(levels.into_iter().map(level));
        let is_possible = |(depth, level): (usize, &ChoiceRange)| {
            level.next <= level.end.min(MAX_COUNT) && (level.next > 0 || depth + 1 == levels.len())
        };
        if levels.is_empty() || !levels.iter().enumerate().all(is_possible) {
            return Err(de::Error::custom("its path is impossible"));
        }
        Ok(Self { levels, unvisited })
    }
}

impl Saved {
    /// The `question` and the `sum`.
    pub(super) fn into_question(self) -> (Json, u128) {
        match self.0.get(SOLUTIONS).and_then(|sum| sum.read().ok()) {
            Some(sum) if self.0.len() == 1 => (Json::of(&SOLUTIONS), sum),
            _ => (Json::of(&self.0), 0),
        }
    }
}

impl Body {
    pub(super) fn saved(&self) -> Result<Saved, CheckpointError> {
        Ok(Saved(match self.question == Json::of(&SOLUTIONS) {
            true => BTreeMap::from([(SOLUTIONS.to_owned(), Json::of(&self.sum))]),
            false => self.question.read()?,
        }))
    }

    fn check(&self) -> Result<(), CheckpointError> {
        if self.nodes > MAX_COUNT || self.solutions > self.nodes {
            Err(malformed("count"))
        } else if !self.tasks.is_sorted_by(|a, b| a.order(b).is_lt()) {
            Err(malformed("order of tasks"))
        } else if self.sum > u128::from(self.solutions) * u128::from(u64::MAX) {
            Err(malformed("sum"))
        } else if !self.share.is_finite() {
            Err(malformed("share"))
        } else {
            self.saved().map(drop)
        }
    }

    /// 64-bit FNV-1a of the compact JSON, so spacing and line ends do not matter.
    fn checksum(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings, integers and lists always serialise");
        let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        format!("{:016x}", json.iter().fold(0xcbf2_9ce4_8422_2325, step))
    }
}

impl Checkpoint {
    /// The version of the format that this release writes. It reads all earlier ones too.
    pub const VERSION: u64 = 1;

    /// The longest text that is read: enough for tasks that are 10 million choices deep in all.
    pub const MAX_BYTES: usize = 256 << 20;

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, CheckpointError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(CheckpointError::TooLarge);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let header: Header = serde_json::from_slice(bytes).map_err(refusal)?;
        match header.backtrack_checkpoint {
            Self::VERSION => {}
            0 => return Err(malformed("version")),
            newer => return Err(CheckpointError::NewerVersion(newer)),
        }
        let envelope: Envelope<'_> = serde_json::from_slice(bytes).map_err(refusal)?;
        if envelope.checksum != envelope.search.checksum() {
            return Err(CheckpointError::Altered);
        }
        envelope.search.check()?;
        Ok(Self(envelope.search.into_owned()))
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let envelope = Envelope {
            backtrack_checkpoint: Self::VERSION,
            checksum: self.0.checksum(),
            search: Cow::Borrowed(&self.0),
        };
        f.write_str(&serde_json::to_string(&envelope).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        Self::decode(text.as_bytes())
    }
}

impl Serialize for Checkpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Checkpoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        as_text::deserialize(deserializer)
    }
}
