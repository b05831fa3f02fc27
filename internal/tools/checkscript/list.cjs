// Reads a JSON list of {path, text}, and prints for each a list of the {kind, name, line} that TypeScript's parser sees.
// The kind "allowed" is a call that our facts may have or lack.
"use strict";

const fs = require("node:fs");
const ts = require("typescript");

/** @param {ts.Node} node @returns {ts.Node} */
function unwrapped(node) {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken) return unwrapped(node.right);
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isExpressionWithTypeArguments(node);
  return isWrapper ? unwrapped(node.expression) : node;
}

/** @param {ts.Node} node @returns {ts.Node | undefined} */
function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) return node.tagName;
}

/** @param {ts.Node} node @returns {string | undefined} */
function declaredKind(node) {
  if (ts.isFunctionDeclaration(node) && node.body) return "function";
  if (ts.isClassElement(node) && ts.isClassLike(node.parent) && node.body) return "method";
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return "type";
  if (ts.isEnumDeclaration(node) || ts.isTypeAliasDeclaration(node)) return "type";
  const statement = ts.isVariableDeclaration(node) && node.parent.parent;
  if (statement && ts.isVariableStatement(statement) && ts.isSourceFile(statement.parent)) return "variable";
}

/** @param {ts.Node} name @returns {string | undefined} */
function textOf(name) {
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) ? name.text : undefined;
}

/** @param {{path: string, text: string}} source */
function list({ path, text }) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const items = [];
  /** @param {string} kind @param {ts.Node} at @param {string | undefined} name */
  const add = (kind, at, name = textOf(at)) => {
    if (name !== undefined) items.push({ kind, name, line: file.getLineAndCharacterOfPosition(at.getStart()).line + 1 });
  };
  /** @param {ts.Node} callee */
  const addCall = (callee) => {
    if (ts.isPropertyAccessExpression(callee)) {
      add("method call", callee.name);
      const called = unwrapped(callee.expression); // f.call(x) and f.apply(x) may be taken for calls of f.
      if (["call", "apply"].includes(callee.name.text)) add("allowed", ts.isPropertyAccessExpression(called) ? called.name : called);
    } else if (ts.isElementAccessExpression(callee) && ts.isStringLiteralLike(callee.argumentExpression)) {
      add("method call", callee.argumentExpression);
    } else if (callee.kind === ts.SyntaxKind.SuperKeyword) {
      add("call", callee, "constructor");
    } else if (callee.kind === ts.SyntaxKind.ThisKeyword) {
      add("allowed", callee, ts.findAncestor(callee, ts.isClassLike)?.name?.text);
    } else {
      add(textOf(callee) === "require" ? "allowed" : "call", callee); // Facts hold require("m") as an import.
    }
  };
  /** @param {ts.Node} node */
  const visit = (node) => {
    const [callee, kind] = [calleeOf(node), declaredKind(node)];
    if (callee) addCall(unwrapped(callee));
    if (kind && node.name) add(kind, node.name);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return items;
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(list)));
