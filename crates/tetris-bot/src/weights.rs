//! What the bot values, as numbers that `examples/tune.rs` finds by self-play.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $attacking:literal, $careful:literal;)*) => {
        /// Something that the bot weighs. Those before `Attack` are counted on a board.
        #[derive(Clone, Copy)]
        pub(crate) enum Weight {
            $($(#[$doc])* $name,)*
        }

        impl Weights {
            /// The name of each weight.
            pub const NAMES: [&str; COUNT] = [$(stringify!($name)),*];
            /// For the modern game: builds for T-spins, and keeps back-to-back.
            pub const ATTACKING: Self = Self([$($attacking),*]);
            /// For rules that give less help: keeps the stack low and whole.
            pub const CAREFUL: Self = Self([$($careful),*]);
        }

        const COUNT: usize = [$(Weight::$name),*].len();
    };
}

/// What the bot values. This is for its tuner, and may change with any version.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights(pub [i32; COUNT]);

impl std::ops::Index<Weight> for Weights {
    type Output = i32;

    fn index(&self, weight: Weight) -> &i32 {
        &self.0[weight as usize]
    }
}

weights! {
    /// Rows in use.
    Height = -20, -40;
    /// Those above half of the field.
    HighRows = -100, -150;
    /// Those above three quarters of it.
    DangerousRows = -500, -600;
    /// Filled cells.
    Cells = 25, 0;
    /// Empty cells with a filled one somewhere above.
    Holes = -150, -500;
    /// Those that can be slid into from open air.
    Overhangs = 60, 150;
    /// Rows with a hole.
    HoledRows = -200, -600;
    /// Cells above a hole.
    Covering = -15, -30;
    /// Changes between filled and empty along each row.
    RowEdges = -40, -150;
    /// Cells that lie straight on a hole.
    Roofs = -80, -400;
    /// The differences in height between neighbouring columns.
    Steps = -10, -20;
    /// What those exceed 1 by, and 2 by.
    TallSteps = -30, -20;
    Cliffs = -20, -10;
    /// Cells of shafts one wide, past the first and past the second.
    Shafts = -30, -80;
    DeepShafts = -50, -100;
    /// Rows that lack only one cell, which is open to the sky.
    ReadyRows = 100, 60;
    /// Whether there are four of them.
    ReadyFour = 150, 0;
    /// Those whose gap is at a wall, and one column in.
    ReadyAtWall = -30, 0;
    ReadyByWall = -30, 0;
    /// Whether the last cell of a row has room over it for a T.
    SlotBase = 120, 0;
    /// Whether there is a slot with a roof, for a T-spin double.
    Slot = 500, 0;
    /// Whether its lower row is ready, and both are.
    SlotHalfReady = 300, 0;
    SlotReady = 400, 0;
    /// Whether there is a shaft for a T-spin triple, and how many of its rows are ready.
    TripleShaft = 200, 0;
    TripleShaftRows = 200, 0;
    /// The same, with its roof on.
    TripleSlot = 300, 0;
    TripleSlotRows = 200, 0;

    /// For each row of garbage sent.
    Attack = 300, 30;
    /// For a clear without a spin.
    Single = -150, 0;
    Double = -200, 0;
    Triple = -200, 0;
    Tetris = 300, 0;
    /// For a clear by a spin.
    Mini = -100, 0;
    SpinSingle = -150, 0;
    SpinDouble = 400, 0;
    SpinTriple = 500, 0;
    /// For a T that is placed without a full spin that clears.
    WastedT = -400, 0;
    /// For each clear straight before this one.
    Combo = 30, 0;
    /// For ending a chain of back-to-back clears.
    BrokenChain = -200, 0;
    /// For being in such a chain at the end, and for having a T or an I to spare then.
    InChain = 300, 0;
    SpareT = 300, 0;
    SpareI = 100, 0;
    /// For each row sent, for each piece that it has to wait for.
    Delay = -4, -2;
}
