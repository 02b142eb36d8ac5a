/* The twin of tree.bas. */
#include <stdio.h>

static float wood(float branch, int forks) {
  if (forks == 0) return branch;
  return branch + wood(branch * 0.7f, forks - 1) + wood(branch * 0.55f, forks - 1);
}

int main(void) {
  int trees = 2100;
  float total = 0;
  for (int tree = 1; tree <= trees; tree++) total += wood(1 + (float)tree / trees, 15);
  printf(" %d \n", (int)(total / trees * 10 + 0.5f));
}
