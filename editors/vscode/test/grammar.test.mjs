import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const extension = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "..");
const read = (...parts) => readFileSync(path.resolve(extension, ...parts), "utf8");

await oniguruma.loadWASM(readFileSync(fileURLToPath(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))));
const { grammars } = JSON.parse(read("package.json")).contributes;
const registry = new textmate.Registry({
  onigLib: Promise.resolve({
    createOnigScanner: (patterns) => new oniguruma.OnigScanner(patterns),
    createOnigString: (text) => new oniguruma.OnigString(text),
  }),
  loadGrammar: async (scope) => JSON.parse(read(grammars.find((grammar) => grammar.scopeName === scope).path)),
});
const source = await registry.loadGrammar("source.gac");
const tests = await registry.loadGrammar("source.gac-test");

// Returns each line's tokens as [text, innermost scope], without the blank ones.
function tokenize(grammar, text) {
  let state = textmate.INITIAL;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)])
      .filter(([piece]) => piece !== "");
  });
}

// Gives each token with the first word of its scope, as in "GOTO:support".
const kinds = (grammar, text) =>
  tokenize(grammar, text)
    .flat()
    .map(([piece, scope]) => `${piece}:${scope.split(".")[0]}`)
    .join(" ");

const examples = path.resolve(extension, "../../examples");
const files = (ending) => readdirSync(examples, { recursive: true }).filter((name) => name.endsWith(ending));

test("words are told apart by where they stand", () => {
  assert.equal(kinds(source, "verb GET LOOK # take"), "verb:storage GET:constant LOOK:constant # take:comment");
  assert.equal(
    kinds(source, "  IF ( VERB GET AND SET? lit ) GET lamp END"),
    "IF:keyword (:source VERB:support GET:constant AND:keyword SET?:support lit:variable ):source GET:support lamp:variable END:keyword",
  );
  assert.equal(kinds(source, 'room 2 salón "a # \\"'), 'room:storage 2:constant salón:entity ":string a #:string \\":constant');
  assert.equal(kinds(tests, "> get #1 # why"), ">:keyword get #1:entity # why:comment");
});

test("a text runs on over indented lines, and no further", () => {
  assert.equal(kinds(source, 'title "A\n  END\nlow'), 'title:storage ":string A:string END:string low:storage');
});

test("every example's source is coloured throughout", () => {
  assert.ok(files(".adv").length > 20);
  for (const name of files(".adv")) {
    const text = read(examples, name);
    const lines = text.split("\n");
    tokenize(source, text).forEach((tokens, i) => {
      const place = `${name}:${i + 1}`;
      if (/^[^\s#]/.test(lines[i])) {
        assert.match(tokens[0][1], /^storage\./, `${place} starts a statement`);
      }
      for (const [piece, scope] of tokens) {
        assert.doesNotMatch(scope, /^invalid\./, place);
        assert.ok(scope !== "source.gac" || /^[(),\s]+$/.test(piece), `${place}: ${piece} has no scope`);
      }
      if (/^\s+[A-Z]{2,}\b/.test(lines[i]) && !tokens[0][1].startsWith("string.")) {
        assert.match(tokens[0][1], /^(keyword|support)\./, `${place} starts with an opcode or a drawing command`);
      }
    });
  }
});

test("every line of every example's tests starts with a known word", () => {
  assert.ok(files(".test").length > 10);
  for (const name of files(".test")) {
    tokenize(tests, read(examples, name)).forEach((tokens, i) => {
      assert.match(tokens[0]?.[1] ?? "comment.", /^(keyword|storage|comment)\./, `${name}:${i + 1}`);
    });
  }
});
