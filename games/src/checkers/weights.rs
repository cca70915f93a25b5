//! The weights of [`Tuned`](super::Tuned), in quarter points. `examples/fit` writes the numbers.
//!
//! Early means a full board, and late five pieces or fewer. Squares are named as for Black.
//! Unless a term says otherwise, its first half is for the side to move and its second for the
//! side that waits.

crate::weighted::terms! {
    /// For both sides: a man, a king, and having the only kings.
    PIECES = [615, 638, 148] [268, 425, 70];
    /// For the side with more pieces, by how many the other has. This makes it trade.
    AHEAD = [
           0, -46, -24, 100, 182, 158, 161, 132,  78,  14,  -8, -37,
    ] [
           0,-110, 155, 395, 375, 296, 215, 112,  46,   5,  -1,  -1,
    ];
    /// For the side to move with equal numbers: without and with the opposition.
    OPPOSITION = [-10, -19] [-9, 7];
    /// For both sides: each row's 16 patterns of men, from the back row on. This holds tempo.
    ROWS = [
        -175, -77,   0,  17, -38,   9,  59,  59, -89,  -7,  40,  67, -19,  35,  54,  62,
         -47, -11,  -1,  19,  27,  21,  22,  40, -66, -19, -37,   8,  -1,  10,   5,  25,
           3, -17,  18, -16, -12, -57,   2, -32,  30,  24,  47,  24,  16, -11,   9, -28,
          53,  65,  29,  39,  29,  37,   8,  59, -21, -32, -91, -70, -57, -33, -20,   4,
          76, -34,   3,   5,  39, -52,  10,   0,  74, -35, -23,  -2, -50, -17,   1,   4,
          42,  54,  -9,  20, -15,  12,   2,   4, -55, -14, -29,   2,  -7,  -4,  -7,   5,
         -72,  18,  11,   0,  -1,  -2,   0,  -1,   0,  19,  23,   1,  10,  -3,  -2,   0,
    ] [
         -45, -67, -29, -17, -44,  52,  58,  99, -76, -60,  15,  33, -46,  28,  35,  67,
          71,  33, -29,  -3, -25,  14, -15,  57,  -6, -26, -47, -32, -38, -15,   0,  66,
          73,  12, -11, -27,  -3, -41, -21,   5,  55, -13,  25, -30,  -8, -48,  57, -19,
          22,  27, -35, -43, -24,   8,   0,  49,   8,   5, -35, -64,  29,  10,  22,  24,
          26, -10,   6, -12,  -7, -33, -21,  11,  31, -12,  10,   9,   1, -23,  16,  11,
           0,   0,  10,   2,  21,  40,   5,  10, -14,  -5, -33,  -2,  -2,  -6, -22,   6,
          31,  -2,  15, -23,  15, -22, -16, -11,  20,  19,  21,  -5,  10, -16, -19,  -2,
    ];
    /// For both sides: the back row's patterns while the enemy has no king.
    LAST_DEFENCE = [
         -64,  19,  -9,  52, -33,   7,   4,  37, -37,  10,   7,  40,  -2,  14,  48,  64,
    ] [
         -21,  20,   8,  33,  -9,  13, -24,  56, -29, -20, -41,  -1,  -7,   8,  19,  67,
    ];
    /// For both sides: two and three men along each diagonal, a triangle, a lone man, the
    /// imbalance of the wings, a man in the dog hole, and an outpost with no support.
    FORMATIONS = [42, 48, -11, -19, -1, -6, -2, -65, -39] [-4, -10, 64, 67, -53, -11, 5, -39, 21];
    /// For both sides: a king on each square.
    KING_ON = [
           5,   0,   7,   0,  -1,  -3,  -7,  -4,   1,  -2,   1,  10,   8, -14,   2,  12,
          27,  52,  32,  25,  15,  86,  73,  46,  44,  87,  82,  23, -48,  38,  45,  -5,
    ] [
          19,   9, -16, -35, -14,  37,   8, -27,  19,  32,   4, -14,  -1,  27,  26,  17,
          17,  44,  33,  18,   9,  24,  41,  34,   7,  31,  31,   7, -15,  13,  23,   8,
    ];
    /// By the number of men's steps that lose nothing.
    SAFE_STEPS = [
         -18, -59, -34,  12,  32,  15,   9,   3,  -4,
         -28, -40, -21,  20,  33,  28,  25,  25,  27,
    ] [
         -84, -41, -15, -10,  -8,  12,  23,  23,  23,
         -48, -17,   6,   8,  10,  26,  40,  38,  37,
    ];
    /// Each step of a man.
    STEPS = [58, 55] [-5, -5];
    /// Each advanced man with no safe step.
    STUCK_IN_FRONT = [-37, -34] [-6, 3];
    /// Each man that can step safely without leaving the back row.
    WAITING_MOVES = [3, -4] [30, 29];
    /// By the number of pieces that could be jumped.
    EXPOSED = [31, -28, -61, 46, 0, 0] [117, 5, -233, 71, 0, 0];
    /// Each man with a free path to a crown, one step away.
    RUNAWAYS_1 = [158, 107] [44, 52];
    /// Two steps away.
    RUNAWAYS_2 = [125, 84] [15, 24];
    /// Three steps away.
    RUNAWAYS_3 = [40, 0] [24, 27];
    /// Each king with no safe step.
    TRAPPED_KINGS = [-42, -43] [-18, -4];
    /// Each enemy man with a king behind it.
    MEN_AT_BAY = [44, 41] [-13, -14];
}
