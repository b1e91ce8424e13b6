//! The headers that every site has: those of C and C++, of the C library, and of GCC.
//!
//! The C library's are known by name, because they share a folder with other libraries. The others
//! are here only so that an ordinary solution needs no question to the compiler.

const C: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp \
    signal stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib \
    stdnoreturn string tgmath threads time uchar wchar wctype";

/// Those of POSIX and of the GNU C library, which stand in no folder.
const SYSTEM: &str = "aio aliases alloca ar argp argz byteswap cpio dirent dlfcn elf endian envz \
    err error execinfo fcntl features fmtmsg fnmatch fstab fts ftw gconv getopt glob gnu-versions \
    grp gshadow iconv ieee754 ifaddrs langinfo lastlog libgen libintl link malloc mcheck memory \
    mntent monetary mqueue netdb nl_types obstack paths poll printf pthread pty pwd re_comp regex \
    resolv sched search semaphore sgtty shadow spawn stab stdc-predef stdio_ext strings syscall \
    sysexits syslog tar termio termios ttyent ucontext ulimit unistd utime utmp utmpx values wait \
    wordexp";

/// Users of macOS install copies of the first two, which are GCC's.
const FOLDERS: &str =
    "bits/ ext/pb_ds/ arpa/ asm/ asm-generic/ gnu/ linux/ net/ netinet/ netpacket/ sys/";

/// It has a line `#include <name>` for each header of C++.
const CPP: &str = include_str!("../../../../templates/stdc++.h");

pub fn is_standard(path: &str) -> bool {
    if FOLDERS.split(' ').any(|folder| path.starts_with(folder)) {
        return true;
    }
    match path.strip_suffix(".h") {
        Some(stem) => C
            .split(' ')
            .chain(SYSTEM.split(' '))
            .any(|name| name == stem),
        None => !path.contains('/') && CPP.contains(&format!("#include <{path}>")),
    }
}
