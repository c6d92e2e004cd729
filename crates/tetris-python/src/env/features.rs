//! The usual features of the board that a choice leaves, counted on sixteen boards at once.

use tetris_core::{Board, Piece, Rules, Shape};

use crate::cells::Stack;

/// The first eight are Dellacherie's six with Thiery and Scherrer's two. docs/python.md defines them.
pub const FEATURES: [&str; 12] = [
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
    "hole_depth",
    "rows_with_holes",
    "lines",
    "aggregate_height",
    "bumpiness",
    "max_height",
];

const LANES: usize = 16;

/// The same row of each board, or the same count.
type Lanes = [u16; LANES];

/// Boards that wait to be measured.
pub struct Gauge {
    width: u8,
    height: u8,
    rows: [Lanes; Stack::ROWS],
    /// The rows from this one up are empty.
    top: usize,
    len: usize,
    actions: [usize; LANES],
    /// Twice the height of the piece's middle.
    landing: Lanes,
    eroded: Lanes,
    lines: Lanes,
}

/// What is counted row by row, from the top.
#[derive(Default)]
struct Counts {
    gaps: Lanes,
    roofs: Lanes,
    holes: Lanes,
    wells: Lanes,
    covering: Lanes,
    holed_rows: Lanes,
    under_skyline: Lanes,
    steps: Lanes,
    rows_in_use: Lanes,
}

impl Gauge {
    pub fn new(rules: &Rules) -> Self {
        Self {
            width: rules.spec().width,
            height: rules.spec().height,
            rows: [[0; LANES]; _],
            top: 0,
            len: 0,
            actions: [0; LANES],
            landing: [0; LANES],
            eroded: [0; LANES],
            lines: [0; LANES],
        }
    }

    /// Adds the board that `piece` leaves of `before`. [`stack`](Self::stack) or
    /// [`clear`](Self::clear) then says how it differs.
    #[inline(always)]
    pub fn add(&mut self, before: &Stack, action: usize, piece: &Piece) {
        if self.len == 0 {
            self.fill_with(before);
        }
        self.actions[self.len % LANES] = action;
        self.landing[self.len % LANES] = u16::from(2 * piece.y() + piece.height() - 1);
        self.len += 1;
    }

    fn fill_with(&mut self, before: &Stack) {
        let used = self.top.max(before.height);
        for (lanes, &row) in self.rows[..used].iter_mut().zip(&before.rows) {
            *lanes = [row; LANES];
        }
        (self.top, self.lines, self.eroded) = (before.height, [0; LANES], [0; LANES]);
    }

    /// The last board has these `rows`, from the piece's lowest up.
    #[inline(always)]
    pub fn stack(&mut self, piece: &Piece, rows: &[u16; 8]) {
        let spanned = &mut self.rows[piece.y().into()..][..Shape::SIZE.into()];
        for (lanes, &row) in spanned.iter_mut().zip(rows) {
            lanes[(self.len - 1) % LANES] = row;
        }
        self.top = self.top.max((piece.y() + piece.height()).into());
    }

    /// The last board is `after`, since the piece has cleared so many `lines`.
    pub fn clear(&mut self, before: &Stack, piece: &Piece, after: &Board, lines: u8) {
        let lane = self.len - 1;
        self.top = self.top.max(after.stack_height().into());
        (0..).zip(&mut self.rows[..self.top]).for_each(|(y, lanes)| lanes[lane] = after.row(y));
        let cleared = (piece.y()..piece.y() + piece.height())
            .filter(|&y| before.rows[usize::from(y)] | piece.row(y) == before.full);
        let cells: u32 = cleared.map(|y| piece.row(y).count_ones()).sum();
        (self.lines[lane], self.eroded[lane]) = (lines.into(), u16::from(lines) * cells as u16);
    }

    #[inline(always)]
    pub const fn is_full(&self) -> bool {
        self.len == LANES
    }

    /// Writes the features of each board that waits into its action's row of `out`.
    pub fn flush(&mut self, out: &mut [f32]) {
        if self.len == 0 {
            return;
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[allow(unsafe_code)]
            // SAFETY: the processor has just been asked for the feature.
            return unsafe { self.measure_with_avx2(out) };
        }
        self.measure(out);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn measure_with_avx2(&mut self, out: &mut [f32]) {
        self.measure(out);
    }

    #[inline(always)]
    fn measure(&mut self, out: &mut [f32]) {
        let counts = count(&self.rows[..self.top], self.width);
        let (width, height) = (u16::from(self.width), u16::from(self.height));
        for lane in 0..std::mem::take(&mut self.len).min(LANES) {
            let empty_rows = height.saturating_sub(counts.rows_in_use[lane]);
            let mut features = [
                self.landing[lane],
                self.eroded[lane],
                // Each gap has two ends, and an empty row is one gap.
                2 * (counts.gaps[lane] + empty_rows),
                // Each column goes from the floor to the air, and back again at each roof.
                width + 2 * counts.roofs[lane],
                counts.holes[lane],
                counts.wells[lane],
                counts.covering[lane],
                counts.holed_rows[lane],
                self.lines[lane],
                counts.under_skyline[lane],
                counts.steps[lane],
                counts.rows_in_use[lane],
            ]
            .map(f32::from);
            features[0] /= 2.0;
            out.as_chunks_mut().0[self.actions[lane]] = features;
        }
    }
}

/// The compiler makes vector instructions of each loop over the lanes.
#[inline(always)]
fn count(rows: &[Lanes], width: u8) -> Counts {
    let (full, last) = (u16::MAX >> (16 - width), 1 << (width - 1));
    let cells = |row: u16| row.count_ones() as u16;
    let mut counts = Counts::default();
    let (mut above, mut skyline) = ([0; LANES], [0; LANES]);
    // How deep each column's well is so far, in binary, with a row for each digit.
    let mut depth = [[0_u16; LANES]; 6];
    for row in rows.iter().rev() {
        for lane in 0..LANES {
            let (row, empty) = (row[lane], !row[lane] & full);
            let (holes, after_cell) = (empty & skyline[lane], empty & (row << 1 | 1));
            skyline[lane] |= row;
            let in_use = u16::from(skyline[lane] != 0);
            counts.gaps[lane] += cells(after_cell) * in_use;
            counts.roofs[lane] += cells(empty & above[lane]);
            counts.holes[lane] += cells(holes);
            counts.holed_rows[lane] += u16::from(holes != 0);
            counts.under_skyline[lane] += cells(skyline[lane]);
            counts.steps[lane] += cells((skyline[lane] ^ skyline[lane] >> 1) & !last);
            counts.rows_in_use[lane] += in_use;
            above[lane] = row;

            let well = after_cell & (row >> 1 | last);
            let mut carry = well;
            for (place, digit) in depth.iter_mut().enumerate() {
                (digit[lane], carry) = ((digit[lane] ^ carry) & well, digit[lane] & carry);
                counts.wells[lane] += cells(digit[lane]) << place;
            }
        }
    }
    let mut empty_below = [0; LANES];
    for row in rows {
        for lane in 0..LANES {
            counts.covering[lane] += cells(row[lane] & empty_below[lane]);
            empty_below[lane] |= !row[lane];
        }
    }
    counts
}
