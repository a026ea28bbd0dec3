/**
 * How each language writes comments, imports and definitions. A pattern is tried after a line's indentation, and `^`
 * in it means that there is none. In a definition, `NAME` stands for the name, and what follows it is a lookahead.
 * Patterns read bytes, and their repeats are bounded, so that no file can make them slow.
 */
export interface Language {
  extensions: string;
  code?: RegExp[];
  comment?: RegExp[];
  import?: RegExp[];
  type?: RegExp[];
  function?: RegExp[];
  value?: RegExp[];
}

const slashes = [/\/\/.*/, /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/];
const hash = [/#.*/];
const dashes = [/--(?!\[\[).*/];

/** Builds a pattern from pieces, leaving out the line breaks that make it readable here. */
function pattern(strings: TemplateStringsArray, ...pieces: RegExp[]): RegExp {
  return new RegExp(String.raw(strings, ...pieces.map((piece) => piece.source)).replace(/\n */g, ""));
}

/** Annotations and modifiers, whatever the language calls them: `@Override public static`, `pub(crate) async`. */
const modifiers = /(?:@?\w+(?:\([^()\n]{0,80}\)|\[[\w.]+\])? +|"C" ){0,6}?/;
const notStatement =
  /(?![:?,.]|(?:if|else|for|foreach|while|switch|case|catch|do|return|new|throw|await|yield|using|lock|goto|function|with)\b)/;
const returnType = /(?:[\w:.<>,?[\]@]+[ \t*&]+)/;
const parameters = /(?:<[^()\n]{0,80}>)? ?\([^;{}]{0,500}\)/;
const body = /[^;{}()=]{0,120}(?:\{|=>)/;

const cFamily = {
  comment: slashes,
  import: [/# *(?:include|import)\b.*/],
  type: [
    pattern`(?:template ?<[^\n]{0,200}> |typedef |static |export )?(?:struct|class|union|enum(?: class)?|concept)
      (?:\x20[A-Z_\d]{3,40})?\x20(?:\w+::){0,4}NAME(?=\s{0,20}(?:\{|:[^:]|final|<|=))`,
    /^\} ?NAME(?=;)/,
    /typedef [^;{}()\n]{0,120}[ *]NAME(?=;)/,
    /using NAME(?= =)/,
    /@(?:interface|implementation|protocol) NAME/,
  ],
};
const cFunction = pattern`${notStatement}(?:${returnType}{1,8}|^|(?=[A-Z~]))(?:[\w<>]+::){0,4}~?NAME`;
const cMacro = /# *define[ \t]+NAME/;

export const languages: Language[] = [
  {
    extensions: "c",
    ...cFamily,
    function: [pattern`^${cFunction}(?=${parameters}${body})`],
    value: [cMacro],
  },
  {
    extensions: "h cc cpp cxx hh hpp hxx inl ipp tcc cu cuh m mm ino",
    ...cFamily,
    function: [pattern`${cFunction}(?=${parameters}(?:${body}|\s{1,20}:[^:]))`, /[-+] ?\([^()\n]{1,80}\) ?NAME/],
    value: [cMacro, pattern`${notStatement}${returnType}{1,8}NAME(?=\()`],
  },
  {
    extensions: "java cs dart groovy gradle",
    comment: slashes,
    import: [/(?:import|using|package|namespace) [^(\n]*$/],
    type: [pattern`${modifiers}(?:class|@?interface|enum|record(?: struct| class)?|struct|mixin|extension) NAME`],
    function: [pattern`${notStatement}${returnType}{1,14}NAME(?=(?:<[^()\n]{0,80}>)? ?\()`],
    value: [pattern`(?=public|protected|private|internal|static|const)${returnType}{2,8}NAME(?=\s{0,20}[={;])`],
  },
  {
    extensions: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    comment: slashes,
    import: [
      /(?:import|export)(?: type)?(?: \w+,)? \{[^{}]{0,2000}\} from.*/,
      /import\b.*|export \*.*/,
      /(?:const|let|var) [^=\n]{1,200}= require\(.*/,
    ],
    type: [/(?:(?:export|default|declare|abstract|const) ){0,4}(?:class|interface|enum|type|namespace) \$?NAME/],
    function: [
      /(?:(?:export|default|declare|async|module\.exports =) ){0,4}function[ *]+\$?NAME/,
      pattern`(?:export )?(?:(?:const|let|var) |(?:\w+\.){0,3})\$?NAME
        (?=(?:: [^=\n]{1,120})? ?[=:] ?(?:async )?(?:function\b|\w+ =>|(?:<[^()\n]{0,80}>)?\([^;()]{0,300}\)[^;()=\n]{0,80}=>))`,
      pattern`${notStatement}(?:(?:public|private|protected|static|async|override|get|set) ){0,4}[*#]?NAME
        (?=(?:<[^()\n]{0,80}>)?\([^;()]{0,500}\)(?::[^;=\n]{1,120})? ?\{)`,
    ],
    value: [/^(?:export )?(?:const|let|var) \$?NAME/],
  },
  {
    extensions: "py pyi pyx bzl",
    // A string of many lines is passed over whole, or its end would be taken for the start of a docstring.
    code: [/(?![ru]?""")[^\n"#]{1,120}"""[\s\S]*?(?:"""|(?![\s\S]))/],
    comment: [...hash, /[ru]?"""[\s\S]*?(?:"""|(?![\s\S]))/],
    import: [/from [\w.]+ import (?:\([^()]{0,4000}\)|.*)|import .*/],
    type: [/class NAME/],
    function: [/(?:async )?c?def NAME/],
    value: [/^NAME(?=(?::[^=\n]{1,120})? = )/],
  },
  {
    extensions: "go",
    comment: slashes,
    import: [/^import (?:\([^()]{0,4000}\)|.*)|^package .*/],
    type: [/type NAME/, /NAME(?= +(?:struct|interface) \{)/],
    function: [/^func (?:\([^()\n]{1,120}\) )?NAME/],
    value: [/^(?:var|const) NAME/, /(?<=^\t)(?=[A-Z])NAME(?= +(?:\w+ +)?= )/],
  },
  {
    extensions: "rs",
    comment: slashes,
    import: [/(?:pub(?:\(\w+\))? )?(?:use [^;]{1,2000}|mod \w+);/],
    type: [pattern`${modifiers}(?:struct|enum|trait|union) NAME`, /^(?:pub(?:\(\w+\))? )?type NAME/],
    function: [pattern`${modifiers}fn NAME`, /macro_rules! NAME/],
    value: [pattern`${modifiers}(?:const|static|type|mod) (?:mut )?NAME`],
  },
  {
    extensions: "rb rake gemspec cr",
    comment: hash,
    import: [/(?:require|require_relative|autoload)\b.*/],
    type: [/class (?:\w+::){0,6}NAME/],
    function: [/(?:private |protected )?def (?:self\.)?NAME/, /module (?:\w+::){0,6}NAME/],
    value: [/(?=[A-Z])NAME(?= += )/, /(?:attr_\w+|alias_method|define_method|task)[ (]:NAME/],
  },
  {
    extensions: "php",
    comment: [...slashes, /#(?!\[).*/],
    import: [/^(?:use|namespace|require|include)\b.*/],
    type: [pattern`${modifiers}(?:class|interface|trait|enum) NAME`],
    function: [pattern`${modifiers}function &?NAME`],
    value: [pattern`${modifiers}const NAME`],
  },
  {
    extensions: "kt kts scala sc swift",
    comment: slashes,
    import: [/(?:import|package) (?!object ).*/],
    type: [
      pattern`${modifiers}(?:class|interface|object|trait|struct|enum|protocol|actor|typealias|type)\x20
        (?!(?:class|func|var) )NAME`,
    ],
    function: [pattern`${modifiers}(?:fun|func|def) (?:<[^()\n]{1,80}> )?(?:[\w<>?*, ]{1,80}\.){0,3}NAME`],
    value: [pattern`(?<=^(?:\t| {0,4}))${modifiers}(?:val|var|let|extension|given) NAME`],
  },
  {
    extensions: "ex exs",
    comment: [...hash, /@\w{0,6}doc (?:~[sS])?"""[\s\S]*?(?:"""|(?![\s\S]))/],
    import: [/(?:import|alias|require|use) .*/],
    type: [/def(?:module|protocol) (?:\w+\.){0,8}NAME/],
    function: [/def(?:p|macrop?|guardp?|delegate)? NAME/],
    value: [/@(?:type|opaque|callback) NAME/],
  },
  {
    extensions: "hs lhs elm purs",
    comment: [...dashes, /\{-[\s\S]*?(?:-\}|(?![\s\S]))/],
    import: [/^import .*/],
    type: [/^(?:data|newtype|type|class) (?:family |alias )?(?:[^=\n]{1,120}=> )?NAME/],
    function: [/(?<=^ {0,4})NAME(?='*\s{1,20}::? )/],
    value: [/^module (?:\w+\.){0,8}NAME/],
  },
  {
    extensions: "lua luau",
    comment: [...dashes, /--\[\[[\s\S]*?(?:\]\]|(?![\s\S]))/],
    import: [/local \w+ *= *require\b.*/],
    function: [/(?:local +)?function +(?:\w+[.:]){0,4}NAME/, /(?:local )?(?:\w+\.){0,4}NAME(?= *= *function\b)/],
    value: [/^(?:local |(?:\w+\.){1,4})NAME(?= *=)/],
  },
  {
    extensions: "zig",
    comment: [/\/\/.*/],
    import: [/(?:pub )?const \w+ = @import\(.*/],
    type: [/(?:pub )?const NAME(?= = (?:packed |extern )?(?:struct|enum|union|opaque|error)\b)/],
    function: [pattern`${modifiers}fn NAME`],
    value: [/(?:^|pub )(?:const|var) NAME/],
  },
  {
    // A script often has no extension.
    extensions: " sh bash zsh bats ksh fish ps1 pl pm r",
    comment: hash,
    import: [/(?:source|\.) .*/],
    function: [/(?:function|sub) (?:\w+[-:.]+){0,4}NAME/, /(?:\w+[-:.]+){0,4}NAME(?= ?\(\)| <- function)/],
    value: [/^(?:export |readonly )?NAME(?==)/],
  },
  {
    extensions: "proto graphql gql prisma thrift sol sql",
    comment: [...slashes, ...hash, ...dashes],
    type: [
      /(?:message|service|enum|type|input|interface|model|struct|contract) NAME/,
      /(?:CREATE|create) (?:\w+ ){0,2}(?:TABLE|table|VIEW|view|TYPE|type) (?:\w+ \w+ \w+ )?(?:\w+\.)?["`]?NAME/,
    ],
    function: [/(?:rpc|function) NAME/, /(?:CREATE|create) (?:\w+ ){0,2}(?:FUNCTION|function) (?:\w+\.)?NAME/],
  },
  {
    extensions: "md mdx markdown",
    code: [/```[\s\S]*?(?:```|(?![\s\S]))/],
    function: [/^#{1,6} .*/],
  },
  {
    extensions: "rst adoc",
    function: [/^\w.*(?=\r?\n[-=~^]{4})/, /^={1,6} .*/],
  },
];
