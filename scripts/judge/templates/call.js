// call.js SOURCE RESULT: calls `solution` with the JSON list on stdin, and writes its result.
const fs = require("fs");
const vm = require("vm");

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

// Whether a token is an integer that a Number cannot hold.
function needsBigInt(token) {
  return /^-?\d{16,300}$/.test(token) && BigInt(token) !== BigInt(Number(token));
}

// JSON.parse would round such an integer, so it is wrapped in an object, and revived as a BigInt.
function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const wrap = (token) => (needsBigInt(token) ? `{"$bigint":"${token}"}` : token);
  const revive = (_key, value) => (value?.$bigint ? BigInt(value.$bigint) : value);
  return JSON.parse(text.replace(STRING_OR_NUMBER, wrap), revive);
}

// JSON with every digit of an integer. What JSON lacks, such as NaN or a Set, keeps its name.
function show(value) {
  const isList = Array.isArray(value) || value?.BYTES_PER_ELEMENT;
  if (isList) return `[${Array.from(value, show)}]`;
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value) <= 2 ** 64) {
    return String(BigInt(value));
  }
  if (typeof value === "string") return JSON.stringify(value);
  if (String(value?.constructor?.name) !== "Object") return String(value);
  const members = Object.entries(value).map(([key, item]) => `${show(key)}:${show(item)}`);
  return `{${members}}`;
}

// The source is run as a script, not as a module, so that its `solution` is global.
function loadSolution(source) {
  const pasted = { exports: {} };
  Object.assign(globalThis, { require, module: pasted, exports: pasted.exports });
  vm.runInThisContext(fs.readFileSync(source, "utf8"), { filename: source, displayErrors: false });
  if (vm.runInThisContext("typeof solution") !== "function") {
    console.error("error: the file defines no function named solution");
    process.exit(1);
  }
  return vm.runInThisContext("solution");
}

const [source, result] = process.argv.slice(2);
const args = parse(fs.readFileSync(0, "utf8"));
fs.writeFileSync(result, show(loadSolution(source)(...args)));
