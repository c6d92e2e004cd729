//! The bounds that a room holds its members to. `docs/protocol.md` gives the reason for each.

use std::time::Duration;

use tetris_core::{Millis, Seat};

/// How many can play in a room.
pub const SEATS: u8 = Seat::ALL.len() as u8;
/// How many can watch.
pub const WATCHERS: usize = 50;
/// The characters of a name. Any more are cut off.
pub const NAME: usize = 16;
/// The strongest bot.
pub const BOT_LEVEL: u8 = 10;

/// The bytes of a frame from a client.
pub const FRAME_FROM_CLIENT: usize = 32 << 10;
/// The bytes of a frame from a server.
pub const FRAME_FROM_SERVER: usize = 256 << 10;
/// The bytes that a client may send in a second, over time. Eight seats at top speed need 8 KB.
pub const BYTES_A_SECOND: usize = 24 << 10;
/// The bytes that it may send at once.
pub const BURST: usize = 128 << 10;
/// What a frame counts for besides its bytes.
pub const COST_OF_FRAME: usize = 64;
/// The requests to change the room that it may make in a second, over time. All must hear of each.
pub const CHANGES_A_SECOND: usize = 10;
/// Those that it may make at once.
pub const BURST_OF_CHANGES: usize = 40;

/// How far a seat may play beyond what the server has confirmed, and how far its clock may lag.
pub const GRACE: Millis = Millis(3000);
/// How far its clock may lead.
pub const LEAD: Duration = Duration::from_secs(1);
/// How often in a round it may fall behind while its connection works.
pub const STALLS: u8 = 2;
/// How long a member may be away and still come back.
pub const ABSENCE: Duration = Duration::from_secs(30);
/// How long a connection may say nothing.
pub const SILENCE: Duration = Duration::from_secs(15);

/// How long a match may last.
pub const MATCH: Duration = Duration::from_secs(60 * 60);
/// The bytes that its record may take.
pub const RECORD: usize = 8 << 20;
/// The pieces that a seat may lock in a second, over a round.
pub const PIECES_A_SECOND: u32 = 40;
/// The pieces that it may lock besides.
pub const SPARE_PIECES: u32 = 100;
