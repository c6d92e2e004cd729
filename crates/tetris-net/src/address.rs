//! Where a server is, what a room is called, and the link that joins the two.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tetris_formats::text::quoted;

/// Crockford's base 32, which has no two symbols that look alike.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// The symbols of a code that are drawn at random: 50 bits.
const SYMBOLS: usize = 10;
const LONGEST_NODE: usize = 16;

/// Why some text is no address, code or link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// It is no address.
    #[error("{} is not a server's address, such as https://example.org", quoted(.0))]
    Address(String),
    /// It is no code.
    #[error("{} is not a room's link or code, which ends in ten letters and digits", quoted(.0))]
    Code(String),
    /// It is no name for a node.
    #[error("a node's name is 1 to {LONGEST_NODE} small letters and digits, not {}", quoted(.0))]
    Node(String),
}

/// A room's name: its node's and a hyphen, if the node has one, and then ten random symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Code(String);

impl Code {
    /// The code for some `random` bits, which nobody must be able to guess.
    pub fn new(node: Option<&str>, random: u64) -> Result<Self, AddressError> {
        let symbols =
            (0..SYMBOLS).map(|at| char::from(ALPHABET[(random >> (5 * at)) as usize % 32]));
        let symbols = String::from_iter(symbols);
        match node {
            None => Ok(Self(symbols)),
            Some(node) if is_node(node) => Ok(Self(format!("{node}-{symbols}"))),
            Some(node) => Err(AddressError::Node(node.into())),
        }
    }
}

fn is_node(name: &str) -> bool {
    (1..=LONGEST_NODE).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Reads it as it is typed from hearing or from a screen: in either case, and with O for 0.
impl FromStr for Code {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let lower = text.trim().to_ascii_lowercase();
        let (node, symbols) = lower.split_at(lower.find('-').map_or(0, |hyphen| hyphen + 1));
        let symbols = symbols.replace('o', "0").replace(['i', 'l'], "1");
        let is_code = node.strip_suffix('-').is_none_or(is_node)
            && symbols.len() == SYMBOLS
            && symbols.bytes().all(|byte| ALPHABET.contains(&byte));
        is_code.then(|| Self(format!("{node}{symbols}"))).ok_or(AddressError::Code(text.into()))
    }
}

impl TryFrom<String> for Code {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where a server is. It prints as a browser would open it, with no slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    is_secure: bool,
    /// The host, and any port and path.
    place: String,
}

impl Address {
    /// The socket that joins the room with this `code`, or that opens a new one.
    pub fn socket(&self, code: Option<&Code>) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        let room = code.map(|code| format!("/{code}")).unwrap_or_default();
        format!("{scheme}://{}/socket{room}", self.place)
    }
}

/// Without a scheme, a bare domain is taken to have TLS, and a port, a number or `localhost` not to.
impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let refusal = || AddressError::Address(text.into());
        let (scheme, place) = text.trim().split_once("://").unwrap_or(("", text.trim()));
        let place = place.trim_end_matches('/');
        let host = place.split('/').next().unwrap_or(place);
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "https" | "wss" => true,
            "http" | "ws" => false,
            "" => !(host.contains(':') || host == "localhost" || host.parse::<IpAddr>().is_ok()),
            _ => return Err(refusal()),
        };
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~:/[]%".contains(&byte);
        if host.is_empty() || !place.bytes().all(is_allowed) {
            return Err(refusal());
        }
        Ok(Self { is_secure, place: place.into() })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http{}://{}", if self.is_secure { "s" } else { "" }, self.place)
    }
}

/// A room's link, or its code alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The server, unless only the code was given.
    pub address: Option<Address>,
    /// The room.
    pub code: Code,
    /// Whether the link ends in `?watch`.
    pub watch: bool,
}

/// Reads it as it is pasted from a chat, with what stood round it there and any query.
impl FromStr for Invitation {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let link = text
            .trim_matches(|it: char| it.is_whitespace() || "<>\"'“”‘’«»().,!\u{feff}".contains(it));
        let (link, query) = link.split_once(['?', '#']).unwrap_or((link, ""));
        let link = link.trim_end_matches('/');
        let (address, code) = link.rsplit_once('/').unwrap_or(("", link));
        Ok(Self {
            code: code.parse().map_err(|_| AddressError::Code(text.trim().into()))?,
            address: (!address.is_empty()).then(|| address.parse()).transpose()?,
            watch: query.split(['&', '#', '=']).any(|word| word == "watch"),
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.iter().try_for_each(|address| write!(f, "{address}/"))?;
        write!(f, "{}{}", self.code, if self.watch { "?watch" } else { "" })
    }
}
