/* The twin of strings.bas, in fixed buffers. */
#include <stdio.h>
#include <string.h>

int main(void) {
  int sum = 0;
  for (int n = 1; n <= 300000; n++) {
    char phrase[64], reversed[64];
    int length = sprintf(phrase, "item %d of the list", n);
    for (int i = 0; i < length; i++) reversed[i] = phrase[length - 1 - i];
    reversed[length] = 0;
    char *seven = strstr(reversed, "7");
    sum += (seven ? seven - reversed + 1 : 0) + reversed[12];
    if (strncmp(reversed, "tsil", 4) == 0) sum += strlen(reversed + length - 7);
    if (sum >= 10007) sum -= 10007;
  }
  printf("%d\n", sum);
}
