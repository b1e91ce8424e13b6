// Main RESULT: calls `solution` with the JSON list on stdin, and writes its result to RESULT.
//
// The compiler finds the types. Each argument is an object that converts itself to whatever its
// parameter is, and only then parses its part of the list.
//
// The solution comes first, so that our headers cannot make up for one that it forgot. For the same
// reason containers are known by their members, which needs none of their headers.
#include "Main.cc"
#include "undefine.h"

#include <cstdio>
#include <cstdlib>
#include <type_traits>

// Helpers that take the user's types are members, so that no function of the user's overloads them.
namespace judge_call {

constexpr int most_arguments = 16;

template <class T, class = void>
constexpr bool is_text = false;
template <class T>
constexpr bool is_text<T, decltype(void(T().c_str()))> = true;

template <class T, class = void>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<T, std::void_t<typename T::const_iterator>> = true;

// Numbers can be read, and so can strings and vectors of what can be read.
template <class T, class = void>
constexpr bool is_readable = std::is_arithmetic_v<T>;
template <class T>
constexpr bool is_readable<T, decltype(T().push_back(typename T::value_type()))> =
    is_readable<typename T::value_type>;

[[noreturn]] void fail(const char* cause) {
    std::fprintf(stderr, "error: %s\n", cause);
    std::exit(1);
}

// Parses one argument. The judge wrote the JSON, so it is well formed, but may have other types.
struct Reader {
    const char* at;
    int argument_number;

    template <class T>
    T read() {
        if constexpr (std::is_same_v<T, bool>) {
            return read_bool();
        } else if constexpr (std::is_same_v<T, char>) {
            return read_char();
        } else if constexpr (std::is_integral_v<T>) {
            return read_integer<T>();
        } else if constexpr (std::is_floating_point_v<T>) {
            return read_float<T>();
        } else if constexpr (is_text<T>) {
            return read_text<T>();
        } else {
            return read_list<T>();
        }
    }

    // On failure it quotes the value that starts at `at`.
    void expect(bool is_found, const char* what) const {
        if (is_found) return;
        std::fprintf(stderr, "error: argument %d of solution: expected %s, found ", argument_number,
                     what);
        if (*at == '"') {
            std::fputs("a string\n", stderr);
        } else if (*at == '[') {
            std::fputs("a list\n", stderr);
        } else {
            int length = 0;
            while (length < 40 && at[length] != ',' && at[length] != ']') length++;
            std::fprintf(stderr, "%.*s\n", length, at);
        }
        std::exit(1);
    }

    bool read_bool() {
        expect(*at == 't' || *at == 'f', "true or false");
        const bool value = *at == 't';
        at += value ? 4 : 5;
        return value;
    }

    char read_char() {
        expect(at[0] == '"' && at[1] != '"', "one ASCII character");
        Reader inside{at + 1, argument_number};
        const char value = inside.read_byte();
        expect(*inside.at == '"', "one ASCII character");
        at = inside.at + 1;
        return value;
    }

    template <class T>
    T read_integer() {
        const int sign = *at == '-' ? -1 : 1;
        const char* end = sign < 0 ? at + 1 : at;
        T value = 0;
        for (; *end >= '0' && *end <= '9'; end++) {
            const bool overflows = __builtin_mul_overflow(value, 10, &value) ||
                                   __builtin_add_overflow(value, sign * (*end - '0'), &value);
            expect(!overflows, "an integer that fits its type");
        }
        expect(*end == ',' || *end == ']', "an integer");
        at = end;
        return value;
    }

    template <class T>
    T read_float() {
        char* end;
        const T value = static_cast<T>(std::strtod(at, &end));
        expect(end != at, "a number");
        expect(!__builtin_isinf(value), "a number that fits its type");
        at = end;
        return value;
    }

    template <class T>
    T read_text() {
        expect(*at == '"', "a string");
        at++;
        T text{};
        while (*at != '"') {
            // U+0080 to U+009F are control codes too, and take two bytes in UTF-8.
            if (at[0] == '\\' && at[1] == 'u' && at[4] >= '8') text.push_back('\xc2');
            text.push_back(read_byte());
        }
        at++;
        return text;
    }

    // One byte of a string. The judge escapes only quotes, backslashes and control codes.
    char read_byte() {
        const char first = *at++;
        if (first != '\\') return first;
        const char escaped = *at++;
        if (escaped == 'n') return '\n';
        if (escaped != 'u') return escaped;
        const char last_two_digits[] = {at[2], at[3], 0};
        at += 4;
        return static_cast<char>(std::strtol(last_two_digits, nullptr, 16));
    }

    template <class T>
    T read_list() {
        expect(*at == '[', "a list");
        at++;
        T list{};
        while (*at != ']') {
            list.push_back(read<typename T::value_type>());
            while (*at == ',' || *at == ' ') at++;
        }
        at++;
        return list;
    }
};

struct Writer {
    std::FILE* out;

    template <class T>
    void write(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            std::fputs(value ? "true" : "false", out);
        } else if constexpr (std::is_same_v<T, char>) {
            write_text(&value, 1);
        } else if constexpr (std::is_integral_v<T>) {
            write_integer(value);
        } else if constexpr (std::is_floating_point_v<T>) {
            write_float(value);
        } else if constexpr (std::is_convertible_v<T, const char*>) {
            write_text(value, __builtin_strlen(value));
        } else if constexpr (is_text<T>) {
            write_text(value.c_str(), value.length());
        } else if constexpr (is_list<T>) {
            write_list(value);
        } else {
            fail("solution must return a number, a bool, a string or a vector");
        }
    }

    template <class T>
    void write_integer(T value) {
        if (value > 0) {
            std::fprintf(out, "%llu", static_cast<unsigned long long>(value));
        } else {
            std::fprintf(out, "%lld", static_cast<long long>(value));
        }
    }

    // Writes the fewest digits that read back as the same number: 0.1, not 0.10000000000000001.
    template <class T>
    void write_float(T value) {
        char text[32];
        const int fewest = sizeof value == sizeof(float) ? 6 : 15;
        for (int digits = fewest; digits <= 17; digits++) {
            std::snprintf(text, sizeof text, "%.*g", digits, static_cast<double>(value));
            if (static_cast<T>(std::strtod(text, nullptr)) == value) break;
        }
        std::fputs(text, out);
    }

    void write_text(const char* text, std::size_t length) {
        std::fputc('"', out);
        for (std::size_t index = 0; index < length; index++) {
            const unsigned char byte = text[index];
            if (byte < ' ' || byte == '"' || byte == '\\') {
                std::fprintf(out, "\\u%04x", byte);
            } else {
                std::fputc(byte, out);
            }
        }
        std::fputc('"', out);
    }

    template <class T>
    void write_list(const T& list) {
        const char* separator = "";
        std::fputc('[', out);
        for (const auto& item : list) {
            std::fputs(separator, out);
            write<typename T::value_type>(item);
            separator = ",";
        }
        std::fputc(']', out);
    }
};

// Arguments are converted in no fixed order, so the place of each is found beforehand.
char* input;
const char* argument_starts[most_arguments];
int argument_count;

// Reads all of stdin into `input`, and gives its length.
std::size_t read_input() {
    std::size_t length = 0;
    for (std::size_t room = 4096; !std::feof(stdin); room *= 2) {
        input = static_cast<char*>(std::realloc(input, room));
        if (!input || std::ferror(stdin)) fail("cannot read the arguments");
        length += std::fread(input + length, 1, room - length, stdin);
    }
    return length;
}

// An argument starts after the outer list's `[`, or after the space that follows one of its commas.
void find_arguments() {
    const std::size_t length = read_input();
    Reader reader{input, 0};
    int depth = 0;
    while (reader.at < input + length) {
        const char mark = *reader.at++;
        if (mark == '[' || mark == '{') depth++;
        if (mark == ']' || mark == '}') depth--;
        if (mark == '"') {
            while (*reader.at != '"') reader.read_byte();
            reader.at++;
        } else if (depth == 1 && (mark == '[' || mark == ' ') && *reader.at != ']') {
            if (argument_count < most_arguments) argument_starts[argument_count] = reader.at;
            argument_count++;
        }
    }
}

// T without its const. A conversion that names this exists only for types that can be read.
template <class T, class Plain = std::remove_const_t<T>>
using Readable = std::enable_if_t<is_readable<Plain>, Plain>;

// Becomes whatever type its parameter has, so overloads and default arguments work as in any call.
template <int index>
struct Argument {
    template <class T>
    static T& value() {
        static T parsed = Reader{argument_starts[index], index + 1}.read<T>();
        return parsed;
    }

    template <class T, class Plain = Readable<T>>
    operator T&() const& {
        return value<Plain>();
    }

    template <class T, class Plain = Readable<T>>
    operator T&&() && {
        return static_cast<T&&>(value<Plain>());
    }
};

template <class, class... Arguments>
constexpr bool is_callable = false;
template <class... Arguments>
constexpr bool is_callable<decltype(void(solution(Arguments()...))), Arguments...> = true;

template <class... Arguments>
void call_and_write(const char* result_path) {
    if constexpr (std::is_void_v<decltype(solution(Arguments()...))>) {
        fail("solution must return its answer, not void");
    } else {
        const auto& result = solution(Arguments()...);
        Writer writer{std::fopen(result_path, "wb")};
        if (!writer.out) fail("cannot write the result");
        writer.write(result);
        if (std::fclose(writer.out) != 0) fail("cannot write the result");
    }
}

// A number of arguments that `solution` takes, though the case has another; or -1.
int other_count = -1;

// Tries `solution` with these arguments, and then with one more, until they are the case's.
template <class... Arguments>
void call(const char* result_path) {
    constexpr int count = sizeof...(Arguments);
    if constexpr (is_callable<void, Arguments...>) {
        if (count == argument_count) return call_and_write<Arguments...>(result_path);
        other_count = count;
    }
    if constexpr (count < most_arguments) return call<Arguments..., Argument<count>>(result_path);
    if (other_count < 0) {
        fail("the file defines no single function named solution that takes numbers, bools, "
             "strings or vectors");
    }
    std::fprintf(stderr, "error: the case has %d argument%s, but solution takes %d\n",
                 argument_count, argument_count == 1 ? "" : "s", other_count);
    std::exit(1);
}

}  // namespace judge_call

int main(int count, char** words) {
    judge_call::find_arguments();
    judge_call::call<>(words[count - 1]);
}
