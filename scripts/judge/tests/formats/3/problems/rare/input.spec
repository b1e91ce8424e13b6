a:1..1e9 b:1..1e9
sometimes a == 317
