/* The twin of bubble.bas, with no subscript checks. */
#include <stdio.h>

static float a[201];

int main(void) {
  int n = 200, seed = 1;
  float hash = 0;
  for (int round = 0; round < 1500; round++) {
    for (int i = 1; i <= n; i++) a[i] = seed = seed * 171 % 30269;
    int swaps = 0;
    for (int i = 1; i < n; i++)
      for (int j = 1; j <= n - i; j++)
        if (a[j] > a[j + 1]) {
          float t = a[j];
          a[j] = a[j + 1];
          a[j + 1] = t;
          swaps++;
        }
    hash += swaps + a[50];
    if (hash >= 100000) hash -= 100000;
  }
  printf(" %.0f \n", hash);
}
