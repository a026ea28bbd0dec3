/** Booleans are stored as numbers, which both databases return alike. */
export type Flag = 0 | 1;
