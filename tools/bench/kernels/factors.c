/* The twin of factors.bas. Every variable is a counter, and so an int. */
#include <stdio.h>

int main(void) {
  int count = 0;
  for (int k = 2; k <= 300000; k++) {
    int n = k, d = 2;
    while (d * d <= n) {
      int q = n / d;
      if (q * d == n) count++, n = q;
      else d++;
    }
    count++;
  }
  printf(" %d \n", count);
}
