//! The weights of [`Tuned`](super::Tuned), in quarter points. `examples/fit` writes the numbers.
//!
//! Early means an empty board, and late one that is three quarters full.
//! Unless a term says otherwise, its first half is for the side to move and its second for the
//! side that waits.

crate::weighted::terms! {
    /// For the side to move, if it gets the even rows and if it gets the odd ones.
    TURN = [283, 98] [211, 142];
    /// For the side that gets the odd rows, by its odd threats (0 to 2) and even ones (0 or 1),
    /// and then the opponent's even threats (0 or 1) and odd ones (0 to 2).
    ZUGZWANG = [
        -113, -65, -56, -18, -78, -46, -52, -27, -37,  54, 176,  12,
         -95,  12, -17,  31, -75, -15, 131, -27, -40, 120, -25,  -6,
           3,  -4, -24,  31, -10,   0, -12, -12,  -7,  13,  -7,   0,
    ] [
         -73,  14, -31,-370,-168, -83, -59, 138, 302,-195, -83, -16,
         300,-224, -27, 489,-201, -39, 366, -30, -70, 349,  11, -20,
         -28,-127, -57, 140, -45,   0,-177, -99, -51,  43, -32,   0,
    ];
    /// For both sides: open lines with one, two and three stones; upright, level and slanting.
    LINES = [6, 57, 24, 51, 123, -86, 35, 106, 13] [6, 0, 24, -12, 6, -23, 55, 91, -34];
    /// For the even and the odd side: lines that its own rows would complete; level and slanting.
    CLAIMED_LINES = [10, -64, 14, -47] [-2, 12, 59, 8];
    /// Likewise, for those that already hold two stones.
    CLAIMED_PAIRS = [58, 40, 20, 92] [78, 160, 206, 154];
    /// For the even and the odd side: threats in the other's rows and in its own.
    THREATS = [296, -17, 158, 103] [280, 174, 52, 296];
    /// Each threat in the lowest three rows.
    LOW_THREATS = [-5, -57] [64, 25];
    /// Each threat right under another.
    STACKED_THREATS = [263, 251] [114, -101];
    /// Each threat right above a playable cell.
    URGENT_THREATS = [19, 146] [90, 62];
    /// For the even and the odd side: stones of the middle column in the other's rows and its own.
    CENTRE = [59, 42, -11, 56] [45, 24, 58, 57];
    /// For the side that waits, if answering each stone cannot lose: without and with a line.
    FOLLOW_UP = [152, -277] [179, 1237];
}
