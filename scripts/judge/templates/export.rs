/// Appended to a solution that is compiled to WebAssembly. The types in `solution`'s signature
/// decide which values are pulled from JavaScript, and which are pushed back.
mod judge_export {
    #[link(wasm_import_module = "host")]
    extern "C" {
        fn pull_integer() -> i64;
        fn pull_float() -> f64;
        fn pull_bool() -> u32;
        /// This and the next give a length. A text's bytes then come by `pull_bytes`, and a list's
        /// items one by one.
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
    macro_rules! integers {
        ($($kind:ty)*) => {$(
            impl Argument for $kind {
                fn pull() -> Self {
                    let value = unsafe { pull_integer() };
                    value.try_into().ok().expect("an argument fits its integer type")
                }
            }

            impl Returned for $kind {
                fn push(&self) {
                    let signed = Self::MIN != 0;
                    unsafe { push_integer(*self as i64, signed as u32) }
                }
            }
        )*};
    }

    macro_rules! floats {
        ($($kind:ty)*) => {$(
            impl Argument for $kind {
                fn pull() -> Self {
                    unsafe { pull_float() as Self }
                }
            }

            impl Returned for $kind {
                fn push(&self) {
                    unsafe { push_float(*self as f64) }
                }
            }
        )*};
    }

    integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
    floats!(f32 f64);

    impl Argument for bool {
        fn pull() -> Self {
            unsafe { pull_bool() != 0 }
        }
    }

    impl Returned for bool {
        fn push(&self) {
            unsafe { push_bool(*self as u32) }
        }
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

    /// Makes every function with these parameters exportable.
    macro_rules! exportable {
        ($($parameter:ident)*) => {
            impl<Function, R, $($parameter),*> Exportable<($($parameter,)*)> for Function
            where
                Function: Fn($($parameter),*) -> R,
                R: Returned,
                $($parameter: Argument),*
            {
                fn call_from_host(self) {
                    let names: &[&str] = &[$(stringify!($parameter)),*];
                    unsafe { expect_arguments(names.len()) };
                    self($($parameter::pull()),*).push()
                }
            }
        };
    }

    /// The same for these parameters, and for each smaller number of them.
    macro_rules! exportable_up_to {
        () => { exportable!(); };
        ($first:ident $($rest:ident)*) => {
            exportable!($first $($rest)*);
            exportable_up_to!($($rest)*);
        };
    }

    exportable_up_to!(A B C D E F G H I J K L M N O P);

    #[no_mangle]
    extern "C" fn judge_call() {
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.to_string();
            unsafe { fail(message.as_ptr(), message.len()) }
        }));
        Exportable::call_from_host(super::solution);
    }
}
