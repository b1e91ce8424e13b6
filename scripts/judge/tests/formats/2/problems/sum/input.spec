# Two numbers.
a:310..320 b:310..320
