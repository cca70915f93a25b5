//! The weights of [`Tuned`](super::Tuned), in quarter points. `examples/fit` writes the numbers.
//!
//! While stones are placed, early means full hands and late empty ones. After that, early means 18
//! stones and late 7 or fewer.
//! Unless a term says otherwise, its first half is for the side to move and its second for the
//! side that waits.

crate::weighted::terms! {
    /// For each stone more than the opponent has.
    PLACING_LEAD = [184] [393];
    /// For the side to move, by whether it places last, its threats (0 to 2), and the opponent's
    /// (none, one that can be stopped, one that cannot, more).
    PLACING_INITIATIVE = [
        -140,  50,  -1,  39, -38,  16,   1,  46, 130, 249,   1, 109,
         -65,  94,  -1,  39,  -9,  77,   1,  69, 146, 142,   1,  99,
    ] [
        -167,-280,  -1,-599, 231, 152,   1,-101, 510, 306,   1, 148,
          43, -74,  -1,-375, 445, 296,   1,  32, 484, 478,   1, 267,
    ];
    /// By the number of slides.
    PLACING_ROOM = [
         -98, -51, -25, -29,  40,  56, 111, 109, 132, 160, 167, 229, 180, 173, 141,  47,
         -60,-102, -61, -56, -25,  -9,  15,  25,  59,  77, 108, 145, 170, 216, 196,  89,
    ] [
         -18,-173,   5,  54,  69,  95,  89, 137, 167, 194, 232, 217, 250, 232, 135,  83,
           0, -37,-210,  -9,  40,  54,  76, 127, 144, 187, 210, 231, 241, 201, 155, 151,
    ];
    /// Each stone that cannot slide.
    PLACING_BLOCKED = [-2, 18] [-54, -72];
    /// Each free point that only this side is next to.
    PLACING_TERRITORY = [19, 19] [41, 25];
    /// Each stone with four neighbours.
    PLACING_CROSSINGS = [41, 76] [13, 27];
    /// Each stone with three or four.
    PLACING_MIDDLES = [5, 2] [77, 91];
    /// Each closed mill.
    PLACING_MILLS = [42, -93] [14, 14];
    /// Each point on which a slide would close a mill.
    PLACING_OPEN_MILLS = [-100, 15] [-14, 54];
    /// Each enemy stone next to a pair that it stops.
    PLACING_PINS = [-241, -280] [-126, -144];
    /// Each point on which a stone would threaten a mill.
    PLACING_PAIRINGS = [-36, -30] [-3, -16];
    /// By the number of points on which it would threaten two.
    PLACING_FORKS = [59, 57, 96, -112, -81, -59] [-7, 53, 64, -47, -14, 2];
    /// For each stone more than the opponent has, once all are placed.
    LEAD = [508] [41];
    /// For the side to move, by its stones and then the opponent's, each from 3 to 9.
    STONES = [
           0,   0,   1,  52,  12,-220,-106,
           0,   5,  30, 104, -51,-116, 345,
          -9, -24, -12, 118,  41,-216, 183,
         -77,-123,-156, -43,  16,-191, -90,
          61,  70,   0, -30, -17,-123, 137,
         152, 104, 215, 281, 155,  43, 153,
          81,-382,-249,  90, -55, -32,  77,
    ] [
          -8, -99,  -7, 254,  17,-377,-136,
          -7,  36, 139, 316, -87,-147, 305,
        -130,-127, -42, 214,  54,-191, 111,
        -396,-345,-287, -55,  14,-121, -34,
         197, 117,   2, -26, -13, -51,  30,
         271, 132, 190, 177,  68,  16,  13,
         104,-337,-149,  31,  -2,  10,   0,
    ];
    /// As while placing, but first by who flies: nobody, the mover, the opponent, both.
    INITIATIVE = [
         -44,-154,-781,-1179, 633, 421, 354, 213, 755, 435, 750, 319, -16,-891,  -1,-238,
         720, 291,   1,-114,  36,  54,   1,  -6, 596,  57,-460, -55,   1,   1,   1,   1,
           2,   2,   1,   1,   0,   0,  -1,  -1,   1,   1,   1,   1,   2,   2,   1,   1,
    ] [
          53, -55,  52,  59,  36,  45,-105,  62, 209, 172,-215,  31, 162, 123,  -1,-993,
         180, 152,   1, -66, 215, 135,   1,   5, -12,  -7, -18, -39,   1,   1,   1,   1,
           2,   2,   1,   1, 282,  89,  -1,-526,   1,   1,   1,   1,   2,   2,   1,   1,
    ];
    /// By the number of slides.
    ROOM = [
          -4,-426,-361,-165, -42,  -7,  41,  81, 150, 235, 361, 409,
          -3,-313,-296,-100, -36, -16, -15,   7,  46, 100, 147, 197,
    ] [
          -4,  52, 147,  40,  -5,   1,  12,  20,   7, -20, -48, -17,
          -2, -40, 122,  21, -12,   4,  48,  53,  47,  37,  15,  49,
    ];
    /// By the number of stones that are not blocked and need not stop a mill.
    FREE_STONES = [
         -35, -55,  12,  58, 107, 109, 101,
        -150,-115, -65, -39,   5,  19,  18,
    ] [
        -230,-329, -51,  87,  98,  77,  65,
        -165,-311, -71, 102, 115, 114,  87,
    ];
    /// By the number of free points that only this side is next to.
    TERRITORY = [
          -8, -11,  31,  85, 125,  94, -46,
         -87, -95, -62,   6,  59,  28,-119,
    ] [
          17,  98,  72,  -8, -70, -91, -76,
        -112, 125, 127,  39, -30, -59, -42,
    ];
    /// Each free point next to those that the enemy is not next to.
    HINTERLAND = [68, 43] [-12, -3];
    /// Each stone with four neighbours.
    CROSSINGS = [-9, 44] [27, -4];
    /// Each stone with three or four.
    MIDDLES = [12, 31] [28, 27];
    /// Each closed mill.
    MILLS = [-63, -79] [19, 25];
    /// By the number of stones that can leave a mill with no enemy stepping in.
    MILLS_TO_OPEN = [-442, 366, 500, -357, -103, 328] [91, -65, -122, 53, 87, -94];
    /// Each free point that would complete a mill.
    PAIRS = [27, 5] [-31, -31];
    /// Each of those with no enemy next to it.
    UNGUARDED_PAIRS = [134, 95] [-20, -14];
    /// Each open mill that the enemy cannot stop.
    UNGUARDED_MILLS = [138, 169] [-113, -124];
    /// Each open mill that a stone of another mill can close.
    RUNNING_MILLS = [-97, 146] [-87, -138];
    /// Each pair that a spare stone can complete in two slides.
    NEAR_MILLS = [59, 33] [47, 46];
    /// Each enemy stone that cannot leave without letting a mill close.
    PINS = [-20, -43] [41, 22];
    /// By the number of points on which a flying stone would threaten two mills.
    FLYING_FORKS = [-129, -88, -6, -169, 0, -6] [-81, -84, -82, 27, -3, 13];
    /// Each closed mill against a side that flies.
    CHASING_MILLS = [369, 33] [-4, -7];
    /// Each free point that would complete a mill against it.
    CHASING_PAIRS = [39, 7] [1, -10];
    /// Each slide against it.
    CHASING_ROOM = [-23, 21] [0, -10];
}
