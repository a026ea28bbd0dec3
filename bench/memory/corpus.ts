export interface Corpus {
  /** Source files, and a memory about each with the same words, so that neither search has the larger job. */
  code: Record<string, string>;
  memories: Record<string, string>;
  queries: string[];
}

const VOCABULARY = 20_000;
const SYLLABLES = [..."bdfgklmnprtvz"].flatMap((consonant) => [..."aiou"].map((vowel) => consonant + vowel));

/** Seeded, made-up text whose words are as unevenly common as a language's. */
export function corpusOf(size: number): Corpus {
  let seed = 8;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const word = (): string => {
    const rank = Math.floor(VOCABULARY ** random());
    return [0, 1, 2]
      .map((place) => SYLLABLES[Math.floor(rank / SYLLABLES.length ** place) % SYLLABLES.length])
      .join("");
  };
  const words = (count: number): string => Array.from({ length: count }, word).join(" ");

  const corpus: Corpus = { code: {}, memories: {}, queries: [] };
  const names: string[] = [];
  for (let index = 0; index < size; index++) {
    const name = `${word()}-${index}`;
    const source = `src/part${index % 100}/${name}.ts`;
    const lines = Array.from({ length: 3 + Math.floor(random() * 15) }, () => words(10));
    const link = names[Math.floor(random() * index)] ?? name;
    const frontMatter = `confidence: ${(0.1 + 0.9 * random()).toFixed(2)}\ntopic: ${words(2)}\nsources:\n  - ${source}`;
    names.push(name);
    corpus.code[source] = `${lines.map((line) => `// ${line}`).join("\n")}\nexport function ${word()}() {}\n`;
    corpus.memories[`.axis/knowledge/part${index % 100}/${name}.md`] =
      `---\n${frontMatter}\n---\n${lines.join(".\n")}.\nSee [[${link}]].\n`;
    if (index % 10 === 0) corpus.queries.push(`${lines[0]?.split(" ", 2).join(" ")} ${words(2)}`);
  }
  return corpus;
}
