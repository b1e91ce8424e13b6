// call.js SOURCE RESULT: calls `solution` with the JSON list on stdin.
const fs = require("fs");
const vm = require("vm");

// An integer that a Number cannot hold arrives as a BigInt.
function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const inexact = (token) =>
    /^-?\d{16,300}$/.test(token) && BigInt(token) !== BigInt(Number(token));
  const mark = (token) => (inexact(token) ? `{"$bigint":"${token}"}` : token);
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi, mark);
  return JSON.parse(marked, (_, value) => (value?.$bigint ? BigInt(value.$bigint) : value));
}

// JSON with every digit of an integer. What JSON lacks, such as NaN or a Set, keeps its name.
function show(value) {
  if (Array.isArray(value) || value?.BYTES_PER_ELEMENT) return `[${Array.from(value, show)}]`;
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value) <= 2 ** 64) {
    return String(BigInt(value));
  }
  if (typeof value === "string") return JSON.stringify(value);
  if (String(value?.constructor?.name) !== "Object") return String(value);
  return `{${Object.entries(value).map(([key, item]) => `${show(key)}:${show(item)}`)}}`;
}

const [source, result] = process.argv.slice(2);
const args = parse(fs.readFileSync(0, "utf8"));
const pasted = { exports: {} };
Object.assign(globalThis, { require, module: pasted, exports: pasted.exports });
vm.runInThisContext(fs.readFileSync(source, "utf8"), { filename: source, displayErrors: false });
if (vm.runInThisContext("typeof solution") !== "function") {
  console.error("error: the file defines no function named solution");
  process.exit(1);
}
fs.writeFileSync(result, show(vm.runInThisContext("solution")(...args)));
