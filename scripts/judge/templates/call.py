"""call.py SOURCE RESULT: calls `solution` with the JSON list on stdin, and writes its result."""

import json
import sys


def plain(value: object) -> object:
    """Turns what JSON lacks into what it has. Only NumPy's values are accepted."""
    if hasattr(value, "tolist"):
        return value.tolist()
    sys.exit(f"error: solution returned a {type(value).__name__}; expected a list")


def limit_digits(limit: int) -> int:
    """Sets the limit on an integer's digits, where 0 is none, and returns the one before."""
    before = 0
    if hasattr(sys, "set_int_max_str_digits"):
        before = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(limit)
    return before


def main() -> None:
    source, result = sys.argv[1:]
    # Python refuses to convert over 4,300 digits. Only the solution is held to that.
    usual_limit = limit_digits(0)
    arguments = json.load(sys.stdin)
    limit_digits(usual_limit)
    # The source is not run as `__main__`, so the user's own trials at its end are skipped.
    module = type(sys)("solution")
    sys.modules["solution"] = module
    try:
        with open(source, "rb") as file:
            exec(compile(file.read(), source, "exec"), vars(module))  # noqa: S102
        if not hasattr(module, "solution"):
            sys.exit("error: the file defines no function named solution")
        value = module.solution(*arguments)
    except Exception as error:  # noqa: BLE001
        # The traceback starts in the user's file, not in this one.
        below = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(below), below)
        sys.exit(1)
    limit_digits(0)
    with open(result, "w", encoding="utf-8") as out:
        out.write(json.dumps(value, default=plain, ensure_ascii=False))


main()
