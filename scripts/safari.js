// Holds the page's scripts and styles to the oldest Safari that the docs promise, by MDN's compatibility data.
// `node scripts/safari.js FOLDER` prints what is too new, and then fails.
//
// A script's objects have no types here, so a name is too new if it is so wherever MDN knows it. A name passes where
// the same file tests for it with `in`, or where `?.` or `??` goes with it.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";
import postcss from "postcss";

const SAFARI = 16;
const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Where these are ignored, the page looks a little plainer and works the same. */
const DISPENSABLE = /^(-webkit-|scrollbar-|forced-color-adjust|text-wrap|hyphens|cursor|user-select|resize)/;

function tooNew(feature) {
  const support = feature?.__compat?.support.safari_ios;
  const plain = [support ?? []].flat().filter((one) => !one.prefix && !one.alternative_name && !one.flags);
  return Boolean(support) && !plain.some((one) => Number.parseFloat(`${one.version_added}`.replace("≤", "")) <= SAFARI);
}

/** The names, down to `depth` in these parts of the data, that are too new wherever they stand. */
function newNames(depth, ...trees) {
  const [late, early] = [new Set(), new Set()];
  const visit = (tree, level) => {
    for (const [key, feature] of Object.entries(tree).filter(([key]) => key !== "__compat")) {
      if (feature.__compat) (tooNew(feature) ? late : early).add(key.replace(/_static$/, ""));
      if (level < depth) visit(feature, level + 1);
    }
  };
  for (const tree of trees) visit(tree, 1);
  return new Set([...late].filter((name) => !early.has(name)));
}

const NEW_MEMBERS = newNames(2, api, javascript.builtins, javascript.builtins.Intl);
const NEW_FUNCTIONS = newNames(3, css.types);
const names = (text, pattern) => [...text.matchAll(pattern)].map((found) => found[1]);

function* newStyles(node) {
  if (node.type === "rule") {
    if (node.parent.type === "rule") yield "nesting";
    yield* names(node.selector, /:([a-z-]+)/g).filter((name) => tooNew(css.selectors[name]));
  } else if (node.type === "atrule") {
    if (tooNew(css["at-rules"][node.name])) yield `@${node.name}`;
    if (node.parent.type === "rule") yield "nesting";
    if (node.name === "media" && /[<>]|\bor\b/.test(node.params)) yield "a range, or `or`, in @media";
  } else if (node.type === "decl" && !DISPENSABLE.test(node.prop)) {
    // An older browser drops the whole declaration, and goes by the one before it.
    if ([node.prop, `-webkit-${node.prop}`].includes(node.prev()?.prop)) return;
    const [property, value] = [css.properties[node.prop], node.value.replace(/"[^"]*"|--[\w-]+/g, "")];
    if (tooNew(property)) yield node.prop;
    if (node.prop === "content" && value.includes("/")) yield "alternative text in content";
    if (/^(align|justify|place)-/.test(node.prop) && /\bsafe\b/.test(value)) yield "safe alignment";
    yield* names(value, /([a-z][a-z-]*)/g).filter((word) => tooNew(property?.[word]));
    yield* names(value, /([a-z-]+)\(/g).filter((name) => NEW_FUNCTIONS.has(name));
    yield* names(value, /\d([a-z]+)/g).filter((unit) => tooNew(css.types.length[unit]));
  }
}

function* nodesOf(node, inFunction = false) {
  yield [node, inFunction];
  for (const child of Object.values(node).flat()) {
    if (child?.type) yield* nodesOf(child, inFunction || node.type.includes("Function"));
  }
}

function* newScript(node, awaitAllowed) {
  const { type, regex, object, property, callee } = node;
  if (type === "StaticBlock") yield "a static block";
  if (regex && /\(\?<[=!]/.test(regex.pattern)) yield "a lookbehind";
  if (!awaitAllowed && (type === "AwaitExpression" || node.await)) yield "top-level await in an imported module";
  if (callee?.name && tooNew(api[callee.name] ?? javascript.builtins[callee.name])) yield callee.name;
  if (type === "MemberExpression" && !node.computed && property.type === "Identifier") {
    const own = api[object.name]?.[`${property.name}_static`] ?? javascript.builtins[object.name]?.[property.name];
    if (own ? tooNew(own) : NEW_MEMBERS.has(property.name)) yield property.name;
  }
}

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css|html)$/.test(name));
const sources = new Map(files.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
const everything = [...sources.values()].join("\n");
const entries = names(everything, /<script [^>]*src="[^/"]*\/([^"]+)"/g);
/** A field of the protocol's or of the page's own may share its name with something new. */
const ownNames = new Set([
  ...names(everything, /^\s*(?:export |async |get |const |function )*(\w+)(?: =|:|;|\(.*\{$)/gm),
  ...names(readFileSync(new URL("../docs/protocol.schema.json", import.meta.url), "utf8"), /"(\w+)":/g),
]);

function report(name, line, what) {
  console.error(`${join(folder, name)}:${line}: ${what}: not for Safari ${SAFARI}`);
  process.exitCode = 1;
}

for (const [name, text] of sources) {
  if (name.endsWith(".css")) {
    postcss.parse(text).walk((node) => {
      for (const what of newStyles(node)) report(name, node.source.start.line, what);
    });
  } else if (name.endsWith(".js")) {
    const guarded = [/"(\w+)" in /g, /(\w+)(?:\?\.| \?\?)/g, /\?\.(\w+)\b(?!\()/g].flatMap((test) => names(text, test));
    for (const [node, inFunction] of nodesOf(
      parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true }),
    )) {
      for (const what of newScript(node, inFunction || entries.includes(name.replaceAll("\\", "/")))) {
        if (!guarded.includes(what) && !ownNames.has(what)) report(name, node.loc.start.line, what);
      }
    }
  }
}
