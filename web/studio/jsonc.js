// Changes one value in the text of a profile, and leaves its comments and layout as they are.

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|[{}[\]:,]|[^\s{}[\]:,/"]+/g;

/** @typedef {{text: string, start: number, end: number}} Token */

/** @param {string} text @returns {Token[]} */
function tokensOf(text) {
  return [...text.matchAll(TOKEN)]
    .filter(([token]) => !token.startsWith("/"))
    .map((match) => ({ text: match[0], start: match.index, end: match.index + match[0].length }));
}

/** @param {Token[]} tokens @param {number} first @returns {number} The last token of the value that starts there. */
function lastOf(tokens, first) {
  let depth = 0;
  for (let index = first; index < tokens.length; index++) {
    const text = tokens[index]?.text ?? "";
    depth += Number("{[".includes(text)) - Number("}]".includes(text));
    if (depth === 0) return index;
  }
  return tokens.length - 1;
}

/** @param {string} name @returns {string} */
function fold(name) {
  return name.toLowerCase().replace(/[- ]/g, "_");
}

/** @param {Token[]} tokens @param {number} opening @param {string} key @returns {number} Its value's first token, or -1. */
function memberOf(tokens, opening, key) {
  for (let index = opening + 1; tokens[index + 1]?.text === ":"; index = lastOf(tokens, index + 2) + 2) {
    if (fold(JSON.parse(tokens[index]?.text ?? '""')) === fold(key)) return index + 2;
  }
  return -1;
}

/** @param {string[]} steps @param {unknown} value @returns {string} */
function spell([step, ...rest], value) {
  if (step !== undefined) return `{${JSON.stringify(step)}: ${spell(rest, value)}}`;
  return Array.isArray(value) ? `[${value.map((item) => JSON.stringify(item)).join(", ")}]` : JSON.stringify(value);
}

/** @param {string} text @param {string} path @param {unknown} value @returns {string} */
export function withValue(text, path, value) {
  const tokens = tokensOf(text);
  const steps = path.split(".");
  let index = 0;
  while (steps.length > 0 && tokens[index]?.text === "{") {
    const member = memberOf(tokens, index, steps[0] ?? "");
    if (member < 0) {
      // After the last member, on a line of its own if that one has one.
      const closing = lastOf(tokens, index);
      const last = tokens[closing - 1] ?? { text: "", end: 0 };
      const indent = /^[^\n]*?(\r?\n[ \t]*)/.exec(text.slice(tokens[index]?.end, tokens[index + 1]?.start))?.[1];
      const lead = "{,".includes(last.text) ? "" : ",";
      const gap = indent ?? (last.text === "{" ? "" : " ");
      return text.slice(0, last.end) + lead + gap + spell(steps, value).slice(1, -1) + text.slice(last.end);
    }
    index = member;
    steps.shift();
  }
  return text.slice(0, tokens[index]?.start) + spell(steps, value) + text.slice(tokens[lastOf(tokens, index)]?.end);
}

/**
 * A copy of a built-in profile is no longer beside the layers and meshes that it names.
 * @param {string} text @returns {string}
 */
export function withBuiltinPaths(text) {
  return text.replace(TOKEN, (token) => (/^"[\w/-]+\.(json|obj)"$/.test(token) ? `"builtin:${token.slice(1)}` : token));
}
