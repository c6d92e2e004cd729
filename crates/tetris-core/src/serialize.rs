//! Games through serde: their rules, and their [saved bytes](crate::Saved).

use core::fmt;

use heapless::Vec;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::saved::Reader;
use crate::{ColourLayer, Game, RuleSource, Saved, TimedGame};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Parts<R, S> {
    rules: R,
    state: S,
}

impl Serialize for Saved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

/// Any bytes that are few enough: they are checked when a game loads them.
impl<'de> Deserialize<'de> for Saved {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Bytes).map(Self)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8, { Saved::MAX_LEN }, u16>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved game of at most {} bytes", Saved::MAX_LEN)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Vec::from_slice(bytes).map_err(|_| E::invalid_length(bytes.len(), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut bytes = Self::Value::new();
        while let Some(byte) = list.next_element()? {
            bytes.push(byte).map_err(|_| de::Error::invalid_length(bytes.len() + 1, &self))?;
        }
        Ok(bytes)
    }
}

impl<R: RuleSource + Serialize, C: ColourLayer> Serialize for Game<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Parts { rules: self.source(), state: self.save() }.serialize(serializer)
    }
}

impl<'de, R: RuleSource + Deserialize<'de>, C: ColourLayer> Deserialize<'de> for Game<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { rules, state } = Parts::<R, Saved>::deserialize(deserializer)?;
        Reader::unframing(&state, false, |from| Self::read(rules, from)).map_err(de::Error::custom)
    }
}

impl<R: RuleSource + Serialize, C: ColourLayer> Serialize for TimedGame<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Parts { rules: self.source(), state: self.save() }.serialize(serializer)
    }
}

impl<'de, R: RuleSource + Deserialize<'de>, C: ColourLayer> Deserialize<'de> for TimedGame<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts { rules, state } = Parts::<R, Saved>::deserialize(deserializer)?;
        Self::read(rules, &state).map_err(de::Error::custom)
    }
}
