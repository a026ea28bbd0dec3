// Plain numbers at the top of a file, and enums, are written into the hot loops by the bundler.
export const KIND_BITS = 3;
export const KIND_MASK = 7;

/** What a word is at the place where it stands. */
export enum Kind {
  code,
  comment,
  import,
  /** The name of a constant, a macro, or a function that is only declared. */
  value,
  /** The name of a function, or the words of a document's heading. */
  function,
  type,
  fileName,
  folder,
}

/** A set of kinds, as bits. */
export function kindSet(...kinds: Kind[]): number {
  return kinds.reduce((set, kind) => set | (1 << kind), 0);
}

export const DEFINITIONS = kindSet(Kind.value, Kind.function, Kind.type);
export const CONTENT = DEFINITIONS | kindSet(Kind.code, Kind.comment, Kind.import);

export function isDefinition(kind: Kind): boolean {
  return kind >= Kind.value && kind <= Kind.type;
}
