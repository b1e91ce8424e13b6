#include <stdio.h>

static_assert(__cplusplus > 201703L);

int main() {
    int a, b;
    if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
}
