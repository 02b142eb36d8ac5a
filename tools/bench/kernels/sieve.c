/* The twin of sieve.bas, with no overflow or subscript checks. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  volatile int size = 200000;
  int limit = size, count = 0;
  int *flags = calloc(limit + 1, sizeof(int));
  for (int round = 0; round < 100; round++) {
    count = 0;
    for (int i = 2; i <= limit; i++) flags[i] = 1;
    for (int i = 2; i <= limit; i++) {
      if (!flags[i]) continue;
      count++;
      for (int k = i + i; k <= limit; k += i) flags[k] = 0;
    }
  }
  printf("%d\n", count);
}
