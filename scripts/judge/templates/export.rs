/// Appended to a solution that is compiled to WebAssembly. The types in `solution`'s signature
/// decide which values are pulled from JavaScript, and which are pushed back.
mod judge_export {
    #[link(wasm_import_module = "host")]
    extern "C" {
        fn pull_integer() -> i64;
        fn pull_float() -> f64;
        fn pull_bool() -> u32;
        /// Each gives a length. The text's bytes come by `pull_bytes`; the list's items follow.
        fn pull_text() -> usize;
        fn pull_list() -> usize;
        fn pull_bytes(to: *mut u8);
        fn push_integer(value: i64, signed: u32);
        fn push_float(value: f64);
        fn push_bool(value: u32);
        fn push_text(from: *const u8, length: usize);
        /// Gathers the last `length` values.
        fn push_list(length: usize);
        fn expect_arguments(count: usize);
        fn fail(from: *const u8, length: usize);
    }

    trait Argument {
        fn pull() -> Self;
    }

    trait Returned {
        fn push(&self);
    }

    // SAFETY, for every block below: the host touches only the bytes that it is pointed to.
    macro_rules! scalars {
        ($($($kind:ty),*: $pull:expr, |$value:ident| $push:expr;)*) => {$($(
            impl Argument for $kind {
                fn pull() -> Self {
                    unsafe { $pull }
                }
            }

            impl Returned for $kind {
                fn push(&self) {
                    let $value = *self;
                    unsafe { $push }
                }
            }
        )*)*};
    }

    scalars! {
        i8, i16, i32, i64, isize, u8, u16, u32, u64, usize:
            pull_integer().try_into().ok().expect("an argument fits its integer type"),
            |value| push_integer(value as i64, (Self::MIN != 0) as u32);
        f32, f64: pull_float() as Self, |value| push_float(value as f64);
        bool: pull_bool() != 0, |value| push_bool(value as u32);
    }

    impl Argument for String {
        fn pull() -> Self {
            let mut bytes = vec![0; unsafe { pull_text() }];
            unsafe { pull_bytes(bytes.as_mut_ptr()) };
            String::from_utf8(bytes).unwrap_or_default()
        }
    }

    impl Returned for String {
        fn push(&self) {
            unsafe { push_text(self.as_ptr(), self.len()) }
        }
    }

    impl<T: Argument> Argument for Vec<T> {
        fn pull() -> Self {
            (0..unsafe { pull_list() }).map(|_| T::pull()).collect()
        }
    }

    impl<T: Returned> Returned for Vec<T> {
        fn push(&self) {
            self.iter().for_each(T::push);
            unsafe { push_list(self.len()) }
        }
    }

    trait Exportable<Arguments> {
        fn call_from_host(self);
    }

    macro_rules! callable {
        () => { callable!(@); };
        ($first:ident $($rest:ident)*) => { callable!(@ $first $($rest)*); callable!($($rest)*); };
        (@ $($name:ident)*) => {
            impl<Z: Fn($($name),*) -> R, R: Returned, $($name: Argument),*>
                Exportable<($($name,)*)> for Z
            {
                fn call_from_host(self) {
                    unsafe { expect_arguments(<[&str]>::len(&[$(stringify!($name)),*])) };
                    self($($name::pull()),*).push()
                }
            }
        };
    }

    callable!(A B C D E F G H I J K L M N O P);

    #[no_mangle]
    extern "C" fn judge_call() {
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.to_string();
            unsafe { fail(message.as_ptr(), message.len()) }
        }));
        Exportable::call_from_host(super::solution);
    }
}
