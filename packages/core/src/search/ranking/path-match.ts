import { identifiersIn, stem } from "../text/words.ts";
import type { Query, Word } from "./query.ts";

/** How a file's path meets a query. Likeness runs from 0 to 1. */
export interface PathMatch {
  /** For each of the query's words, its likeness to the nearest word of the file's name. */
  inName: number[];
  /** How many words the name has, and how many of them the query accounts for. */
  nameWords: number;
  nameWordsMet: number;
  /** The name's words, joined. */
  name: string;
  /** The greatest likeness of a word of the query to a word of the file's own folder. */
  inFolder: number;
  depth: number;
}

type PathWord = Pick<Word, "text" | "stem">;

interface PathWords {
  name: PathWord[];
  folder: PathWord[];
  joined: string;
  depth: number;
}

/** Such a file stands for its folder, and goes by that name. */
const FOLDER_ENTRY = /^(?:index|mod|__init__|init|main|lib|readme|skill)$/i;
const MOST_REMEMBERED = 2000;
const remembered = new Map<string, PathWords>();

export function matchPath(path: string, { words }: Query): PathMatch {
  const { name, folder, joined, depth } = remembered.get(path) ?? read(path);
  const inName = words.map(() => 0);
  let nameWordsMet = 0;
  for (const part of name) {
    let met = 0;
    let at = 0;
    for (const word of words) {
      const alike = likeness(word, part);
      if (alike > (inName[at] ?? 0)) inName[at] = alike;
      met = Math.max(met, alike);
      at++;
    }
    nameWordsMet += met;
  }
  let inFolder = 0;
  for (const part of folder) for (const word of words) inFolder = Math.max(inFolder, likeness(word, part));
  return { inName, nameWords: name.length, nameWordsMet, name: joined, inFolder, depth };
}

/** Names are shortened (`auth`, `config`) and run together (`routergroup`), so a start or a part counts for something. */
function likeness(word: Word, part: PathWord): number {
  if (word.stem === part.stem) return 1;
  if (part.stem.length >= 3 && word.text.startsWith(part.stem)) return 0.7;
  if (word.stem.length >= 3 && part.text.startsWith(word.stem)) return 0.7;
  return word.stem.length >= 4 && part.text.includes(word.stem) ? 0.5 : 0;
}

function read(path: string): PathWords {
  const parts = path.split("/");
  const folder = wordsOf(parts.at(-2) ?? "");
  const base = (parts.at(-1) ?? "").replace(/(?<=.)\.[^.]*$/, "");
  const name = folder.length > 0 && FOLDER_ENTRY.test(base) ? folder : wordsOf(base);
  const words = { name, folder, joined: name.map((part) => part.text).join(""), depth: parts.length };
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(path, words);
  return words;
}

function wordsOf(name: string): PathWord[] {
  const words: PathWord[] = [];
  for (const parts of identifiersIn(name)) for (const text of parts) words.push({ text, stem: stem(text) });
  return words;
}
