// A stand-in for GCC's <bits/stdc++.h>. It is found only if the compiler has none, as on macOS.
#pragma once

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <codecvt>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <filesystem>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <scoped_allocator>
#include <set>
#include <shared_mutex>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>

#if __cplusplus > 201703L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#include <version>
#if __has_include(<format>)
#include <format>
#endif
#endif

#if __cplusplus > 202002L
#if __has_include(<expected>)
#include <expected>
#endif
#if __has_include(<flat_map>)
#include <flat_map>
#endif
#if __has_include(<flat_set>)
#include <flat_set>
#endif
#if __has_include(<print>)
#include <print>
#endif
#endif

// Solutions often call these two of GCC's own functions. libc++ has no `__lg`, and its `__gcd`
// refuses signed numbers.
#ifdef _LIBCPP_VERSION
namespace std {

template <class Integer>
constexpr Integer __lg(Integer n) {
    return 63 - __builtin_clzll(n);
}

// With a negative argument the result may be negative, as GCC's is.
#define JUDGE_SIGNED_GCD(Integer) \
    constexpr Integer __gcd(Integer a, Integer b) { return b == 0 ? a : __gcd(b, a % b); }
JUDGE_SIGNED_GCD(int)
JUDGE_SIGNED_GCD(long)
JUDGE_SIGNED_GCD(long long)
JUDGE_SIGNED_GCD(__int128)
#undef JUDGE_SIGNED_GCD

}  // namespace std
#endif
