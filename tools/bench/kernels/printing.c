/* The twin of printing.bas. */
#include <stdio.h>

int main(void) {
  for (int a = 1; a <= 2000; a++) {
    for (int b = 1; b <= 1000; b++) printf("%d times %d is %d\n", a, b, a * b);
  }
}
