// The data that board.js takes. `Scene` in app/src/scene.rs makes it.

export type Player = "first" | "second";

export interface Piece {
  owner: Player;
  shape: string;
}

export interface Click {
  action: "pick" | "put" | "drop" | "remove" | "swap";
  point: number;
}

/** A move without clicks becomes a button. */
export interface Move {
  move: string;
  clicks: Click[];
}

/** `plywise::plugin::view::Board` as JSON. */
export interface Picture {
  surface: string;
  columns: number;
  rows: number;
  points: { name: string; column: number; row: number; piece: Piece | null; text: string | null }[];
  lines: number[][];
  highlights: number[][];
  column_labels: string[];
  row_labels: string[];
  colours: string[];
  counters: { label: string; values: number[] }[];
}

export interface Scene {
  /** Null for a game that has no view; its position is shown as text. */
  board: Picture | null;
  position: string;
  players: string[];
  /** Null once the game is over. */
  to_move: Player | null;
  /** Whose turn it is, or who won and why. */
  status: string;
  plies_before_draw: number | null;
  legal: Move[];
  /** The clicks of the move that led here. */
  last: Click[];
}

export interface Options {
  /** The board takes no moves. */
  locked?: boolean;
  /** It is turned by half a circle. */
  flipped?: boolean;
  /** Who sits in each seat. */
  captions?: string[];
}
