function solution(...args) {
  // Runs the compiled Rust once. It uses nothing outside itself, so that a worker can run it too.
  function call(compiled, args) {
    // Rust pulls its arguments from the end of `pending`, and pushes its result onto `results`.
    const pending = args.slice().reverse();
    const results = [];
    let text;
    const bytes = (from, length) => Buffer.from(rust.memory.buffer, from >>> 0, length);
    const pull = (kind, fits) => {
      const value = pending.pop();
      if (fits(value)) return value;
      throw new TypeError(`solution expected ${kind}, and got ${String(value).slice(0, 40)}`);
    };
    const isNumber = (value) => typeof value === "number" || typeof value === "bigint";
    const isWhole = (value) => Number.isInteger(value) || typeof value === "bigint";
    const isInt64 = (value) => isWhole(value) && value >= -(2 ** 63) && value < 2 ** 63;
    const host = {
      pull_integer: () => BigInt(pull("a 64-bit integer", isInt64)),
      pull_float: () => Number(pull("a number", isNumber)),
      pull_bool: () => Number(pull("a boolean", (v) => typeof v === "boolean")),
      pull_text() {
        text = Buffer.from(pull("a string", (v) => typeof v === "string"));
        return text.length;
      },
      pull_bytes: (to) => text.copy(bytes(to, text.length)),
      pull_list() {
        const list = pull("a list", Array.isArray);
        for (let i = list.length - 1; i >= 0; i--) pending.push(list[i]);
        return list.length;
      },
      // A Number, unless that would lose digits.
      push_integer(bits, signed) {
        const value = signed ? bits : BigInt.asUintN(64, bits);
        results.push(Number.isSafeInteger(Number(value)) ? Number(value) : value);
      },
      push_float: (value) => results.push(value),
      push_bool: (value) => results.push(value !== 0),
      push_text: (from, length) => results.push(bytes(from, length).toString()),
      push_list: (length) => results.push(results.splice(results.length - length)),
      expect_arguments(count) {
        if (count !== args.length) {
          throw new TypeError(`solution takes ${count} arguments, and got ${args.length}`);
        }
      },
      fail(from, length) {
        throw new Error(bytes(from, length).toString());
      },
    };
    const rust = /** @type {any} */ (new WebAssembly.Instance(compiled, { host }).exports);
    rust.judge_call();
    return results[0];
  }

  // The main thread has about 1 MB of stack. A worker can have more, and can be waited for.
  function callOnLargeStack(...callArgs) {
    const { Worker, MessageChannel, receiveMessageOnPort } = require("worker_threads");
    const { port1, port2 } = new MessageChannel();
    const done = new Int32Array(new SharedArrayBuffer(4));
    const script = `
      const { callArgs, port, done } = require("worker_threads").workerData;
      try {
        port.postMessage({ value: (${call})(...callArgs) });
      } catch (error) {
        port.postMessage({ error: error.message });
      }
      Atomics.store(done, 0, 1);
      Atomics.notify(done, 0);`;
    const workerData = { callArgs, port: port2, done };
    new Worker(script, {
      eval: true,
      workerData,
      transferList: [port2],
      resourceLimits: { stackSizeMb: 512 },
    }).unref();
    Atomics.wait(done, 0, 0);
    const { value, error } = receiveMessageOnPort(port1).message;
    if (error !== undefined) throw new Error(error);
    return value;
  }

  const compiled = new WebAssembly.Module(Buffer.from(compiledRust(), "base64"));
  try {
    return call(compiled, args);
  } catch (error) {
    if (!/^Maximum call stack/.test(error.message)) throw error;
    return callOnLargeStack(compiled, args);
  }
}

function compiledRust() {
  return "{base64}";
}
